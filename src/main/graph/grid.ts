import { add, cast, fixed, gather, lengths, multiply, range, reshape } from './operations.ts'
import type { Feeds } from './session.ts'
import { constant, input, withDerivative, type Tensor } from './tensor.ts'

/**
 * Padding for attention alone (Zeng et al. 2022). Activations are matrices with a row for each real place, and a grid
 * says where each place lies in the padded rows that attention works on. One pass both pads and splits the heads.
 *
 * Its two moves are each other's derivative, provided that no gradient reaches the padding. So the padding must
 * repeat a spare place, which has a cell of its own, is hidden from all other places, and has no part in the loss.
 */
export class Grid {
  private readonly places: Tensor
  private readonly rows: Tensor
  private readonly columns: Tensor
  private readonly byHeads = new Map<number, Record<'cells' | 'places', Tensor>>()

  /** It is fed by `gridFeeds`, under the same name. */
  constructor(name: string) {
    this.places = input(`${name}Grid`, [null, 1, null], 'int32')
    this.rows = input(`${name}Rows`, [null, 1], 'int32')
    this.columns = input(`${name}Columns`, [null, 1], 'int32')
  }

  /** From places × width to rows × heads × columns × head width. */
  spread(matrix: Tensor, heads: number): Tensor {
    const size = fixed(matrix.length(1)) / heads
    const pieces = gather(reshape(matrix, [-1, size]), this.indices(heads).cells)
    const spread = reshape(pieces, [this.places.length(0), heads, this.places.length(2), size])
    return withDerivative(spread, [matrix], (gradient) => [this.collect(gradient)])
  }

  /** The way back. */
  collect(spread: Tensor): Tensor {
    const [heads, size] = [fixed(spread.length(1)), fixed(spread.length(3))]
    const pieces = gather(reshape(spread, [-1, size]), this.indices(heads).places)
    const matrix = reshape(pieces, [-1, heads * size])
    return withDerivative(matrix, [spread], (gradient) => [this.spread(gradient, heads)])
  }

  /** For each head of each cell, and of each place, where it lies on the other side. */
  private indices(heads: number): Record<'cells' | 'places', Tensor> {
    const [count, each] = [constant(Int32Array.of(heads)), range(heads)]
    const width = cast(lengths([this.places.length(2)]), 'int32')
    const found = this.byHeads.get(heads) ?? {
      cells: reshape(add(multiply(this.places, count), reshape(each, [heads, 1])), [-1]),
      places: reshape(add(multiply(add(multiply(this.rows, count), each), width), this.columns), [-1]),
    }
    this.byHeads.set(heads, found)
    return found
  }
}

/** The grid whose rows begin with the given places, of which there are `count`. The last is the padding. */
export function gridFeeds(
  name: string,
  layout: readonly (readonly number[])[],
  width: number,
  count: number,
): Feeds {
  const cells = new Int32Array(layout.length * width).fill(count - 1)
  const [rows, columns] = [new Int32Array(count), new Int32Array(count)]
  layout.forEach((places, row) => {
    cells.set(places, row * width)
    places.forEach((place, column) => {
      rows[place] = row
      columns[place] = column
    })
  })
  return {
    [`${name}Grid`]: { data: cells, shape: [layout.length, 1, width] },
    [`${name}Rows`]: { data: rows, shape: [count, 1] },
    [`${name}Columns`]: { data: columns, shape: [count, 1] },
  }
}
