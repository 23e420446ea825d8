import { createHash } from 'node:crypto'
import type { CognateSet, Evidence, Reflex } from '../../../core/lexicon/cognates.ts'
import type { Reconstructor } from '../types.ts'

/**
 * In self-training, the even members of an ensemble learn from guesses for one half of the sets without a protoform,
 * and the odd members from the other. Sets with the same reflexes share a half.
 */
export function halfOf({ reflexes }: Evidence): number {
  const words = reflexes.map(({ segments }) => segments.join(' ')).sort()
  return createHash('sha256').update(words.join('\n')).digest()[0]! % 2
}

export function isOpen({ protoform, reflexes }: CognateSet): boolean {
  return !protoform?.length && reflexes.length > 0
}

/**
 * Answers for each open set with the members that never learned a guess for it. The others would only repeat their
 * guess, and be too sure of it. `halves` are the even and the odd members.
 */
export function crossFitted(
  whole: Reconstructor,
  halves: readonly Reconstructor[],
  sets: readonly CognateSet[],
): Reconstructor {
  const keyOf = ({ language, segments }: Reflex): string => `${language} ${segments.join(' ')}`
  const byFirstReflex = Map.groupBy(sets.filter(isOpen), ({ reflexes }) => keyOf(reflexes[0]!))

  // A set is known again if it has since gained reflexes, or has doubtful ones, which training leaves out.
  function reconstructorFor({ reflexes }: Evidence): Reconstructor {
    const keys = new Set(reflexes.map(keyOf))
    const [known] = [...keys]
      .flatMap((key) => byFirstReflex.get(key) ?? [])
      .filter((set) => set.reflexes.every((reflex) => keys.has(keyOf(reflex))))
      .sort((first, second) => second.reflexes.length - first.reflexes.length)
    return known ? halves[1 - halfOf(known)]! : whole
  }

  async function route<Query extends Evidence, Answer>(
    queries: readonly Query[],
    ask: (reconstructor: Reconstructor, some: Query[]) => Promise<Answer[]>,
  ): Promise<Answer[]> {
    const answers: Answer[] = []
    for (const [reconstructor, places] of Map.groupBy(queries.keys(), (place) =>
      reconstructorFor(queries[place]!),
    )) {
      const found = await ask(
        reconstructor,
        places.map((place) => queries[place]!),
      )
      places.forEach((place, index) => (answers[place] = found[index]!))
    }
    return answers
  }

  return {
    reconstruct: (sets, count) =>
      route(sets, (reconstructor, some) => reconstructor.reconstruct(some, count)),
    score: (queries) => route(queries, (reconstructor, some) => reconstructor.score(some)),
  }
}
