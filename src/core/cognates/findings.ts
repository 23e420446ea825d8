// What looks wrong among the sets that exist.
import { chanceBy, logOdds, memberFeatures } from './confidence.ts'
import { type Grouping, linkBetween } from './grouping.ts'
import type { Model } from './model.ts'
import type { Finding } from './wordlist.ts'

const leastConfidence = 0.15
/** A member is a suspect if its mean chance with its set is below this, and two sets are if theirs is above. */
const even = 0.5

/** A member or two sets under one concept, with what speaks for their being wrong. */
export type Suspect = { features: number[] } & (
  { kind: 'misfit'; set: number; form: number } | { kind: 'together'; sets: [number, number] }
)

/** Loans are left alone, and so are the members that the linguist doubts already. */
export function suspectsIn(whole: Grouping): Suspect[] {
  const { pieces, barred } = whole
  const groups = whole.groups
    .map((group) => group.filter((at) => pieces[at]!.judgement?.doubtful === false && !pieces[at]!.form.loan))
    .filter((group) => group.length > 0)
  const grouping = { ...whole, groups }
  const setOf = (group: readonly number[]): number => pieces[group[0]!]!.judgement!.set
  return groups.flatMap((group, at) => [
    ...group
      .filter((piece) => linkBetween(grouping, [piece], group) < even)
      .map((piece): Suspect => {
        const features = memberFeatures(grouping, group, piece)
        return { kind: 'misfit', set: setOf(group), form: pieces[piece]!.form.id, features }
      }),
    ...groups
      .slice(0, at)
      .filter((other) => linkBetween(grouping, group, other) > even)
      .filter((other) => !group.some((one) => other.some((piece) => barred[one * pieces.length + piece])))
      .map((other): Suspect => {
        const link = logOdds(linkBetween(grouping, group, other))
        const features = [1, link, Math.log(Math.min(group.length, other.length))]
        const [one, two] = [setOf(group), setOf(other)]
        return { kind: 'together', sets: one < two ? [one, two] : [two, one], features }
      }),
  ])
}

export function findingsIn(groupings: readonly Grouping[], model: Model): Finding[] {
  const found = groupings
    .flatMap(suspectsIn)
    .map(({ features, ...suspect }): Finding => ({
      ...suspect,
      confidence: chanceBy(model[suspect.kind], features),
    }))
    .filter(({ confidence }) => confidence >= leastConfidence)
    .sort((one, other) => other.confidence - one.confidence)
  const repeated = Map.groupBy(found, (each) =>
    each.kind === 'misfit' ? `${each.form}@${each.set}` : each.sets.join(),
  )
  return [...repeated.values()].map(([first]) => first!)
}
