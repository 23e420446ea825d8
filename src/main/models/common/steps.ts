import { UserError } from '../../../core/errors.ts'
import { Random } from '../../../core/math/random.ts'

/** A random stream for each epoch or step, so that a training can resume before any of them. */
export function streamOf(seed: number, index: number): Random {
  return new Random(new Random(seed ^ Math.imul(index + 1, 0x9e3779b1)).int(2 ** 32))
}

/** Throws a `UserError` if a training has diverged. */
export function requireFinite(loss: number, weights?: Float32Array): void {
  if (Number.isFinite(loss) && (!weights || weights.every(Number.isFinite))) return
  throw new UserError('Training broke down, because its numbers grew too large. Lower the learning rate.')
}
