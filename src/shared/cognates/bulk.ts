// Accepting all the suggestions that are certain enough.
import type { SuggestedGroup } from '../../core/cognates/wordlist.ts'
import type { EditOf } from '../lexicon/edits.ts'
import type { ConceptView } from './contract.ts'

/** What is taken of a concept's suggestion. It names no form that the linguist has placed. */
export interface Share {
  view: ConceptView
  groups: SuggestedGroup[]
  /** By form, that of its least certain part. */
  confidences: Map<number, number>
}

/**
 * The forms that are at least this certain, in all their parts. One whose whole group would stay behind stays too,
 * since a set of one would say that it has no cognate.
 */
function shareOf(view: ConceptView, least: number): Share {
  const suggested = view.groups.flatMap(({ members }) => members.filter(({ isJudged }) => !isJudged))
  const confidences = new Map(
    [...Map.groupBy(suggested, ({ form }) => form)]
      .map(([form, parts]) => [form, Math.min(...parts.map(({ confidence }) => confidence))] as const)
      .filter(([, confidence]) => confidence >= least),
  )
  for (;;) {
    const groups = view.groups.map(({ set, members }) => ({
      set,
      members: members.filter(({ form, isJudged }) => !isJudged && confidences.has(form)),
    }))
    const stranded = groups.find(
      ({ set, members }, at) => set === null && members.length === 1 && view.groups[at]!.members.length > 1,
    )
    if (!stranded) return { view, groups: groups.filter(({ members }) => members.length > 0), confidences }
    confidences.delete(stranded.members[0]!.form)
  }
}

export const sharesOf = (views: readonly ConceptView[], least: number): Share[] =>
  views.map((view) => shareOf(view, least)).filter(({ groups }) => groups.length > 0)

/** How many forms are taken, and how many of them to expect in the wrong place. */
export function tallyOf(shares: readonly Share[]): { forms: number; wrong: number } {
  const all = shares.flatMap(({ confidences }) => [...confidences.values()])
  return {
    forms: all.length,
    wrong: Math.round(all.reduce((total, confidence) => total + 1 - confidence, 0)),
  }
}

export function bulkEdit(shares: readonly Share[]): EditOf<'groupForms'> {
  const groups = shares
    .flatMap(({ groups }) => groups)
    .map(({ set, members }) => ({
      set,
      members: members.map(({ form, spans }) => ({ form, spans, doubtful: false })),
    }))
  return { kind: 'groupForms', groups, origin: 'bulk' }
}
