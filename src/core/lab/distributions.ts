import { mean, sum } from '../math/numbers.ts'

/** Whether the numbers differ at all. */
export function varies(numbers: readonly number[]): boolean {
  return numbers.some((number) => number !== numbers[0])
}

/** The sample standard deviation; null for fewer than two numbers. */
export function deviation(numbers: readonly number[]): number | null {
  if (numbers.length < 2) return null
  if (!varies(numbers)) return 0
  const centre = mean(numbers)
  return Math.sqrt(sum(numbers.map((number) => (number - centre) ** 2)) / (numbers.length - 1))
}

/** Pearson's correlation of paired numbers; null where either side is constant. */
export function correlation(left: readonly number[], right: readonly number[]): number | null {
  if (!varies(left) || !varies(right)) return null
  const [leftMean, rightMean] = [mean(left), mean(right)]
  const products = left.map((number, index) => (number - leftMean) * (right[index]! - rightMean))
  return sum(products) / (left.length - 1) / deviation(left)! / deviation(right)!
}

/** The place of each number in rising order, from 1. Equal numbers share the mean of their places. */
export function ranks(numbers: readonly number[]): number[] {
  const sorted = numbers.toSorted((left, right) => left - right)
  return numbers.map((number) => (sorted.indexOf(number) + sorted.lastIndexOf(number)) / 2 + 1)
}

export function normalDensity(value: number): number {
  return Math.exp(-(value ** 2) / 2) / Math.sqrt(2 * Math.PI)
}

/**
 * The chance that a standard normal variable is below `value`: a series near the middle and a continued fraction in
 * the tails (Abramowitz & Stegun 1964, 26.2.11 and 26.2.14).
 */
export function normalBelow(value: number): number {
  if (value > 0) return 1 - normalBelow(-value)
  if (value < -3) {
    let fraction = -value
    for (let depth = 60; depth > 0; depth--) fraction = -value + depth / fraction
    return normalDensity(value) / fraction
  }
  let total = 0
  for (let odd = 1, term = value; total + term !== total && odd < 200; term *= value ** 2 / (odd += 2)) {
    total += term
  }
  return 0.5 + normalDensity(value) * total
}

/** The inverse of `normalBelow`, by bisection. */
export function normalQuantile(chance: number): number {
  let [low, high] = [-40, 40]
  for (let step = 0; step < 60; step++) {
    const middle = (low + high) / 2
    if (normalBelow(middle) < chance) low = middle
    else high = middle
  }
  return (low + high) / 2
}

/** The chance of at most `heads` heads in `tosses` tosses of a fair coin. */
export function fairCoinAtMost(heads: number, tosses: number): number {
  let logChance = -tosses * Math.LN2
  let total = 0
  for (let count = 0; count <= heads; count++) {
    total += Math.exp(logChance)
    logChance += Math.log((tosses - count) / (count + 1))
  }
  return total
}
