import type { Dropout } from '../../graph/dropout.ts'
import type { Parameters } from '../../graph/parameters.ts'
import type { Tensor } from '../../graph/tensor.ts'

/** What an encoder hands to its decoder. */
export interface Encoding {
  /** What attention looks at, with a first axis of sources. */
  memory: Tensor[]
  /** The decoder's states, each a matrix of rows × width. */
  states: Tensor[]
  /** An addition to the loss. */
  penalty?: Tensor
}

export interface Mode {
  dropout?: Dropout
  /** Whether each source has a run of rows in the decoder, and not just one. */
  branching: boolean
}

export interface Decoding {
  /** For each target place, the log-probabilities of the token that follows. */
  next: Tensor
  /** Each of the states after every step: steps × rows × width. */
  states: Tensor[]
}

/** A recurrent encoder-decoder, whose inputs are those of `layout.ts`. */
export interface EncoderDecoder {
  readonly parameters: Parameters
  /** What its cross-entropy is the mean for. */
  readonly lossFor: 'token' | 'word'
  /** How many standard normal numbers it takes in training for each row, as the feed `noise`. */
  readonly noiseWidth: number
  /** With `dropout` it is in training. */
  encode(dropout?: Dropout): Encoding
  decode(encoding: Encoding, mode: Mode): Decoding
}
