import type { Word } from '../../../core/cognates.ts'
import { type Advance, beamSearch } from '../beam-search.ts'
import type { Candidate, ReflexPredictor } from '../types.ts'
import { chunksWithin } from '../urform/examples.ts'
import { type Code, foreign, stop } from './alphabet.ts'
import { type Joint, weigh } from './joint.ts'
import { maxWordLength } from './plan.ts'

const leastBeam = 3
const slotsAtOnce = 1000

/** The edit models as a reflex predictor. They predict nothing in a language that they have not seen. */
export function predictorOf(joint: Joint): ReflexPredictor {
  const { alphabet } = joint
  const alternatives: ReflexPredictor['alternatives'] = async (queries, count) => {
    const width = Math.max(count, leastBeam)
    const asked = queries.map(({ protoform, languages }) =>
      languages.map((language) => ({ protoform, language, answer: [] as Candidate[] })),
    )
    for (const [daughter, own] of Map.groupBy(asked.flat(), ({ language }) =>
      alphabet.daughterOf(language),
    )) {
      if (daughter < 0) continue
      for (const batch of chunksWithin(own, slotsAtOnce, () => width)) {
        const protoforms = batch.map(({ protoform }) => protoform)
        const beams = await derive(joint, daughter, protoforms, width)
        batch.forEach((query, index) => (query.answer = beams[index]!.slice(0, count)))
      }
    }
    return asked.map((byLanguage) => byLanguage.map(({ answer }) => answer))
  }
  return {
    alternatives,
    predict: async (queries) =>
      (await alternatives(queries, 1)).map((byLanguage) => byLanguage.map(([best]) => best?.segments ?? [])),
    async logLikelihood(queries) {
      const asked = queries.map((query) => ({
        witnesses: alphabet.witnesses(query),
        protoforms: [alphabet.encode(query.protoform)],
      }))
      return (await weigh(joint, asked)).map(({ likelihoods }) => likelihoods.map((each) => each[0]!))
    },
  }
}

/** The start of a reflex. */
interface Prefix {
  word: Code
  /** By row of the lattice and by outcome: the probability, given the start, of writing that next at that row. */
  writing: Float64Array
}

/**
 * A beam search over reflexes, not over edits: one column of the lattice gives the exact distribution of the next
 * segment, summed over all the ways to have written those before it.
 */
async function derive(
  { alphabet, channels }: Joint,
  daughter: number,
  words: readonly Word[],
  width: number,
): Promise<Candidate[][]> {
  const { size, tokens } = alphabet.daughters[daughter]!
  const protoforms = words.map((word) => alphabet.familiar(alphabet.encode(word)))
  const against = await channels[daughter]!.read(protoforms)
  const spell = (outcomes: readonly number[]): Code =>
    String.fromCharCode(...outcomes.map((each) => tokens[each]!))
  let prefixes: Prefix[] = []

  const advance: Advance = async (outcomes, parents) => {
    const grown = Array.from(outcomes, (outcome, slot) => {
      const parent = prefixes[parents[slot]!]
      // A slot that the search has dropped repeats its last step, and what it then holds is never read.
      return { parent, outcome, word: parent ? parent.word + spell([outcome]) : '' }
    })
    const edits = await against(grown.map(({ word }) => word))
    const next = new Float32Array(grown.length * size)
    prefixes = grown.map(({ parent, outcome, word }, slot) => {
      const protoform = Math.floor(slot / width)
      const rows = protoforms[protoform]!.length + 1
      const arrivals = Array.from(
        { length: rows },
        (_, row) => parent?.writing[row * size + outcome] ?? Number(row === 0),
      )
      const arrived = arrivals.reduce((total, each) => total + each) || 1
      const writing = new Float64Array(rows * size)
      const totals = new Float64Array(size)
      let waiting = 0
      for (let row = 0; row < rows; row++) {
        const inserting = arrivals[row]! / arrived
        const chances = edits.outcomes(protoform, row, slot)
        for (let each = foreign + 1; each < size; each++)
          totals[each]! += writing[row * size + each] =
            waiting * chances[each]! + inserting * chances[size + each]!
        waiting = waiting * chances[stop]! + inserting * chances[size + stop]!
      }
      totals[stop] = waiting
      next.set(totals.map(Math.log), slot * size)
      return { word, writing }
    })
    return next
  }

  const maxLengths = protoforms.map(({ length }) => Math.min(maxWordLength, 2 * length + 4))
  return (await beamSearch(advance, maxLengths, width)).map((beam) =>
    beam.map(({ tokens: outcomes, logProbability }) => ({
      segments: alphabet.decode(spell(outcomes)),
      logProbability,
    })),
  )
}
