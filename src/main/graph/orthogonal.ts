import { add, divide, matmul, multiply, sqrt, sum } from './operations.ts'
import type { Tensor } from './tensor.ts'

/** Each step maps a singular value s to a·s + b·s³ + c·s⁵. The first ones are steep, to lift small values quickly. */
export const iteration = [
  [4.0848, -6.8946, 2.927],
  [3.7418, -5.5913, 2.3037],
  [2.8769, -3.1427, 1.2046],
] as const

/**
 * Keeps the singular vectors of each matrix in a stack, and brings all but its least singular values near 1, by
 * Newton-Schulz iteration (Jordan et al. 2024; coefficients by You 2025).
 */
export function orthogonalize(stack: Tensor): Tensor {
  const norms = sqrt(sum(multiply(stack, stack), [1, 2]))
  return iteration.reduce(
    (matrices, [a, b, c]) => {
      const gram = matmul(matrices, matrices, { transposeRight: true })
      const factor = add(multiply(gram, b), multiply(matmul(gram, gram), c))
      return add(multiply(matrices, a), matmul(factor, matrices))
    },
    divide(stack, add(norms, 1e-12)),
  )
}
