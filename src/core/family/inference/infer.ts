import { UserError } from '../../errors.ts'
import { Random } from '../../math/random.ts'
import { type Clade, leavesOf } from '../clade.ts'
import { midpoint, neighbourJoining, type Root, rootBeside, type Unrooted } from './joining.ts'
import type { CognateMatrix } from './matrix.ts'

export interface InferredTree {
  root: Clade
  /** In the order of the leaves. */
  languages: string[]
  /** For two of those, how often they have a cognate, out of how many chances. */
  shared: [cognate: number, compared: number][][]
  /** What was compared and resampled, and how many there are. */
  unit: 'concept' | 'set'
  units: number
  /** The language that roots it, if not the midpoint. */
  outgroup?: string
  /** The languages with too few words to be placed. */
  sparse: string[]
}

export const bootstrapSamples = 200
const mostLanguages = 500
/** A language must have this share of the words of the best recorded one. */
const leastCoverage = 0.05

/** For each language and unit, its sets, or null if it has nothing there. */
type Rows = (readonly number[] | null)[][]

/**
 * Neighbour joining on one less the share of common concepts in which two languages have a cognate, with support by
 * the bootstrap (Felsenstein 1985). Without shared concepts, it is the share of the smaller language's sets.
 */
export function inferTree({
  matrix,
  outgroup,
  seed = 1,
}: {
  matrix: CognateMatrix
  outgroup?: string
  seed?: number
}): InferredTree {
  const { sharesConcepts, sets, words } = matrix
  const all: Rows = matrix.languages.map((_, language) =>
    sharesConcepts
      ? words.map((concept) => concept[language]!)
      : sets.map(({ states }) => (states[language] === '1' ? [0] : null)),
  )
  const sizes = all.map((row) => row.filter(Boolean).length)
  const least = Math.max(1, leastCoverage * Math.max(...sizes))
  const isKept = (_: unknown, language: number): boolean => sizes[language]! >= least
  const [rows, names] = [all.filter(isKept), matrix.languages.filter(isKept)]
  if (names.length < 3 || sets.length === 0)
    throw new UserError('A tree needs three attested languages with words in cognate sets.')
  if (names.length > mostLanguages)
    throw new UserError(
      `Urform infers trees of up to ${mostLanguages} languages. Export NEXUS for a larger one.`,
    )
  if (outgroup !== undefined && !names.includes(outgroup))
    throw new UserError(`${outgroup} has too few words in cognate sets to root the tree.`)

  const units = rows[0]!.length
  const count = counter(rows, sharesConcepts)
  const shared = count(new Uint32Array(units).fill(1))
  const tree = neighbourJoining(distancesOf(shared))

  const rootOf = (unrooted: Unrooted, order: readonly number[]): Root =>
    outgroup === undefined ? midpoint(unrooted) : rootBeside(unrooted, order.indexOf(names.indexOf(outgroup)))

  // Each sample is rooted too, so that a group that only the root makes has no more support than that root.
  const random = new Random(seed)
  const found = new Map<bigint, number>()
  for (let sample = 0; sample < bootstrapSamples; sample++) {
    const weights = new Uint32Array(units)
    for (let draw = 0; draw < units; draw++) weights[random.int(units)]!++
    // The order of the languages settles ties, and must not pass for support.
    const order = random.shuffled([...names.keys()])
    const distances = distancesOf(count(weights))
    const resampled = neighbourJoining(order.map((one) => order.map((other) => distances[one]![other]!)))
    for (const group of groupsOf(resampled, rootOf(resampled, order), order).values())
      found.set(group, (found.get(group) ?? 0) + 1)
  }

  const { from, to, offset } = rootOf(tree, [...names.keys()])
  const groups = groupsOf(tree, { from, to, offset }, [...names.keys()])
  function grow(vertex: number, parent: number, length: number): Clade {
    if (vertex < names.length) return { name: names[vertex]!, length, children: [] }
    const children = [...tree[vertex]!].flatMap(([next, branch]) =>
      next === parent ? [] : grow(next, vertex, branch),
    )
    // Every tree parts one language from the rest, so no cognate speaks for the rest as a group: only the midpoint does.
    const isAllButOne = outgroup === undefined && parent < names.length
    return {
      support: isAllButOne ? 0 : (found.get(groups.get(vertex)!) ?? 0) / bootstrapSamples,
      length,
      children: ladderised(children),
    }
  }
  const root: Clade = {
    children: ladderised([
      grow(from, to, offset),
      grow(to, from, Math.max(0, tree[from]!.get(to)! - offset)),
    ]),
  }
  const order = leavesOf(root).map(({ name }) => names.indexOf(name!))
  return {
    root,
    languages: order.map((language) => names[language]!),
    shared: order.map((one) => order.map((other) => shared[one]![other]!)),
    unit: sharesConcepts ? 'concept' : 'set',
    units,
    outgroup,
    sparse: matrix.languages.filter((name) => !names.includes(name)),
  }
}

const ladderised = (clades: Clade[]): Clade[] =>
  clades.sort((one, other) => leavesOf(one).length - leavesOf(other).length)

/** Counts the cognates of each two languages, with each unit taken as often as its weight says. */
function counter(rows: Rows, sharesConcepts: boolean): (weights: Uint32Array) => InferredTree['shared'] {
  const unitsWhere = (
    row: Rows[number],
    test: (sets: readonly number[], unit: number) => unknown,
  ): Uint32Array => Uint32Array.from(row.flatMap((sets, unit) => (sets && test(sets, unit) ? unit : [])))
  const pairs = rows.map((row, language) =>
    rows.slice(0, language + 1).map((other) => ({
      common: unitsWhere(row, (_, unit) => other[unit]),
      cognate: unitsWhere(
        row,
        (sets, unit) => row === other || other[unit]?.some((set) => sets.includes(set)),
      ),
    })),
  )
  return (weights) => {
    function weigh(units: Uint32Array): number {
      let sum = 0
      for (let at = 0; at < units.length; at++) sum += weights[units[at]!]!
      return sum
    }
    const sizes = pairs.map((row) => weigh(row.at(-1)!.common))
    const lower = pairs.map((row, one) =>
      row.map(({ common, cognate }, other): [number, number] => [
        weigh(cognate),
        sharesConcepts ? weigh(common) : Math.min(sizes[one]!, sizes[other]!),
      ]),
    )
    return lower.map((_, one) => lower.map((_, other) => lower[Math.max(one, other)]![Math.min(one, other)]!))
  }
}

/** Two languages with nothing to compare are as far apart as the others are on average. */
function distancesOf(shared: InferredTree['shared']): number[][] {
  const distances = shared.map((row, one) =>
    row.map(([cognate, compared], other) => (one === other ? 0 : 1 - cognate / compared)),
  )
  const known = distances.flatMap((row, one) => row.slice(0, one).filter(Number.isFinite))
  const mean = known.reduce((sum, distance) => sum + distance, 0) / Math.max(1, known.length)
  return distances.map((row) => row.map((distance) => (Number.isNaN(distance) ? mean : distance)))
}

/** The languages below each vertex, as a bit for each. `order` has the language of each leaf. */
function groupsOf(tree: Unrooted, { from, to }: Root, order: readonly number[]): Map<number, bigint> {
  const groups = new Map<number, bigint>()
  function gather(vertex: number, parent: number): bigint {
    let group = vertex < order.length ? 1n << BigInt(order[vertex]!) : 0n
    for (const next of tree[vertex]!.keys()) if (next !== parent) group |= gather(next, vertex)
    groups.set(vertex, group)
    return group
  }
  gather(from, to)
  gather(to, from)
  return groups
}
