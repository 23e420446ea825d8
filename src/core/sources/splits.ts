// Two reflexes of one proto-sound that are only two transcribers' habits.
import { alignPair } from '../alignment/pairwise.ts'
import { contextsOf, sides } from '../correspondences/environments.ts'
import { environmentWithin } from '../correspondences/sites.ts'
import { tally } from '../correspondences/tally.ts'
import type { Word } from '../lexicon/cognates.ts'
import { sum } from '../math/numbers.ts'
import { isBoundary } from '../phonology/segments.ts'
import { sourcesIn } from './names.ts'
import { isVariantOf } from './reading.ts'

export interface CitedReflex {
  protoform: Word
  reflex: Word
  source: string
}

/** What one source has for a proto-sound, in `count` of the `total` words that have either reflex. */
export interface Habit {
  source: string
  /** Empty for nothing. */
  reflex: string
  count: number
  total: number
}

/** A split that follows the source and no environment. */
export interface SourceSplit {
  proto: string
  /** The source that lacks one of the two sounds, else the one further from the proto-sound, else the smaller. */
  odd: Habit
  usual: Habit
  /** Whether the usual source never has the odd one's sound, so that a rule of a profile can simply replace it. */
  isSpelling: boolean
}

/** A proto-sound in one word. */
interface Token {
  word: string
  proto: string
  reflex: string
  contexts: string[]
}

/** The words that cite the same works. */
interface Corpus {
  sources: string[]
  words: string[]
  byProto: Map<string, Token[]>
  /** In how many words each occurs. */
  sounds: Map<string, number>
}

/** The share of its words that must follow a source's habit. One source may have both sounds, if the other writes them alike. */
const leastShare = { both: 0.5, one: 0.8 }
/** How unlikely by chance a split must be: the first between two sources, and any once they are known to differ. */
const chance = { first: 0.001, further: 0.02 }
/** Fewer words cannot show a habit. */
const fewestWords = 3

const keyOf = ({ protoform, reflex, source }: CitedReflex): string =>
  JSON.stringify([protoform, reflex, sourcesIn(source).sort()])

function corpusOf(reflexes: readonly CitedReflex[]): Corpus {
  const distinct = new Map(reflexes.map((each) => [keyOf(each), each]))
  const tokens = [...distinct].flatMap(([word, { protoform, reflex }]) => {
    const columns = alignPair(protoform, reflex)
    const protos = columns.map(([proto]) => proto ?? '')
    return columns.flatMap(([proto, found], at): Token | [] => {
      if (proto === null || isBoundary(proto)) return []
      const around = environmentWithin(protos, at)
      const contexts = sides.flatMap((side) =>
        contextsOf(around[side]).map((context) => `${side} ${context}`),
      )
      return { word, proto, reflex: found === null || isBoundary(found) ? '' : found, contexts }
    })
  })
  return {
    sources: sourcesIn(reflexes[0]!.source),
    words: [...distinct.keys()],
    byProto: Map.groupBy(tokens, ({ proto }) => proto),
    sounds: new Map(tally([...distinct.values()].flatMap(({ reflex }) => [...new Set(reflex)]))),
  }
}

const wordsIn = (tokens: readonly Token[], reflex: string): number =>
  new Set(tokens.flatMap((token) => (token.reflex === reflex ? token.word : []))).size

const logChoose = (all: number, some: number): number =>
  sum(Array.from({ length: some }, (_, at) => Math.log((all - at) / (at + 1))))

/** The chance of so clean a division if the source made no difference: Fisher's exact test, one-sided. */
function chanceOf(one: Habit, other: Habit): number {
  const alike = one.count + other.total - other.count
  const tail = Array.from(
    { length: Math.min(one.total, alike) - one.count + 1 },
    (_, more) => one.count + more,
  )
  const all = logChoose(one.total + other.total, alike)
  return sum(
    tail.map((own) => Math.exp(logChoose(one.total, own) + logChoose(other.total, alike - own) - all)),
  )
}

/** Whether some neighbour tells the tokens with `reflex` from the rest with no more than `errors`. */
function isConditioned(tokens: readonly Token[], reflex: string, errors: number): boolean {
  return [...new Set(tokens.flatMap(({ contexts }) => contexts))].some((context) => {
    const wrong = tokens.filter(
      (token) => token.contexts.includes(context) !== (token.reflex === reflex),
    ).length
    return Math.min(wrong, tokens.length - wrong) <= errors
  })
}

interface Difference {
  proto: string
  habits: [Habit, Habit]
  chance: number
}

