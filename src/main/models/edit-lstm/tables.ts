import { soundOf } from '../../../core/phonology/sound-classes.ts'
import { type ClosedAlphabet, type Code, type Daughter, foreign, stop, tokenAt } from './alphabet.ts'
import type { Channel, Derivation, Edits } from './channel.ts'
import { editsInCell, end, insert, remove, substitute } from './lattice.ts'

/** What a table can remember of the last segment written. */
export const memories = {
  nothing: (): string => '',
  vowel: (segment: string): string => String(soundOf(segment).kind === 'vowel'),
  soundClass: (segment: string): string => soundOf(segment).soundClass,
  segment: (segment: string): string => segment,
}
export type Memory = keyof typeof memories

const copying = 0.7

/** Edit probabilities by the protoform's segment and by a class of the last segment written. */
export class Table implements Channel {
  private readonly daughter: Daughter
  /** By token. The word's start is class 0. */
  private readonly classes: Int32Array
  /** By the protoform's token, and then by class. A row has the outcomes of substituting, then of inserting. */
  private readonly counted: (Float64Array | undefined)[][]
  private readonly initial: Float64Array[]

  /** The expected counts of the derivations' edits, plus one count that is spread as in an untrained table. */
  constructor(
    alphabet: ClosedAlphabet,
    daughter: Daughter,
    memory: Memory,
    derived: readonly Derivation[] = [],
  ) {
    const tokens = [...Array(alphabet.size).keys()]
    const names = alphabet.decode(String.fromCharCode(...tokens)).map(memories[memory])
    this.daughter = daughter
    this.classes = Int32Array.from(tokens, (token) => token && names.indexOf(names[token]!, 1))
    this.initial = tokens.map((token) => untrained(daughter.size, daughter.outcomes[token]!))
    this.counted = tokens.map(() => [])
    for (const derivation of derived) this.count(derivation)
    for (const row of this.counted.flat()) {
      for (const half of [row!.subarray(0, daughter.size), row!.subarray(daughter.size)]) {
        const total = half.reduce((sum, count) => sum + count)
        half.forEach((count, outcome) => (half[outcome] = count / total))
      }
    }
  }

  async read(protoforms: readonly Code[]): Promise<(reflexes: readonly Code[]) => Promise<Edits>> {
    const { classes, counted, initial } = this
    const { size, outcomes } = this.daughter
    return async (reflexes) => ({
      fill(lattice, protoform, reflex) {
        const [source, target] = [protoforms[protoform]!, reflexes[reflex]!]
        const { edits } = lattice
        lattice.resize(source.length, target.length)
        for (let row = 0, at = 0; row <= source.length; row++) {
          const token = tokenAt(source, row)
          const byClass = counted[token]!
          for (let column = 0; column <= target.length; column++, at += editsInCell) {
            const chances = byClass[classes[tokenAt(target, column)]!] ?? initial[token]!
            const next = outcomes[tokenAt(target, column + 1)]!
            edits[at + substitute] = chances[next]!
            edits[at + remove] = chances[stop]!
            edits[at + insert] = chances[size + next]!
            edits[at + end] = chances[size + stop]!
          }
        }
      },
    })
  }

  private count({ protoform, reflex, weight, posteriors }: Derivation): void {
    const { size, outcomes } = this.daughter
    for (let row = 0, at = 0; row <= protoform.length; row++) {
      const token = tokenAt(protoform, row)
      for (let column = 0; column <= reflex.length; column++, at += editsInCell) {
        const last = this.classes[tokenAt(reflex, column)]!
        const counts = (this.counted[token]![last] ??= this.initial[token]!.slice())
        const next = outcomes[tokenAt(reflex, column + 1)]!
        counts[next]! += weight * posteriors[at + substitute]!
        counts[stop]! += weight * posteriors[at + remove]!
        counts[size + next]! += weight * posteriors[at + insert]!
        counts[size + stop]! += weight * posteriors[at + end]!
      }
    }
  }
}

/** A segment is mostly copied, and little is inserted. One that the daughter lacks has no favourite outcome. */
function untrained(size: number, copy: number): Float64Array {
  const rest = (1 - copying) / (size - 1)
  const row = new Float64Array(2 * size)
  if (copy === foreign) row.fill(1 / size, 0, size)
  else row.fill(rest, 0, size)[copy] = copying
  row.fill(rest / (size - 1), size)[size + stop] = 1 - rest
  return row
}
