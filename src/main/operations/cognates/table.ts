import type { SuggestedGroup, SuggestedMember, Suggestion } from '../../../core/cognates/wordlist.ts'
import { morphemeSpans } from '../../../core/lexicon/extent.ts'
import { cognatesHeader } from '../../formats/results.ts'
import type { Listing } from './listing.ts'

/** A set keeps its code if that is a number of its own. Every other set and group gets a higher one. */
function numberer(codes: Listing['codes']): (owner: number | object) => number {
  const numbers = new Map<number | object, number>()
  let last = 0
  for (const [code, sets] of Map.groupBy(codes.keys(), (set) => codes.get(set)!)) {
    if (sets.length > 1 || !/^[1-9]\d{0,8}$/.test(code)) continue
    numbers.set(sets[0]!, Number(code))
    last = Math.max(last, Number(code))
  }
  return (owner) => numbers.get(owner) ?? numbers.set(owner, ++last).get(owner)!
}

const formsIn = ({ members }: SuggestedGroup): string =>
  members
    .map(({ form }) => form)
    .sort()
    .join()

/** By form, where it is. The `owner` is a set, or stands for a new one. */
function placesIn(
  groups: readonly SuggestedGroup[],
  ownerOf: (group: SuggestedGroup) => object,
): Map<number, (SuggestedMember & { owner: number | object })[]> {
  const places = groups.flatMap((group) => {
    const owner = group.set ?? ownerOf(group)
    return group.members.map((member) => ({ ...member, owner }))
  })
  return Map.groupBy(places, ({ form }) => form)
}

/** The id of each form in its file, else a number that no other has. */
export function formIds(forms: Listing['forms']): string[] {
  const taken = new Set(forms.map(({ code }) => code))
  const idOf = (number: number): string =>
    taken.has(String(number)) ? idOf(number + forms.length) : String(number)
  return forms.map(({ code }, index) => code || idOf(index + 1))
}

/** The header, and a row for each form. One that is in no set and was not compared is alone, with confidence 0. */
export function cognateTable({ forms, codes }: Listing, suggestions: readonly Suggestion[]): string[][] {
  const wholes = suggestions.flatMap(({ words }) => words)
  const words = placesIn(wholes, (group) => group)
  // A group of parts has the number of the group of words with the same forms, unless another has taken it.
  const twins = new Map(wholes.map((group) => [formsIn(group), group]))
  const parts = placesIn(
    suggestions.flatMap(({ groups }) => groups),
    (group) => {
      const twin = twins.get(formsIn(group))
      twins.delete(formsIn(group))
      return twin ?? group
    },
  )
  const numberOf = numberer(codes)
  const ids = formIds(forms)

  const rows = forms.map((form, index) => {
    const word = words.get(form.id)?.[0]
    const cogid = numberOf(word?.owner ?? form.set ?? form)
    const pieces =
      parts.get(form.id)?.toSorted((a, b) => (a.spans?.[0]?.[0] ?? 0) - (b.spans?.[0]?.[0] ?? 0)) ?? []
    const cogids = morphemeSpans(form.segments).map(([start, end]) => {
      const shares = pieces.map(({ spans }) =>
        (spans ?? [[start, end]]).reduce(
          (sum, [from, to]) => sum + Math.max(0, Math.min(end, to) - Math.max(start, from)),
          0,
        ),
      )
      const most = Math.max(0, ...shares)
      return most > 0
        ? numberOf(pieces[shares.indexOf(most)]!.owner)
        : pieces.length > 0
          ? numberOf({})
          : cogid
    })
    const spans = pieces.flatMap(({ owner, spans }) =>
      spans ? `${numberOf(owner)}:${spans.map(([start, end]) => `${start + 1}-${end}`).join(',')}` : [],
    )
    return [
      ids[index]!,
      String(cogid),
      (form.set === null ? (word?.confidence ?? 0) : 1).toFixed(3),
      ...[form.language, form.concept, form.text, form.segments.join(' ')],
      cogids.join(' '),
      spans.join(' '),
    ]
  })
  return [cognatesHeader, ...rows]
}
