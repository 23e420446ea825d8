import { type Code, type Daughter, edge, stop, tokenAt } from './alphabet.ts'
import type { Channel, Derivation, Edits } from './channel.ts'
import { editsInCell, end, insert, remove, substitute } from './lattice.ts'
import { addInto, type Reader, type Reading } from './reader.ts'
import { type Trie, trieOf } from './trie.ts'
import type { NetworkWeights } from './weights.ts'

type Side = Reading & Pick<Trie, 'contexts'>
type Sources = Record<'rightward' | 'leftward', Side>

/** A cell that is less likely than this to have been passed is left out of the gradient. */
const negligible = 1e-7

/**
 * One daughter's edit network (He, Tomlin & Klein 2023). Two softmax heads read uᵢ + gⱼ, where uᵢ is the mean of a
 * BiLSTM's two states at the protoform's segment i, and gⱼ is an LSTM's state after j segments of the reflex.
 *
 * The heads are linear, so a cell's distribution is the normalised product of three factors, one for each state.
 * The factors are computed once for each context, and a cell then costs two dot products.
 */
export class Network implements Channel {
  private readonly reader: Reader
  private readonly daughter: Daughter
  private readonly weights: NetworkWeights
  private readonly radius: number
  /** The product of the protoform's two factors, at the row in hand. */
  private readonly row: Float64Array

  constructor(reader: Reader, daughter: Daughter, weights: NetworkWeights, radius: number) {
    this.reader = reader
    this.daughter = daughter
    this.weights = weights
    this.radius = radius
    this.row = new Float64Array(2 * daughter.size)
  }

  async read(protoforms: readonly Code[]): Promise<(reflexes: readonly Code[]) => Promise<Edits>> {
    const sources = await this.readSources(protoforms)
    const { size, outcomes } = this.daughter
    const { row: own } = this
    return async (reflexes) => {
      const { factors, contexts } = await this.readWritten(reflexes)
      return {
        fill: (lattice, protoform, reflex) => {
          const [target, nodes] = [reflexes[reflex]!, contexts[reflex]!]
          const { edits } = lattice
          lattice.resize(protoforms[protoform]!.length, target.length)
          for (let row = 0, at = 0; row < lattice.rows; row++) {
            this.enterRow(sources, protoform, row)
            for (let column = 0; column < nodes.length; column++, at += editsInCell) {
              const first = nodes[column]! * 2 * size
              const second = first + size
              let substituting = 0
              let inserting = 0
              for (let outcome = 0; outcome < size; outcome++) {
                substituting += own[outcome]! * factors[first + outcome]!
                inserting += own[size + outcome]! * factors[second + outcome]!
              }
              const next = outcomes[tokenAt(target, column + 1)]!
              edits[at + substitute] = (own[next]! * factors[first + next]!) / substituting
              edits[at + remove] = (own[stop]! * factors[first + stop]!) / substituting
              edits[at + insert] = (own[size + next]! * factors[second + next]!) / inserting
              edits[at + end] = (own[size + stop]! * factors[second + stop]!) / inserting
            }
          }
        },
      }
    }
  }

  /** The loss is −Σ weight × posterior × log P(edit). Adds `scale` times its gradient to `gradient`, and returns it. */
  async differentiate(
    derived: readonly Derivation[],
    scale: number,
    gradient: NetworkWeights,
  ): Promise<number> {
    const sources = await this.readSources(derived.map(({ protoform }) => protoform))
    const written = await this.readWritten(derived.map(({ reflex }) => reflex))
    const { size, outcomes } = this.daughter
    const { row: own } = this
    const { factors } = written
    const [ofRightward, ofLeftward, ofWritten] = [sources.rightward, sources.leftward, written].map(
      (side) => new Float32Array(side.factors.length),
    ) as [Float32Array, Float32Array, Float32Array]
    const ofRow = new Float32Array(2 * size)
    let loss = 0

    /** The gradient of one head's logits in one cell, which wrote `next` or stopped with these probabilities. */
    const learn = (start: number, head: number, next: number, wrote: number, stopped: number): void => {
      if (wrote + stopped < negligible) return
      let total = 0
      for (let at = head; at < head + size; at++) total += own[at]! * factors[start + at]!
      const share = (scale * (wrote + stopped)) / total
      for (let at = head; at < head + size; at++) {
        const expected = share * own[at]! * factors[start + at]!
        ofRow[at]! += expected
        ofWritten[start + at]! += expected
      }
      const observe = (at: number, count: number): void => {
        ofRow[at]! -= scale * count
        ofWritten[start + at]! -= scale * count
        loss -= count * Math.log((own[at]! * factors[start + at]!) / total)
      }
      observe(head + next, wrote)
      observe(head + stop, stopped)
    }

    derived.forEach(({ protoform, reflex, weight, posteriors }, index) => {
      for (let row = 0, at = 0; row <= protoform.length; row++) {
        const [rightward, leftward] = this.enterRow(sources, index, row)
        ofRow.fill(0)
        for (let column = 0; column <= reflex.length; column++, at += editsInCell) {
          const start = written.contexts[index]![column]! * 2 * size
          const next = outcomes[tokenAt(reflex, column + 1)]!
          learn(start, 0, next, weight * posteriors[at + substitute]!, weight * posteriors[at + remove]!)
          learn(start, size, next, weight * posteriors[at + insert]!, weight * posteriors[at + end]!)
        }
        addInto(ofRightward, rightward, ofRow, 0, 2 * size)
        addInto(ofLeftward, leftward, ofRow, 0, 2 * size)
      }
    })
    await sources.rightward.backpropagate(ofRightward, gradient.rightward)
    await sources.leftward.backpropagate(ofLeftward, gradient.leftward)
    await written.backpropagate(ofWritten, gradient.written)
    return loss
  }

  /** Sets `row`, and answers with where its two factors begin. */
  private enterRow({ rightward, leftward }: Sources, protoform: number, row: number): [number, number] {
    const { row: own } = this
    const mirrored = leftward.contexts[protoform]!
    const first = rightward.contexts[protoform]![row]! * own.length
    const second = mirrored[mirrored.length - 1 - row]! * own.length
    const [left, right] = [rightward.factors, leftward.factors]
    for (let at = 0; at < own.length; at++) own[at] = left[first + at]! * right[second + at]!
    return [first, second]
  }

  private async readSources(protoforms: readonly Code[]): Promise<Sources> {
    const forwards = protoforms.map((word) => edge + word)
    const backwards = protoforms.map((word) => edge + word.split('').reverse().join('') + edge)
    return {
      rightward: await this.readSide('rightward', 0.5, forwards),
      leftward: await this.readSide('leftward', 0.5, backwards),
    }
  }

  private readWritten(reflexes: readonly Code[]): Promise<Side> {
    const bounded = reflexes.map((word) => edge + word)
    return this.readSide('written', 1, bounded)
  }

  private async readSide(side: keyof NetworkWeights, share: number, words: readonly Code[]): Promise<Side> {
    const trie = trieOf(words, this.radius)
    return { ...(await this.reader.read(this.weights[side], share, trie)), contexts: trie.contexts }
  }
}
