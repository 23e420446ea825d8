import type { AlignedSet } from './aligned.ts'
import { Scores } from './scores.ts'
import { alignDaughters, ancestor, completeSet, type Daughters, type UnalignedSet } from './sets.ts'

/** How often the sets are aligned and their correspondences counted anew. */
const rounds = 2
/** About as many pairs of forms as are worth learning from. */
const mostPairs = 400_000
/** Of a larger set, only so many forms are learned from. */
const mostForms = 100

/** All the sets, or in a large project those whose id is a multiple of a power of two, which edits leave alone. */
function sampleOf(sets: readonly UnalignedSet[]): UnalignedSet[] {
  const pairs = sets.reduce((sum, { daughters }) => sum + Math.min(daughters.length, mostForms) ** 2, 0)
  const stride = 2 ** Math.max(0, Math.ceil(Math.log2(pairs / mostPairs)))
  return sets.filter(({ set }) => set % stride === 0)
}

/** Counts the columns of a set, less those set aside and the forms that are not held to be regular. */
function observe(scores: Scores, { rows, protoform, aside }: AlignedSet): void {
  const regular = rows.filter((row) => row.regular).slice(0, mostForms)
  aside.forEach((isAside, column) => {
    if (isAside) return
    const phones = regular.map(({ language, cells }) => scores.phone(language, cells[column]!))
    phones.forEach((phone, row) => {
      if (protoform) scores.observe(scores.phone(ancestor, protoform.cells[column]!), phone)
      else for (let other = 0; other < row; other++) scores.observe(phones[other]!, phone)
    })
  })
}

/** Aligns by sound classes, counts, aligns by those counts, and counts again: hard expectation-maximisation. */
function reestimate(
  sets: readonly UnalignedSet[],
  align: (scores: Scores, set: UnalignedSet) => AlignedSet,
): Scores {
  let scores = new Scores()
  for (let round = 0; round < rounds; round++) {
    const next = new Scores()
    for (const set of sets) observe(next, align(scores, set))
    scores = next
  }
  return scores
}

/** Learns how the daughters correspond to each other. Protoforms have no part in it. */
export function learnCorrespondences(sets: readonly UnalignedSet[]): Scores {
  const comparable = sets.filter(({ daughters }) => daughters.length > 1)
  return reestimate(sampleOf(comparable), (scores, set) =>
    completeSet(scores, { ...set, protoform: null }, alignDaughters(scores, set.daughters)),
  )
}

/** Learns how each daughter reflects the protoforms, given the daughters' own columns. */
export function learnDescent(
  sets: readonly UnalignedSet[],
  daughtersOf: (set: UnalignedSet) => Daughters,
): Scores {
  const reconstructed = sets.filter(({ protoform }) => protoform?.regular)
  return reestimate(sampleOf(reconstructed), (scores, set) => completeSet(scores, set, daughtersOf(set)))
}
