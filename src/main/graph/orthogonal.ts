import { add, divide, fixed, matmul, multiply, norm, reshape } from './operations.ts'
import { constant, type Tensor } from './tensor.ts'

/** Each step maps a singular value s to a·s + b·s³ + c·s⁵. The first ones are steep, to lift small values quickly. */
export const iteration = [
  [4.0848, -6.8946, 2.927],
  [3.7418, -5.5913, 2.3037],
  [2.8769, -3.1427, 1.2046],
] as const

/**
 * Keeps the singular vectors of each matrix in a stack, and brings all but its least singular values near 1, by
 * Newton-Schulz iteration (Jordan et al. 2024; coefficients by You 2025).
 *
 * With the square completed, a step is c·((XXᵀ + hI)² + dI)·X. The matrices are kept at a scale that absorbs each c,
 * so that beside its products a step only adds to two diagonals.
 */
export function orthogonalize(stack: Tensor): Tensor {
  const width = fixed(stack.length(1))
  const diagonal = (value: number): Tensor =>
    constant(
      Float32Array.from({ length: width ** 2 }, (_, at) => (at % (width + 1) === 0 ? value : 0)),
      [width, width],
    )
  let scale = iteration.reduceRight((after, [, , c]) => (after / c) ** (1 / 5), 1)
  const norms = reshape(norm(reshape(stack, [-1, width ** 2]), [1]), [stack.length(0), 1, 1])
  let matrices = multiply(stack, divide(1 / scale, add(norms, 1e-12)))
  for (const [a, b, c] of iteration) {
    const h = b / (2 * c)
    const shifted = add(matmul(matrices, matrices, { transposeRight: true }), diagonal(h / scale ** 2))
    matrices = matmul(add(matmul(shifted, shifted), diagonal((a / c - h ** 2) / scale ** 4)), matrices)
    scale = c * scale ** 5
  }
  return matrices
}
