import { sum } from '../../math/numbers.ts'
import { Random } from '../../math/random.ts'
import { type Innovation, sharersOf, type State, weights } from './innovation.ts'
import { type Clade, cladesOf, originsOf, parsimoniousTree } from './parsimony.ts'

/** An innovation, by its index, with what it counts here. */
export interface Weighed {
  innovation: number
  weight: number
}

export interface Subgroup {
  languages: number[]
  score: number
  /** What its languages have in common, and not from a wider group. The weightiest first. */
  evidence: Weighed[]
  /** What some of them share with outsiders, and others lack. */
  against: Weighed[]
}

/** How many trees are asked. Weak evidence can tip any one of them. */
const trees = 40
/** Beyond these, groups rest on next to nothing. */
const mostSubgroups = 30

/** How far the same languages have two innovations, among those that tell of both: Jaccard's index. */
function likeness(left: Innovation, right: Innovation): number {
  let [both, either] = [0, 0]
  left.observations.forEach(({ state }, language) => {
    const pair = [state, right.observations[language]!.state]
    if (!pair.includes('shared') || pair.includes('unknown') || pair.includes('obscured')) return
    either++
    if (pair[0] === pair[1]) both++
  })
  return both / Math.max(1, either)
}

/** Changes of one sound, or by one process, in much the same languages are one event, and divide its weight. */
function weightsOf(innovations: readonly Innovation[]): number[] {
  const areRelated = (left: Innovation, right: Innovation): boolean =>
    left.sounds.some((sound) => right.sounds.includes(sound)) ||
    (left.process === right.process && !['merger', 'split', 'sporadic', 'word'].includes(left.kind))
  return innovations.map((each) => {
    const others = innovations.filter((other) => other !== each && areRelated(each, other))
    return weights[each.frequency] / (1 + sum(others.map((other) => likeness(each, other) ** 2)))
  })
}

/** The logarithm of the number of ways to choose `some` of `some + others`. */
function logChoices(some: number, others: number): number {
  return sum(Array.from({ length: some }, (_, index) => Math.log((others + index + 1) / (index + 1))))
}

const ranked = (found: readonly Weighed[]): Weighed[] =>
  found.filter(({ weight }) => weight >= 0.01).sort((left, right) => right.weight - left.weight)

export const weightOf = (found: readonly Weighed[]): number => sum(found.map(({ weight }) => weight))

/** Whether two groups cannot both be in one tree. */
export function overlap(left: readonly number[], right: readonly number[]): boolean {
  const common = left.filter((language) => right.includes(language)).length
  return common > 0 && common < Math.min(left.length, right.length)
}

function count({ observations }: Innovation, among: readonly number[], state: State): number {
  return among.filter((language) => observations[language]!.state === state).length
}

/** How well an innovation marks some languages off, from 0. It is 1 for two languages against all the others. */
function fitOf(innovation: Innovation, inside: readonly number[], clades: readonly Clade[]): number {
  const having = count(innovation, inside, 'shared')
  const around = clades.findLast(
    ({ languages }) =>
      languages.length > inside.length && inside.every((language) => languages.includes(language)),
  )
  if (having < 2 || !around) return 0
  const all = clades[0]!.languages
  const [outside, nearest] = [all, around.languages].map((some) =>
    some.filter((language) => !inside.includes(language)),
  ) as [number[], number[]]
  // Chance picks two languages far sooner than ten. A language that cannot tell adds nothing.
  const surprise = logChoices(having, count(innovation, outside, 'absent')) / logChoices(2, all.length - 2)
  // It marks this very group only as far as the members have it, and their nearest relatives lack it.
  return (
    surprise * Math.sqrt((having / inside.length) * (count(innovation, nearest, 'absent') / nearest.length))
  )
}

/**
 * The groups that the innovations support among some languages, the best first, and an order of the languages that
 * keeps groups together. An innovation speaks for the clades in which it arises on a good tree, and for its own
 * languages if that tree must take it for parallel. It counts the less, the more often it has to arise (Farris 1969).
 * The result is the mean of several trees, each found under randomly varied weights (Rubin 1981).
 */
export function subgroupsOf(
  innovations: readonly Innovation[],
  languages: readonly number[],
): { subgroups: Subgroup[]; order: number[] } {
  if (languages.length < 3) return { subgroups: [], order: [...languages] }
  const [own, random] = [weightsOf(innovations), new Random(1)]
  const counted = own.map(() => 0)
  const support = new Map<string, Map<number, number>>()
  let weighed = own
  for (let round = 0; round < trees; round++) {
    const tree = parsimoniousTree(
      innovations,
      languages,
      weighed.map((weight) => -weight * Math.log(1 - random.next())),
    )
    const clades = cladesOf(tree)
    innovations.forEach((innovation, index) => {
      const origins = originsOf(tree, index).map((clade) => clade.languages)
      const weight = own[index]! / Math.max(1, origins.length) / trees
      counted[index]! += weight
      for (const members of origins.length > 1 ? [...origins, sharersOf(innovation)] : origins) {
        const inside = languages.filter((language) => members.includes(language))
        const found = support.get(inside.join()) ?? new Map<number, number>()
        found.set(index, (found.get(index) ?? 0) + weight * fitOf(innovation, inside, clades))
        support.set(inside.join(), found)
      }
    })
    weighed = counted.map((total) => (total * trees) / (round + 1))
  }

  const found = [...support]
    .map(([key, weights]) => ({
      languages: key.split(',').map(Number),
      evidence: ranked([...weights].map(([innovation, weight]) => ({ innovation, weight }))),
    }))
    .map((group) => ({ ...group, weight: weightOf(group.evidence) }))
    .filter(({ weight }) => weight > 0)
  // Parallels that point every way say little against a group. One rival that they agree on does.
  const scored = found.map(({ weight, ...group }) => {
    const rivals = found.filter((other) => overlap(group.languages, other.languages))
    return { ...group, score: weight ** 2 / (weight + Math.max(0, ...rivals.map((rival) => rival.weight))) }
  })
  const subgroups = scored
    .sort((left, right) => right.score - left.score)
    .slice(0, mostSubgroups)
    .map((group) => {
      const outside = languages.filter((language) => !group.languages.includes(language))
      const cutsAcross = (each: Innovation): boolean =>
        count(each, group.languages, 'shared') > 0 &&
        count(each, group.languages, 'absent') > 0 &&
        count(each, outside, 'shared') > 0
      const against = innovations.flatMap((each, innovation) =>
        cutsAcross(each) ? { innovation, weight: counted[innovation]! } : [],
      )
      return { ...group, against: ranked(against) }
    })
  return { subgroups, order: inOrder(languages, subgroups) }
}

/** The languages, with each of the better groups side by side. */
function inOrder(languages: readonly number[], subgroups: readonly Subgroup[]): number[] {
  const compatible: number[][] = []
  for (const group of subgroups)
    if (!compatible.some((other) => overlap(other, group.languages))) compatible.push(group.languages)
  return compatible
    .sort((left, right) => left.length - right.length)
    .reduce(
      (order, group) => [
        ...order.filter((each) => group.includes(each)),
        ...order.filter((each) => !group.includes(each)),
      ],
      [...languages],
    )
}
