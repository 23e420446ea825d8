import type { CognateSet } from '../../../core/lexicon/cognates.ts'
import type { Random } from '../../../core/math/random.ts'
import { chunksWithin } from '../common/chunks.ts'
import type { ClosedAlphabet, Code, WeightedReflex } from './alphabet.ts'
import { candidatesAround, originsOf } from './candidates.ts'
import { type Channel, derivations } from './channel.ts'
import { logSum, weigh } from './joint.ts'
import { priorOf } from './prior.ts'
import { type Memory, memories, Table } from './tables.ts'

/** A training set, with the protoform that is supposed for it now. A known protoform is its sample for good. */
export interface Example {
  witnesses: readonly WeightedReflex[]
  sample: Code
  known: boolean
}

export interface Sampler {
  alphabet: ClosedAlphabet
  /** The most candidates for one draw. */
  most: number
  random: Random
}

const tableRounds = 3
const setsAtOnce = 64

/** A set without a protoform starts from its first reflex. */
export function examplesOf(sets: readonly CognateSet[], alphabet: ClosedAlphabet): Example[] {
  return sets.map((set) => ({
    witnesses: alphabet.witnesses(set).filter((witness) => witness !== null),
    sample: alphabet.encode(set.protoform ?? set.reflexes[0]!.segments),
    known: set.protoform !== null,
  }))
}

/** The E-step: each open set draws its next sample among the candidates, in proportion to their joint probability. */
export async function resample(
  examples: readonly Example[],
  channels: readonly Channel[],
  { alphabet, most, random }: Sampler,
  progress: (fraction: number) => void,
): Promise<Example[]> {
  const { known = [], open = [] } = Object.groupBy(examples, (example) => (example.known ? 'known' : 'open'))
  if (open.length === 0) return known
  const joint = { alphabet, channels, prior: priorOf(examples, alphabet.size) }
  const reach = { origins: originsOf(known, alphabet), most, random }
  const drawn = new Map<Example, Code>()
  for (const batch of chunksWithin(open, setsAtOnce, () => 1)) {
    const queries = batch.map(({ sample, witnesses }) => {
      const reflexes = witnesses.map(({ word }) => word)
      return { witnesses, protoforms: candidatesAround(sample, reflexes, reach) }
    })
    for (const [index, { scores }] of (await weigh(joint, queries)).entries()) {
      const total = logSum(scores)
      let left = random.next()
      const chosen = scores.findIndex((score) => (left -= Math.exp(score - total)) < 0)
      drawn.set(batch[index]!, queries[index]!.protoforms[Math.max(0, chosen)]!)
    }
    progress(drawn.size / open.length)
  }
  return examples.map((example) => ({ ...example, sample: drawn.get(example) ?? example.sample }))
}

export function untrainedTables(alphabet: ClosedAlphabet): Table[] {
  return alphabet.daughters.map((daughter) => new Table(alphabet, daughter, 'nothing'))
}

/** The tables' M-step. */
async function recount(
  examples: readonly Example[],
  tables: Table[],
  alphabet: ClosedAlphabet,
  memory: Memory,
): Promise<Table[]> {
  const derived = await derivations(tables, examples)
  return alphabet.daughters.map((daughter, index) => new Table(alphabet, daughter, memory, derived[index]))
}

/** Tables that fit the samples as they are. */
export async function fitTables(examples: readonly Example[], alphabet: ClosedAlphabet): Promise<Table[]> {
  let tables = untrainedTables(alphabet)
  for (let round = 0; round < tableRounds; round++)
    tables = await recount(examples, tables, alphabet, 'vowel')
  return tables
}

/**
 * The first samples. From random reflexes, a few rounds of EM with count tables are run once for each kind of
 * memory, and each set takes its sample from a random run, so that no one table's biases are handed on.
 */
export async function bootstrap(
  examples: readonly Example[],
  sampler: Sampler,
  progress: (fraction: number) => void,
): Promise<Example[]> {
  const { alphabet, random } = sampler
  if (examples.every(({ known }) => known)) return [...examples]
  const kinds = Object.keys(memories) as Memory[]
  const runs: Example[][] = []
  for (const memory of kinds) {
    let run = examples.map((example) =>
      example.known
        ? example
        : { ...example, sample: example.witnesses[random.int(example.witnesses.length)]!.word },
    )
    let tables = untrainedTables(alphabet)
    for (let round = 0; round < tableRounds; round++) {
      if (round > 0) tables = await recount(run, tables, alphabet, memory)
      run = await resample(run, tables, sampler, (fraction) =>
        progress((runs.length + (round + fraction) / tableRounds) / kinds.length),
      )
    }
    runs.push(run)
  }
  return examples.map((_, index) => runs[random.int(runs.length)]![index]!)
}
