// Invented sets for a small family, so that a network learns the correspondences and not the words by heart.
import { alignPair } from '../../../core/alignment/pairwise.ts'
import type { CognateSet, Word } from '../../../core/lexicon/cognates.ts'
import type { Random } from '../../../core/math/random.ts'
import { kindOf } from '../../../core/phonology/ipa.ts'
import { labelled } from '../common/labelled.ts'
import type { Vocabulary } from '../common/vocabulary.ts'
import type { Plan } from './plan.ts'
import { type EncodedSet, encodeSets } from './sampling.ts'

/** The real sets are repeated until there are this many, or as many as a brief training reads. */
const fewestInEpoch = 3000

/** Of so many second parents, that with the most languages in common is taken. */
const triedParents = 6
/** An invented protoform is no more segments longer or shorter than that of its first parent. */
const mostGrowth = 2
const triesForEach = 20

interface TonedWord {
  body: Word
  tone: Word
}

interface Parent extends TonedWord {
  /** By language, with the place in it at which each proto-segment begins. */
  reflexes: Map<number, TonedWord & { starts: number[] }>
}

/** The place before a proto-segment. */
interface Cut {
  parent: Parent
  at: number
}

/** The `taught` sets, and as many crossovers of the real `sets` as the plan asks for. */
export function withCrossovers(
  taught: readonly EncodedSet[],
  { sets, vocabulary, plan }: { sets: readonly CognateSet[]; vocabulary: Vocabulary; plan: Plan },
  random: Random,
): readonly EncodedSet[] {
  if (plan.crossovers === 0) return taught
  const repeats = Math.ceil(Math.min(fewestInEpoch, 4 * plan.steps) / taught.length)
  const invented = crossovers(sets, Math.round(repeats * plan.crossovers * labelled(sets).length), random)
  return [...Array<readonly EncodedSet[]>(repeats).fill(taught).flat(), ...encodeSets(invented, vocabulary)]
}

/**
 * Up to `count` sets, each with the beginning of one real set and the end of another (after Andreas 2020). They are
 * cut before a proto-segment that both have, so that each sound keeps its neighbours: *tama and *limu give *tamu,
 * and their reflexes kama and rimo give kamo. A final tone often depends on the initial, and so stays with it.
 */
export function crossovers(sets: readonly CognateSet[], count: number, random: Random): CognateSet[] {
  const cuts = labelled(sets)
    .map(parentOf)
    .flatMap((parent) => [...parent.body.keys()].slice(1).map((at) => ({ parent, at })))
  const keyOf = ({ parent, at }: Cut): string => [parent.body[at], ...parent.tone].join(' ')
  const alike = Map.groupBy(cuts, keyOf)
  const draw = (some: readonly Cut[]): Cut => some[random.int(some.length)]!
  const rest = ({ parent, at }: Cut): number => parent.body.length - at

  const invented: CognateSet[] = []
  for (let tries = 0; cuts.length > 0 && invented.length < count && tries < triesForEach * count; tries++) {
    const first = draw(cuts)
    const [best] = Array.from({ length: triedParents }, () => draw(alike.get(keyOf(first))!))
      .filter(
        (second) => second.parent !== first.parent && Math.abs(rest(second) - rest(first)) <= mostGrowth,
      )
      .map((second) => joined(first, second))
      .sort((one, other) => other.reflexes.length - one.reflexes.length)
    if (best && best.reflexes.length >= 2) invented.push(best)
  }
  return invented
}

function joined(first: Cut, second: Cut): CognateSet {
  const join = (head: TonedWord, end: number, tail: TonedWord, start: number): Word => [
    ...head.body.slice(0, end),
    ...tail.body.slice(start),
    ...head.tone,
  ]
  return {
    protoform: join(first.parent, first.at, second.parent, second.at),
    reflexes: [...first.parent.reflexes].flatMap(([language, head]) => {
      const tail = second.parent.reflexes.get(language)
      const segments = tail ? join(head, head.starts[first.at]!, tail, tail.starts[second.at]!) : []
      return segments.length > 0 ? { language, segments } : []
    }),
  }
}

function parentOf({ protoform, reflexes }: CognateSet): Parent {
  const proto = withToneApart(protoform!)
  const byLanguage = Map.groupBy(reflexes, ({ language }) => language)
    .entries()
    .map(([language, [main]]) => {
      const reflex = withToneApart(main!.segments)
      const starts: number[] = []
      let place = 0
      for (const [source, outcome] of alignPair(proto.body, reflex.body)) {
        if (source !== null) starts.push(place)
        if (outcome !== null) place++
      }
      return [language, { ...reflex, starts }] as const
    })
  return { ...proto, reflexes: new Map(byLanguage) }
}

function withToneApart(word: Word): TonedWord {
  const end = word.findLastIndex((segment) => kindOf(segment) !== 'tone') + 1
  return { body: word.slice(0, end), tone: word.slice(end) }
}
