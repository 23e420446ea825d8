import { UserError } from '../../../core/errors.ts'
import { sameWord } from '../../../core/lexicon/evidence.ts'
import type { Postulate } from '../../../core/correspondences/postulates.ts'
import type { Checked } from '../../../shared/contract.ts'
import type { ChangePreview, Effect, PatternChange } from '../../../shared/correspondences/contract.ts'
import type { EditResult } from '../../../shared/lexicon/contract.ts'
import { chooseMember } from '../../project/edits/annotations.ts'
import { brief } from '../../project/edits/labels.ts'
import { addTypedLanguage, setTarget } from '../../project/edits/languages.ts'
import { savePostulates, writeDraft } from '../../project/patterns.ts'
import type { Project } from '../../project/project.ts'
import { analyse, type Analysis, analysisOf } from './analysis.ts'
import { coverageOf, outdatedIn, pendingDraft, type Revision, revisionOf } from './drafts.ts'
import { restate } from './postulating.ts'
import { verdictsOf } from './regularity.ts'

const effectOrder: Effect[] = ['offer', 'draft', 'accept', 'kept']

interface Plan {
  label: string
  postulates: Postulate[]
  after: Analysis
  revisions: Revision[]
}

async function planOf(before: Analysis, change: PatternChange): Promise<Plan> {
  const { survey, clustered, drafts } = before
  const unchanged = { postulates: survey.postulates, after: before }
  if (change.kind === 'renew')
    return { ...unchanged, label: 'Renew the drafts', revisions: outdatedIn(before) }
  if (change.kind === 'accept') {
    const verdicts = await verdictsOf(before)
    const revisions = [...survey.sets.values()].flatMap((set): Revision | [] => {
      const [old, after] = [pendingDraft(set), drafts.get(set.set)]
      const regular = (verdicts.get(set.set)?.regularity ?? 0) >= change.regularity
      return old && after && regular && sameWord(old.segments, after)
        ? { set, effect: 'accept', old, after }
        : []
    })
    return { ...unchanged, label: 'Accept the regular drafts', revisions }
  }
  const { label, postulates } = restate(before, change)
  const after = await analyse(survey, clustered, postulates)
  const revisions = [...survey.sets.values()].flatMap((set) => {
    const derived = after.drafts.get(set.set) ?? null
    return sameWord(derived ?? [], drafts.get(set.set) ?? []) ? [] : (revisionOf(set, derived) ?? [])
  })
  return { label, postulates, after, revisions }
}

/** What `makeChange` would do. */
export async function previewChange(
  project: Project,
  { change, limit }: Checked<'correspondences.preview'>,
): Promise<ChangePreview> {
  const { label, after, revisions } = await planOf(await analysisOf(project), change)
  const counts = { draft: 0, offer: 0, kept: 0, accept: 0 }
  for (const { effect } of revisions) counts[effect]++
  return {
    label,
    counts,
    progress: coverageOf(after),
    alters: revisions.some(({ effect, old }) => effect === 'offer' || (effect === 'draft' && old !== null)),
    sets: revisions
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

/** Stores a change to the patterns and every draft that it touches, as one step of the history. */
export async function makeChange(
  project: Project,
  { change, offered }: Checked<'correspondences.change'>,
): Promise<EditResult> {
  for (;;) {
    const analysis = await analysisOf(project)
    const { target, revision, postulates: before } = analysis.survey
    if (!target) throw new UserError('Name the proto-language first.')
    const { label, postulates, revisions } = await planOf(analysis, change)
    const made = await project.write(label, async (sql) => {
      // Another edit got in first, so the plan is made anew.
      if (project.revision !== revision) return false
      await savePostulates(sql, before, postulates)
      await sql.each(revisions, ({ set: { set }, effect, old, after }) => {
        if (effect === 'draft' || (effect === 'offer' && offered)) writeDraft(sql, target, set, old, after)
        if (effect === 'accept') chooseMember(sql, old!.member)
      })
      return true
    })
    if (made) return { label }
  }
}

export function addTarget(project: Project, name: string): Promise<void> {
  return project.write(`Add ${brief(name)}`, (sql) => setTarget(sql, addTypedLanguage(sql, name)))
}
