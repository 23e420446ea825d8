import { chanceBy, conceptFeatures, placements, priorityOf } from './confidence.ts'

import type { FamilyScores } from './family-scores.ts'
import type { Grouping } from './grouping.ts'
import type { Model } from './model.ts'
import { rootOf } from './roots.ts'
import type { Span, SuggestedGroup, SuggestedMember, Suggestion } from './wordlist.ts'

/** The spans of an open piece, or null if that is all of its form. Only what it shares with `others` counts. */
function spansOf(family: FamilyScores, item: number, others: readonly number[]): Span[] | null {
  const { places, before, after } = family.matcher.corpus.items[item]!
  const [start, end] = rootOf(family, item, others)
  return before + after === 0 && end - start === places.length
    ? null
    : [[places[start]!, places[end - 1]! + 1]]
}

function groupsOf(
  family: FamilyScores,
  { concept, pieces, groups }: Grouping,
  placed: readonly number[],
  seeksRoots: boolean,
): SuggestedGroup[] {
  return groups.map((group) => {
    const items = group.map((at) => concept.first + pieces[at]!.items[0]!)
    const members = group.map((at, place): SuggestedMember => {
      const { form, judgement } = pieces[at]!
      if (judgement) return { form: form.id, spans: judgement.spans, isJudged: true, confidence: 1 }
      const isWhole = form.loan && !pieces.some((piece) => piece.form === form && piece.judgement)
      const spans = isWhole
        ? null
        : spansOf(family, items[place]!, seeksRoots ? items.toSpliced(place, 1) : [])
      return { form: form.id, spans, isJudged: false, confidence: placed[at]! }
    })
    return { set: group.flatMap((at) => pieces[at]!.judgement ?? [])[0]?.set ?? null, members }
  })
}

/** `words` is left to the caller. */
export function suggestionOf(
  family: FamilyScores,
  grouping: Grouping,
  model: Model,
  seeksRoots: boolean,
): Omit<Suggestion, 'words'> {
  const placed = placements(grouping, model)
  const isOpen = grouping.pieces.some(({ judgement, form }) => !judgement && !form.loan)
  const isCertain = placed.every((chance) => chance === 1)
  return {
    concept: grouping.concept.name,
    groups: groupsOf(family, grouping, placed, seeksRoots),
    confidence: isCertain
      ? 1
      : Math.min(chanceBy(model.concept, conceptFeatures(grouping, placed)), ...placed),
    priority: isOpen ? priorityOf(grouping) : 0,
  }
}
