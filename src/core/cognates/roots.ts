// The part of a word that its group shares, where no boundary marks it.
import { reduplicant } from './affixes.ts'
import { kinds } from './corpus.ts'
import { type FamilyScores, tableFor } from './family-scores.ts'

const shortestRoot = 3
/** An affix is longer by so many sounds than what the other language's words lack as a rule, having worn down. */
const beyondErosion = 1.5

/** The number of sounds that most of the proposals cut off, if most of the voters cut any. */
function agreed(cuts: readonly number[], voters: number): number {
  if (2 * cuts.length <= voters) return 0
  const tallies = [...Map.groupBy(cuts, (cut) => cut).values()]
  return tallies.sort((one, other) => other.length - one.length || one[0]! - other[0]!)[0]![0]!
}

/**
 * The sounds of an item, from and up to, that are its root: one copy of a reduplication that some member lacks, or what
 * is left without the syllables at an edge that have no counterpart in most other members.
 */
export function rootOf(
  family: FamilyScores,
  item: number,
  others: readonly number[],
): [start: number, end: number] {
  const { matcher } = family
  const { items, starts, symbol, kind, meanLengths } = matcher.corpus
  const copyIn = (at: number): [number, number] | null =>
    reduplicant(symbol.subarray(starts[at], starts[at + 1]))
  const first = starts[item]!
  const length = starts[item + 1]! - first
  if (others.length === 0 || length < shortestRoot + 2) return [0, length]
  const copy = copyIn(item)
  if (copy && copy[0] + 2 * copy[1] === length && !others.every(copyIn)) return [copy[0], copy[0] + copy[1]]

  const meanLengthOf = (at: number): number => meanLengths[items[at]!.language]!
  const isAffix = (start: number, end: number, other: number): boolean =>
    end - start >= Math.max(2, meanLengthOf(item) - meanLengthOf(other) + beyondErosion) &&
    kind.subarray(first + start, first + end).includes(kinds.vowel)
  const [prefixes, suffixes]: [number[], number[]] = [[], []]
  const step = Math.ceil(others.length / 12)
  const voters = others.filter((_, at) => at % step === 0)
  for (const other of voters) {
    matcher.score(item, other, tableFor(family, items[item]!.concept))
    matcher.trace()
    if (matcher.overhang(1) === matcher.columns) continue
    const start = matcher.left[matcher.columns - 1 - matcher.overhang(-1)]! - first
    const end = matcher.left[matcher.overhang(1)]! + 1 - first
    if (isAffix(0, start, other)) prefixes.push(start)
    if (isAffix(end, length, other)) suffixes.push(length - end)
  }
  const [start, end] = [agreed(prefixes, voters.length), length - agreed(suffixes, voters.length)]
  return end - start >= shortestRoot ? [start, end] : [0, length]
}
