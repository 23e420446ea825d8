import type { Word } from '../../../core/lexicon/cognates.ts'
import { isStanding } from '../../../core/lexicon/dataset.ts'
import { sameWord } from '../../../core/lexicon/evidence.ts'
import type { Coverage, Effect } from '../../../shared/correspondences/contract.ts'
import type { Analysis, Protoform, SurveyedSet } from './survey.ts'

/** What is to become of one set's protoform. */
export interface Redraft {
  set: SurveyedSet
  effect: Effect
  old: Protoform | null
  after: Word | null
}

function isPatternDraft({ origin, status }: Protoform): boolean {
  return origin === 'pattern' && status === 'draft'
}

/**
 * What it takes for a set to agree with the form that the patterns give it; null if nothing. A set that has any other
 * protoform gets no draft, a form that was ruled out is not drafted again, and a draft with a note or a source is never
 * removed.
 */
export function redraftOf(set: SurveyedSet, derived: Word | null): Redraft | null {
  const matches = ({ segments }: Protoform): boolean => derived !== null && sameWord(segments, derived)
  const ruledOut = set.protoforms.some((form) => !isStanding(form) && matches(form))
  const after = ruledOut ? null : derived
  const standing = set.protoforms.filter((form) => isStanding(form) && !isPatternDraft(form))
  const draft = set.protoforms.find(isPatternDraft) ?? null
  const [own] = standing
  if (own) {
    if (!after || standing.some(matches)) return null
    return { set, effect: own.origin === 'pattern' ? 'offer' : 'kept', old: own, after }
  }
  const settled = after ? draft && matches(draft) : !draft || draft.annotated
  return settled ? null : { set, effect: 'draft', old: draft, after }
}

/** The sets whose drafts are missing or no longer what the patterns give. */
export function outdatedIn({ survey, drafts }: Analysis): Redraft[] {
  return [...survey.sets.values()].flatMap((set) => {
    const redraft = redraftOf(set, drafts.get(set.set) ?? null)
    return redraft?.effect === 'draft' ? redraft : []
  })
}

/** The draft that waits for a decision, in a set that is not deferred and has no accepted protoform. */
export function pendingDraft({ protoforms, deferred }: SurveyedSet): Protoform | undefined {
  const isDecided = deferred || protoforms.some(({ status }) => status === 'accepted')
  return isDecided ? undefined : protoforms.find(isPatternDraft)
}

export function coverageOf({ survey, patterns, drafts }: Analysis): Coverage {
  const compared = [...survey.sets.values()].filter(({ sites }) => sites.some(({ compared }) => compared))
  const open = compared.filter(({ protoforms }) => !protoforms.some(({ status }) => status === 'accepted'))
  return {
    sets: compared.length,
    reconstructed: compared.length - open.length,
    drafted: open.filter(({ set }) => drafts.has(set)).length,
    complete: drafts.size,
    assigned: patterns.filter(({ proto }) => proto !== null).length,
  }
}
