import { alignPair } from '../../../core/alignment/pairwise.ts'
import type { Random } from '../../../core/math/random.ts'
import type { ClosedAlphabet, Code, WeightedReflex } from './alphabet.ts'
import { maxWordLength } from '../../../core/training/word-length.ts'

/** For a segment of the reflexes, what it most often stands for in the protoforms. */
export type Origins = ReadonlyMap<Code, readonly Code[]>

const originsOfSegment = 4

/**
 * The words to weigh against the current one: itself, the reflexes, what it becomes if one segment is replaced by
 * an origin, and a random `most` of the words on its way to the reflexes. None is empty or too long.
 */
export function candidatesAround(
  current: Code,
  reflexes: readonly Code[],
  { origins, most, random }: { origins: Origins; most: number; random: Random },
): Code[] {
  const between = new Set(
    [...new Set(reflexes)].flatMap((reflex) => wordsBetween(current, reflex, most, random)),
  )
  const older = current
    .split('')
    .flatMap((letter, at) =>
      (origins.get(letter) ?? []).map((origin) => current.slice(0, at) + origin + current.slice(at + 1)),
    )
  return [...new Set([current, ...reflexes, ...older, ...thinned(between, most, random)])].filter(
    ({ length }) => length > 0 && length <= maxWordLength,
  )
}

/**
 * The words on the shortest edit paths from one word to another, both included: between "ab" and "c" lie "a", "b",
 * "cb" and "ac". If there are more than `most`, a random choice of them.
 */
export function wordsBetween(from: Code, to: Code, most: number, random: Random): Code[] {
  const columns = to.length + 1
  const distances = new Uint8Array((from.length + 1) * columns)
  for (let row = 0, cell = 0; row <= from.length; row++) {
    for (let column = 0; column < columns; column++, cell++) {
      distances[cell] =
        row === 0 || column === 0
          ? row + column
          : Math.min(
              distances[cell - columns - 1]! + Number(from[row - 1] !== to[column - 1]),
              distances[cell - columns]! + 1,
              distances[cell - 1]! + 1,
            )
    }
  }

  // Each edit of a cheapest alignment is either made or not.
  const found: Code[][] = [['']]
  const upTo = (row: number, column: number): Code[] => {
    const cell = row * columns + column
    if (found[cell]) return found[cell]
    const words = new Set<Code>()
    const arrive = (old: Code, fresh: Code): void => {
      const [above, left] = [row - old.length, column - fresh.length]
      if (distances[above * columns + left]! + Number(old !== fresh) !== distances[cell]) return
      for (const start of upTo(above, left)) {
        words.add(start + old)
        if (old !== fresh) words.add(start + fresh)
      }
    }
    if (row > 0 && column > 0) arrive(from[row - 1]!, to[column - 1]!)
    if (row > 0) arrive(from[row - 1]!, '')
    if (column > 0) arrive('', to[column - 1]!)
    return (found[cell] = thinned(words, most, random))
  }
  return upTo(from.length, to.length)
}

function thinned(words: ReadonlySet<Code>, most: number, random: Random): Code[] {
  return words.size > most ? random.shuffled([...words]).slice(0, most) : [...words]
}

/**
 * A path between reflexes never leads to a sound that all of them have changed or lost; an origin does. If *-um
 * often gave -o, then "um" is an origin of "o": a lost segment goes with the one before it, or else the one after.
 */
export function originsOf(
  sets: readonly { sample: Code; witnesses: readonly WeightedReflex[] }[],
  alphabet: ClosedAlphabet,
): Origins {
  const seen = sets.flatMap(({ sample, witnesses }) =>
    witnesses.flatMap(({ word }) => {
      const pieces = word.split('').map((letter) => ({ letter, origin: '' }))
      let [read, written] = [0, 0]
      for (const [old, fresh] of alignPair(alphabet.decode(sample), alphabet.decode(word))) {
        if (fresh !== null) written++
        if (old !== null) pieces[Math.max(0, written - 1)]!.origin += sample[read++]
      }
      return pieces.filter(({ letter, origin }) => letter !== origin)
    }),
  )
  return new Map(
    [...Map.groupBy(seen, ({ letter }) => letter)].map(([letter, pieces]) => [
      letter,
      [...Map.groupBy(pieces, ({ origin }) => origin)]
        .filter(([, cases]) => cases.length > 1)
        .sort(([, first], [, second]) => second.length - first.length)
        .slice(0, originsOfSegment)
        .map(([origin]) => origin),
    ]),
  )
}
