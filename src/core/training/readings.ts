import { alignPair } from '../alignment/pairwise.ts'
import { cached } from '../cache.ts'
import type { CognateSet, Reflex, Word } from '../lexicon/cognates.ts'
import { isOpen, readingsOf } from '../phonology/alternatives.ts'
import { soundSimilarity } from '../phonology/sound-classes.ts'

/** A proto-sound in a language, the same with its reflex, and how likely that is if nothing has been counted. */
type Pair = [source: string, outcome: string, prior: number]

function pairsOf(protoform: Word, reflexes: readonly Reflex[]): Pair[] {
  return reflexes.flatMap(({ language, segments }) =>
    alignPair(protoform, segments).map(([proto, reflex]): Pair => {
      const source = `${language} ${proto ?? ''}`
      const prior = proto && reflex ? 0.01 + 0.5 * soundSimilarity(proto, reflex) ** 4 : 0.03
      return [source, `${source} ${reflex ?? ''}`, prior]
    }),
  )
}

const pairsIn = cached(({ protoform, reflexes }: CognateSet) =>
  protoform ? pairsOf(protoform, reflexes) : [],
)
const leavesOpen = ({ protoform }: CognateSet): boolean => protoform?.some(isOpen) ?? false

/**
 * The sets, each with the reading of its protoform that best accounts for its reflexes, by the correspondences in those
 * that leave nothing open. So no model takes `[t,d]` for a sound.
 */
export function withBestReadings(sets: readonly CognateSet[]): CognateSet[] {
  const counts = new Map<string, number>()
  const add = (key: string): unknown => counts.set(key, (counts.get(key) ?? 0) + 1)
  for (const set of sets.some(leavesOpen) ? sets : []) {
    if (leavesOpen(set)) continue
    for (const [source, outcome] of pairsIn(set)) {
      add(outcome)
      if (!source.endsWith(' ')) add(source)
      // A sound could have been inserted at any place.
      add(source.slice(0, source.indexOf(' ') + 1))
    }
  }
  const logChance = (sum: number, [source, outcome, prior]: Pair): number =>
    sum + Math.log(((counts.get(outcome) ?? 0) + prior) / ((counts.get(source) ?? 0) + 1))
  return sets.map((set) => {
    const { protoform, reflexes } = set
    if (!leavesOpen(set)) return { reflexes, protoform }
    const readings = readingsOf(protoform!)
    const fits = readings.map((reading) => pairsOf(reading, reflexes).reduce(logChance, 0))
    return { reflexes, protoform: readings[fits.indexOf(Math.max(...fits))]! }
  })
}
