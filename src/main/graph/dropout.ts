import type { Random } from '../../core/math/random.ts'
import { add, fixed, gather, multiply, range, remainder, slice } from './operations.ts'
import type { Feeds } from './session.ts'
import { constant, input, type Tensor } from './tensor.ts'

/** A prime, so that every stride visits every mask. */
const poolSize = 1021

/**
 * Dropout (Srivastava et al. 2014) that follows from a seed on every device. Each row takes its mask from a
 * prepared pool, walked from a random start with a random stride, which is far cheaper than drawing every element.
 */
export class Dropout {
  private readonly rate: number
  private readonly random: Random
  private readonly pools = new Map<string, Tensor>()
  private readonly draws: string[] = []

  constructor(rate: number, random: Random) {
    this.rate = rate
    this.random = random
  }

  /**
   * Zeroes a share of a matrix's elements and scales up the rest, so that the mean is kept. A matrix whose width
   * differs between runs must say how wide it gets.
   */
  apply(matrix: Tensor, { rate = this.rate, widest = fixed(matrix.length(1)) } = {}): Tensor {
    const walk = add(multiply(range(matrix.length(0)), this.draw()), this.draw())
    const rows = remainder(walk, constant(Int32Array.of(poolSize)))
    const pool = this.pool(widest, rate)
    const masks = matrix.length(1) === widest ? pool : slice(pool, 1, 0, matrix.length(1))
    return multiply(matrix, gather(masks, rows))
  }

  /** The random numbers for one run. */
  feeds(random = this.random): Feeds {
    return Object.fromEntries(
      this.draws.map((name) => [name, { data: Int32Array.of(1 + random.int(poolSize - 1)), shape: [] }]),
    )
  }

  private draw(): Tensor {
    const name = `dropout${this.draws.length}`
    this.draws.push(name)
    return input(name, [], 'int32')
  }

  private pool(width: number, rate: number): Tensor {
    const mask = (): number => (this.random.next() < rate ? 0 : 1 / (1 - rate))
    const key = `${width} ${rate}`
    const pool =
      this.pools.get(key) ??
      constant(Float32Array.from({ length: poolSize * width }, mask), [poolSize, width])
    this.pools.set(key, pool)
    return pool
  }
}
