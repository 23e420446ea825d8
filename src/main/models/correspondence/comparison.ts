import {
  ComparativeReconstructor,
  type Groundwork,
  type SetReading,
} from '../../../core/comparative/reconstructor.ts'
import type { CognateSet, Reflex } from '../../../core/lexicon/cognates.ts'
import { canonicalOrder, placesOf } from '../witnesses/canonical-order.ts'

/** The comparative method, for a model. */
export interface Comparison {
  read(reflexes: readonly Reflex[]): Pick<SetReading, 'candidates' | 'score'>
  /** One that learns from other sets or protoforms, and aligns as this one does. */
  refitted(sets: readonly CognateSet[]): Comparison
}

/** The method breaks ties by the languages' numbers, so they get numbers that the order of the columns does not decide. */
export function comparisonOf(
  sets: readonly CognateSet[],
  { subgroups = [], postulates = [] }: Groundwork,
): Comparison {
  const places = placesOf(canonicalOrder(sets).languages)
  const numberOf = (language: number): number => places.get(language) ?? places.size + language
  // It knows a set that it has aligned by its very list of reflexes.
  const lists = new WeakMap<readonly Reflex[], Reflex[]>()
  const renumbered = (reflexes: readonly Reflex[]): Reflex[] => {
    if (!lists.has(reflexes)) {
      const list = reflexes.map((reflex) => ({ ...reflex, language: numberOf(reflex.language) }))
      lists.set(
        reflexes,
        list.sort((one, other) => one.language - other.language),
      )
    }
    return lists.get(reflexes)!
  }
  const taught = (some: readonly CognateSet[]): CognateSet[] =>
    some.map(({ reflexes, protoform }) => ({ reflexes: renumbered(reflexes), protoform }))
  const wrapped = (method: ComparativeReconstructor): Comparison => ({
    read: (reflexes) => method.read(renumbered(reflexes)),
    refitted: (others) => wrapped(method.refitted(taught(others))),
  })
  return wrapped(
    new ComparativeReconstructor(taught(sets), {
      subgroups: subgroups.map((languages) => languages.map(numberOf)),
      postulates: postulates.map((postulate) => ({
        ...postulate,
        signatures: postulate.signatures.map((signature) => ({
          ...signature,
          reflexes: Object.fromEntries(
            Object.entries(signature.reflexes).map(([language, sound]) => [
              numberOf(Number(language)),
              sound,
            ]),
          ),
        })),
      })),
    }),
  )
}
