import { chanceBy, conceptFeatures, placements, priorityOf } from './confidence.ts'
import type { Piece } from './decisions.ts'
import type { FamilyScores } from './family-scores.ts'
import type { Grouping } from './grouping.ts'
import type { Model } from './model.ts'
import { rootOf } from './roots.ts'
import type { Span, SuggestedGroup, SuggestedMember, Suggestion } from './wordlist.ts'

/** Null if the open pieces of one form are all of it. With `others`, only what they share of each counts. */
function spansOf(
  family: FamilyScores,
  grouping: Grouping,
  own: readonly Piece[],
  others: number[],
): Span[] | null {
  const { form } = own[0]!
  if (form.loan && !grouping.pieces.some((piece) => piece.form === form && piece.judgement)) return null
  const kept = own.map(({ items }) => {
    const item = grouping.concept.first + items[0]!
    const { places } = family.matcher.corpus.items[item]!
    return places.slice(...rootOf(family, item, others))
  })
  const all = grouping.pieces.filter((piece) => piece.form === form)
  const isCut = kept.some(
    (places, at) =>
      places.length < family.matcher.corpus.items[grouping.concept.first + own[at]!.items[0]!]!.places.length,
  )
  return !isCut && all.length === own.length ? null : kept.map((places) => [places[0]!, places.at(-1)! + 1])
}

function groupsOf(
  family: FamilyScores,
  grouping: Grouping,
  placed: readonly number[],
  seeksRoots: boolean,
): SuggestedGroup[] {
  const { concept, pieces } = grouping
  return grouping.groups.map((group) => {
    const judged = group.flatMap((at) => pieces[at]!.judgement ?? [])
    const open = Map.groupBy(
      group.filter((at) => !pieces[at]!.judgement),
      (at) => pieces[at]!.form,
    )
    const members = judged.map(({ form, spans }): SuggestedMember => ({
      form,
      spans,
      isJudged: true,
      confidence: 1,
    }))
    for (const [form, own] of open) {
      const others = (seeksRoots ? group : []).flatMap((at) =>
        pieces[at]!.form === form ? [] : concept.first + pieces[at]!.items[0]!,
      )
      const spans = spansOf(
        family,
        grouping,
        own.map((at) => pieces[at]!),
        others,
      )
      members.push({
        form: form.id,
        spans,
        isJudged: false,
        confidence: Math.min(...own.map((at) => placed[at]!)),
      })
    }
    return { set: judged[0]?.set ?? null, members }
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
