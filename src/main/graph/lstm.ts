/** Long short-term memory (Hochreiter & Schmidhuber 1997), with the forget gate of Gers, Schmidhuber & Cummins (2000). */
import { add, fixed, matmul, multiply, sigmoid, slice, tanh } from './operations.ts'
import type { Tensor } from './tensor.ts'

/** Two matrices with a row for each sequence. */
export type LstmState = Record<'hidden' | 'cell', Tensor>

/**
 * The next state of each row. `received` is what the gates get from the input, with their bias. It and `recurrent`
 * have a block of columns for each of the input, forget and output gates, and then one for the candidate cell.
 */
export function lstmStep(recurrent: Tensor, received: Tensor, before: LstmState): LstmState {
  const width = fixed(recurrent.length(0))
  const gates = add(received, matmul(before.hidden, recurrent))
  const block = (index: number): Tensor => slice(gates, 1, index * width, width)
  const cell = add(multiply(sigmoid(block(0)), tanh(block(3))), multiply(sigmoid(block(1)), before.cell))
  return { hidden: multiply(sigmoid(block(2)), tanh(cell)), cell }
}