function differences(one: Corpus, other: Corpus): Difference[] {
  const nameOf = (own: Corpus, rival: Corpus): string =>
    own.sources.find((source) => !rival.sources.includes(source)) ?? own.sources[0]!
  const names = [nameOf(one, other), nameOf(other, one)]
  return [...one.byProto].flatMap(([proto, left]) => {
    const right = other.byProto.get(proto) ?? []
    const excess = (reflex: string): number =>
      wordsIn(left, reflex) / left.length - wordsIn(right, reflex) / (right.length || 1)
    const reflexes = [...new Set([...left, ...right].map(({ reflex }) => reflex))].sort(
      (first, second) => excess(second) - excess(first),
    )
    // What one source has most in excess stands for what it most lacks, and so on.
    const pairs = reflexes
      .map((reflex, at) => [reflex, reflexes.at(-1 - at)!] as const)
      .filter(([own, rival]) => excess(own) > 0 && excess(rival) < 0)
    return pairs.flatMap((pair): Difference | [] => {
      const habits = [left, right].map((tokens, side): Habit => {
        const counts = pair.map((reflex) => wordsIn(tokens, reflex))
        return { source: names[side]!, reflex: pair[side]!, count: counts[side]!, total: sum(counts) }
      }) as [Habit, Habit]
      const shares = habits.map(({ count, total }) => (count < fewestWords ? 0 : count / total))
      if (Math.min(...shares) < leastShare.both || Math.max(...shares) < leastShare.one) return []
      const errors = wordsIn(left, pair[1]) + wordsIn(right, pair[0])
      const tokens = [...left, ...right].filter(({ reflex }) => pair.includes(reflex))
      return isConditioned(tokens, pair[0], errors) ? [] : { proto, habits, chance: chanceOf(...habits) }
    })
  })
}

/** The splits among one language's reflexes, and the reflexes that show the odd source's side of none. */
export function splitsBySource<Reflex extends CitedReflex>(
  reflexes: readonly Reflex[],
): { splits: SourceSplit[]; unaffected: readonly Reflex[] } {
  const groups = [
    ...Map.groupBy(reflexes, ({ source }) => sourcesIn(source).sort().join(';')).values(),
  ].filter(({ length }) => length >= fewestWords)
  if (groups.length < 2) return { splits: [], unaffected: reflexes }
  // The largest come first, and so are the ones named as usual.
  const corpora = groups.map(corpusOf).sort((one, other) => other.words.length - one.words.length)
  const splits = new Map<string, SourceSplit>()
  const affected = new Set<string>()
  for (const pair of corpora.flatMap((one, at) =>
    corpora.slice(at + 1).map((other) => [one, other] as const),
  )) {
    const all = differences(...pair)
    if (!all.some((each) => each.chance < chance.first)) continue
    const found = all.filter((each) => each.chance < chance.further)
    const faithful = (side: number): number =>
      found.filter(({ proto, habits }) => habits[side]!.reflex === proto).length
    for (const { proto, habits } of found) {
      // A source that only slips into the other's sound does not tell the two apart.
      const hasBoth = pair.map(({ sounds }, side) => {
        const [{ count, total }, { reflex }] = [habits[side]!, habits[1 - side]!]
        return reflex === '' || (sounds.get(reflex) ?? 0) - (total - count) >= fewestWords
      })
      const kept =
        hasBoth[0] === hasBoth[1] ? habits.findIndex(({ reflex }) => reflex === proto) : hasBoth.indexOf(true)
      const side = kept >= 0 ? kept : Number(faithful(1) > faithful(0))
      const [usual, odd, standard, deviant] = [habits[side]!, habits[1 - side]!, pair[side]!, pair[1 - side]!]
      const key = JSON.stringify([proto, odd.source, odd.reflex])
      const isSpelling = odd.reflex !== '' && !standard.sounds.has(odd.reflex)
      if (!splits.has(key)) splits.set(key, { proto, odd, usual, isSpelling })
      // The habit shows as well under diacritics, and in proto-sounds that are too rare to prove it.
      const shows = (reflex: string): boolean =>
        reflex === odd.reflex ||
        (isSpelling && isVariantOf(reflex, odd.reflex) && !standard.sounds.has(reflex))
      for (const [sound, tokens] of deviant.byProto) {
        const others = standard.byProto.get(sound) ?? []
        if (sound === proto || isSpelling || wordsIn(others, usual.reflex) > wordsIn(others, odd.reflex))
          for (const { word, reflex } of tokens) if (shows(reflex)) affected.add(word)
      }
    }
  }
  return { splits: [...splits.values()], unaffected: reflexes.filter((each) => !affected.has(keyOf(each))) }
}
