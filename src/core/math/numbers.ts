export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0)
}

export function mean(numbers: readonly number[]): number {
  return sum(numbers) / numbers.length
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value))
}

export function dot(left: ArrayLike<number>, right: ArrayLike<number>): number {
  let total = 0
  for (let at = 0; at < left.length; at++) total += left[at]! * right[at]!
  return total
}
