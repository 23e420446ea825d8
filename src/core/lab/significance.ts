import { mean, sum } from '../math/numbers.ts'
import { Random } from '../math/random.ts'
import { fairCoinAtMost, normalBelow, normalQuantile, ranks, varies } from './distributions.ts'

/** The significance level of every test, and one less the confidence of every interval. */
export const level = 0.01

/** With this many runs on each side, the rank-sum test can reach the level. */
export const enoughRuns = 5

export type Significance = 'better' | 'worse' | 'unclear'

/** How one system's runs compare with another's on one metric. */
export interface RunsTest {
  verdict: Significance
  /** One-sided, in the direction in which the ranks lean. */
  pValue: number
  /** Of the difference in means, the first system's less the second's. */
  interval: [number, number]
}

/** How two single runs compare on the same sets. */
export interface PairedTest {
  verdict: Significance
  /** The sets on which only the first was right. */
  wins: number
  /** The sets on which only the second was right. */
  losses: number
  /** Two-sided. */
  pValue: number
}

/**
 * The rank-sum test (Wilcoxon 1945) as SciPy's `ranksums` has it: a normal approximation without corrections.
 * The statistic is positive where `left` tends to be greater, and the p-value is one-sided in its direction.
 */
export function rankSum(
  left: readonly number[],
  right: readonly number[],
): { statistic: number; pValue: number } {
  const places = left.length + right.length + 1
  const total = sum(ranks([...left, ...right]).slice(0, left.length))
  const statistic =
    (total - (left.length * places) / 2) / Math.sqrt((left.length * right.length * places) / 12)
  return { statistic, pValue: normalBelow(-Math.abs(statistic)) }
}

/** Whether the rank-sum test would reach the level if every run of one side beat every run of the other. */
export function canTell(leftRuns: number, rightRuns: number): boolean {
  return normalBelow(-Math.sqrt((3 * leftRuns * rightRuns) / (leftRuns + rightRuns + 1))) < level
}

/**
 * The 99% interval of the mean of `left` less that of `right`, by the bias-corrected and accelerated bootstrap
 * (Efron & Tibshirani 1993, chapter 14), which is SciPy's default. The two sides are resampled separately.
 */
export function bootstrapInterval(
  left: readonly number[],
  right: readonly number[],
  seed = 0,
  resamples = 9999,
): [number, number] {
  const observed = mean(left) - mean(right)
  if (!varies(left) && !varies(right)) return [observed, observed]
  const random = new Random(seed)
  const resampledMean = (sample: readonly number[]): number => {
    let total = 0
    for (let draw = 0; draw < sample.length; draw++) total += sample[random.int(sample.length)]!
    return total / sample.length
  }
  const differences = Float64Array.from(
    { length: resamples },
    () => resampledMean(left) - resampledMean(right),
  ).sort()

  const below = differences.reduce((count, value) => count + (Math.sign(observed - value) + 1) / 2, 0)
  const bias = normalQuantile(below / resamples)
  // For a mean, the jackknife's influence of a value is its distance from the mean.
  const influences = [
    ...left.map((value) => (value - mean(left)) / left.length),
    ...right.map((value) => (mean(right) - value) / right.length),
  ]
  const moment = (power: number): number => sum(influences.map((influence) => influence ** power))
  const acceleration = moment(3) / (6 * moment(2) ** 1.5)

  const bound = (chance: number): number => {
    const shifted = bias + normalQuantile(chance)
    const place = normalBelow(bias + shifted / (1 - acceleration * shifted)) * (resamples - 1)
    const [lower, upper] = [differences[Math.floor(place)]!, differences[Math.ceil(place)]!]
    return lower + (upper - lower) * (place % 1)
  }
  return [bound(level / 2), bound(1 - level / 2)]
}

/** The rule of Lu, Wang & Mortensen (2024): a difference counts only if both the ranks and the interval show it. */
export function testRuns(
  left: readonly number[],
  right: readonly number[],
  higherIsBetter: boolean,
): RunsTest {
  const { statistic, pValue } = rankSum(left, right)
  const interval = bootstrapInterval(left, right)
  const higher = statistic > 0
  const shown = pValue < level && (higher ? interval[0] > 0 : interval[1] < 0)
  return { verdict: shown ? (higher === higherIsBetter ? 'better' : 'worse') : 'unclear', pValue, interval }
}

/** The exact test of McNemar (1947), on the numbers of sets where only one of two runs was right. */
export function testPaired(wins: number, losses: number): PairedTest {
  const pValue = Math.min(1, 2 * fairCoinAtMost(Math.min(wins, losses), wins + losses))
  return { verdict: pValue < level ? (wins > losses ? 'better' : 'worse') : 'unclear', wins, losses, pValue }
}
