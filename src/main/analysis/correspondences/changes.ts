import type { Postulate } from '../../../core/correspondences/postulates.ts'
import { sameWord } from '../../../core/lexicon/evidence.ts'
import type { Checked } from '../../../shared/contract.ts'
import type {
  ChangePreview,
  Effect,
  PatternChange,
  PatternEdit,
} from '../../../shared/correspondences/contract.ts'
import type { Replica } from '../replica.ts'
import { coverageOf, outdatedIn, pendingDraft, type Redraft, redraftOf } from './drafts.ts'
import { restate } from './postulating.ts'
import { regularitiesOf } from './regularity.ts'
import { analyse, type Analysis, analysisOf } from './survey.ts'

const effectOrder: Effect[] = ['offer', 'draft', 'accept', 'kept']

interface Plan {
  label: string
  postulates: Postulate[]
  after: Analysis
  redrafts: Redraft[]
}

function planOf(before: Analysis, change: PatternChange): Plan {
  const { survey, clustered, drafts } = before
  const unchanged = { postulates: survey.postulates, after: before }
  if (change.kind === 'renew')
    return { ...unchanged, label: 'Renew the drafts', redrafts: outdatedIn(before) }
  if (change.kind === 'accept') {
    const bySet = regularitiesOf(before)
    const redrafts = [...survey.sets.values()].flatMap((set): Redraft | [] => {
      const [old, after] = [pendingDraft(set), drafts.get(set.set)]
      const regular = (bySet.get(set.set)?.regularity ?? 0) >= change.regularity
      return old && after && regular && sameWord(old.segments, after)
        ? { set, effect: 'accept', old, after }
        : []
    })
    return { ...unchanged, label: 'Accept the regular drafts', redrafts }
  }
  const { label, postulates } = restate(before, change)
  const after = analyse(survey, clustered, postulates)
  const redrafts = [...survey.sets.values()].flatMap((set) => {
    const derived = after.drafts.get(set.set) ?? null
    return sameWord(derived ?? [], drafts.get(set.set) ?? []) ? [] : (redraftOf(set, derived) ?? [])
  })
  return { label, postulates, after, redrafts }
}

/** What the edit for a change would do. */
export function previewChange(
  replica: Replica,
  { change, limit }: Checked<'correspondences.preview'>,
): ChangePreview {
  const { label, after, redrafts } = planOf(analysisOf(replica), change)
  const counts = { draft: 0, offer: 0, kept: 0, accept: 0 }
  for (const { effect } of redrafts) counts[effect]++
  return {
    label,
    counts,
    progress: coverageOf(after),
    alters: redrafts.some(({ effect, old }) => effect === 'offer' || (effect === 'draft' && old !== null)),
    sets: redrafts
      .toSorted((left, right) => effectOrder.indexOf(left.effect) - effectOrder.indexOf(right.effect))
      .slice(0, limit)
      .map(({ set: { set, name }, effect, old, after }) => ({
        set,
        name,
        effect,
        before: old?.segments ?? null,
        after,
      })),
  }
}

/** A change to the patterns, with every draft that it touches. */
export function editFor(
  replica: Replica,
  { change, offered }: Checked<'correspondences.change'>,
): PatternEdit & { label: string } {
  const { label, postulates, redrafts } = planOf(analysisOf(replica), change)
  return {
    label,
    postulates,
    drafts: redrafts
      .filter(({ effect }) => effect === 'draft' || (effect === 'offer' && offered))
      .map(({ set: { set }, old, after }) => ({ set, old, segments: after })),
    accepted: redrafts.flatMap(({ effect, old }) => (effect === 'accept' ? old!.member : [])),
  }
}
