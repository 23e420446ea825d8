import type { Dropout } from '../../graph/dropout.ts'
import { gruLayer, type GruWeights } from '../../graph/gru.ts'
import {
  add,
  concat,
  expand,
  matmul,
  reshape,
  reverseSteps,
  slice,
  transpose,
} from '../../graph/operations.ts'
import { Parameters } from '../../graph/parameters.ts'
import { constant, type Dimension, type Tensor } from '../../graph/tensor.ts'

export interface Linear {
  matrix: Tensor
  bias?: Tensor
}

/**
 * Declares layers. Matrices start as Glorot & Bengio (2010) propose or, like all biases,
 * uniform within one over the root of the width that they read.
 */
export class Layers {
  readonly parameters = new Parameters()
  private readonly glorot: boolean

  constructor(start: 'glorot' | 'plain') {
    this.glorot = start === 'glorot'
  }

  table(rows: number, width: number): Tensor {
    return this.parameters.declare([rows, width], this.glorot ? Math.sqrt(2 / (rows + width)) : 1)
  }

  matrix(from: number, to: number): Tensor {
    return this.weights([from, to], from)
  }

  linear(from: number, to: number): Required<Linear> {
    return { matrix: this.matrix(from, to), bias: this.weights([to], from) }
  }

  /** Several linear layers of one size, as tables with a row for each. */
  linears(count: number, from: number, to: number): Required<Linear> {
    return {
      matrix: this.parameters.declare([count, from * to], this.deviation([from, to], from)),
      bias: this.parameters.declare([count, to], this.deviation([to], from)),
    }
  }

  gru(from: number, width: number): GruWeights {
    return {
      incoming: this.weights([3 * width, from], width),
      recurrent: this.weights([3 * width, width], width),
      incomingBias: this.weights([3 * width], width),
      recurrentBias: this.weights([3 * width], width),
    }
  }

  /** For each layer, a GRU for each direction. */
  encoder(from: number, width: number, layers: number, directions: number): GruWeights[][] {
    return Array.from({ length: layers }, (_, layer) =>
      Array.from({ length: directions }, () => this.gru(layer === 0 ? from : directions * width, width)),
    )
  }

  private weights(shape: readonly number[], read: number): Tensor {
    return this.parameters.declare(shape, this.deviation(shape, read))
  }

  private deviation([rows = 0, columns]: readonly number[], read: number): number {
    return this.glorot && columns ? Math.sqrt(2 / (rows + columns)) : (3 * read) ** -0.5
  }
}

export function project(rows: Tensor, { matrix, bias }: Linear): Tensor {
  const product = matmul(rows, matrix)
  return bias ? add(product, bias) : product
}

export function drop(places: Tensor, dropout: Dropout | undefined): Tensor {
  return dropout?.apply(places) ?? places
}

/** The factors that dropout would apply to a matrix with as many rows as `places`, for use inside a loop. */
export function dropoutFactors(places: Tensor, width: Dimension, dropout: Dropout): Tensor {
  return dropout.apply(expand(constant(1), [places.length(0), width]))
}

/** From steps × rows × width to a matrix with a row for each place. */
export function flat(sequence: Tensor): Tensor {
  return reshape(sequence, [-1, sequence.length(2)])
}

/** The reverse of `flat`, given any tensor that has a first axis of rows. */
export function bySteps(places: Tensor, rows: Tensor): Tensor {
  return reshape(places, [-1, rows.length(0), places.length(1)])
}

/** From a matrix of places to rows × steps × width. */
export function byRows(places: Tensor, rows: Tensor): Tensor {
  return transpose(bySteps(places, rows), [1, 0, 2])
}

/**
 * Reads a matrix of places with stacked GRUs. Gives the top layer's states, and each layer's final states, with
 * the directions side by side. Padding follows each row's `lengths` and affects neither.
 */
export function readSources(
  encoder: readonly GruWeights[][],
  places: Tensor,
  lengths: Tensor,
  betweenLayers?: Dropout,
): { top: Tensor; finals: Tensor[] } {
  const finals: Tensor[] = []
  let top = places
  for (const [layer, directions] of encoder.entries()) {
    const sequence = bySteps(layer === 0 ? top : drop(top, betweenLayers), lengths)
    const turned = (tensor: Tensor, direction: number): Tensor =>
      direction === 0 ? tensor : reverseSteps(tensor, lengths)
    const runs = directions.map((weights, direction) => gruLayer(weights, turned(sequence, direction)))
    finals.push(
      concat(
        runs.map((run) => lastOf(run, lengths)),
        1,
      ),
    )
    top = flat(concat(runs.map(turned), 2))
  }
  return { top, finals }
}

function lastOf(run: Tensor, lengths: Tensor): Tensor {
  return reshape(slice(reverseSteps(run, lengths), 0, 0, 1), run.shape.slice(1))
}
