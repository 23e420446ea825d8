import type { Evidence, Word } from '../../../core/lexicon/cognates.ts'
import { sameWord } from '../../../core/lexicon/evidence.ts'
import type { Candidate, Reconstructor, TrainedPart } from '../types.ts'
import type { Daughter, Opinion } from './daughter.ts'
import { fuse, type Tally, worthAmong } from './fusion.ts'
import { keyOf } from './labels.ts'
import { toBytes } from './saved.ts'

/** The CRFs, by language, and the length of their lists. */
export interface Family {
  daughters: ReadonlyMap<number, Daughter>
  listLength: number
}

/** The score of a form that no daughter can spell. */
const leastScore = 1e-12

export function partOf(family: Family): TrainedPart<Reconstructor> {
  const worth = worthAmong(family.listLength)
  const assess = (set: Evidence & { protoforms: readonly Word[] }): Tally[] => {
    const opinions = opinionsOf(family, set)
    const tallies = fuse(opinions, worth)
    // A form on no list goes by its probability, but stays behind the forms that are listed.
    const unlisted = (segments: Word): Tally => {
      const total = [...opinions.values()].reduce((sum, each) => sum + each.probabilityOf(segments), 0)
      const score = total / (opinions.size || 1) / (family.listLength + 1)
      return { segments, votes: [], score: Math.min(score, tallies.at(-1)?.score ?? 1) }
    }
    return set.protoforms.map(
      (form) => tallies.find(({ segments }) => sameWord(segments, form)) ?? unlisted(form),
    )
  }
  const part: Reconstructor = {
    reconstruct: async (sets, count) =>
      sets.map((set) => {
        const tallies = fuse(opinionsOf(family, set), worth)
        return (tallies.length > 0 ? tallies : copies(set)).slice(0, count).map(candidateOf)
      }),
    score: async (queries) =>
      queries.map((set) => assess(set).map((tally) => candidateOf(tally).logProbability)),
    votes: async (queries) => queries.map((set) => assess(set).map(({ votes }) => votes)),
  }
  return { part, device: 'cpu', save: () => toBytes(family) }
}

/** By language. One that has no CRF has no opinion. */
export function opinionsOf({ daughters, listLength }: Family, { reflexes }: Evidence): Map<number, Opinion> {
  const opinions = new Map<number, Opinion>()
  const attested = reflexes.filter(({ segments }) => segments.length > 0)
  for (const [language, variants] of Map.groupBy(attested, (reflex) => reflex.language)) {
    const forms = variants.map(({ segments }) => segments)
    const daughter = daughters.get(language)
    if (daughter) opinions.set(language, daughter.opinion(forms, listLength))
  }
  return opinions
}

function candidateOf({ segments, score, votes }: Tally): Candidate {
  return { segments, logProbability: Math.log(Math.min(1, Math.max(score, leastScore))), votes }
}

/** Where no daughter has a vote, the reflexes themselves are the only guesses. */
function copies({ reflexes }: Evidence): Tally[] {
  const words = new Map(reflexes.map(({ segments }) => [keyOf(segments), segments]))
  words.delete(keyOf([]))
  return [...words.values()].map((segments) => ({ segments, votes: [], score: 0 }))
}
