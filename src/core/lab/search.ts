import { mean } from '../math/numbers.ts'
import { Random } from '../math/random.ts'
import type { CurvePoint, Knob, Options } from '../training/settings.ts'
import { deviation } from './distributions.ts'
import { expectedImprovement, fitProcess, type Point } from './gaussian-process.ts'

export interface Trial {
  options: Options
  /** On dev sets; higher is better. A trial that failed has a score that is not finite. */
  score: number
}

/** So many trials are drawn at random before the history guides the search. */
const randomTrials = 5

const randomCandidates = 400
const nearbyCandidates = 400

/** A knob's search range, laid over the numbers from 0 to 1. */
interface Axis {
  name: string
  valueAt(place: number): number | boolean
  placeOf(value: number | boolean): number
}

/** The knobs that a search turns: every switch, and every number with a search range. */
export function searchable(knobs: readonly Knob[]): Knob[] {
  return knobs.filter((knob) => knob.kind === 'switch' || knob.search)
}

/**
 * The options to try next, one for each searchable knob: those of the greatest expected improvement under a Gaussian
 * process (Snoek, Larochelle & Adams 2012). The same arguments give the same answer, so a search can be resumed from
 * its history. It repeats a trial only when it finds nothing untried. Trials that lack one of the knobs teach nothing.
 */
export function suggest(knobs: readonly Knob[], trials: readonly Trial[], seed: number): Options {
  const axes = knobs.flatMap((knob) => axisOf(knob) ?? [])
  const random = new Random(new Random(seed).int(2 ** 32) + Math.imul(trials.length, 0x9e3779b1))
  const optionsAt = (point: Point): Options =>
    Object.fromEntries(axes.map(({ name, valueAt }, axis) => [name, valueAt(point[axis]!)]))
  const pointOf = (options: Options): Point => axes.map(({ name, placeOf }) => placeOf(options[name]!))
  const keyOf = (options: Options): string => axes.map(({ name }) => options[name]).join()

  const history = trials.filter(({ options }) => axes.every(({ name }) => name in options))
  const tried = new Set(history.map(({ options }) => keyOf(options)))
  const untried = (options: Options): boolean => !tried.has(keyOf(options))
  const drawn = Array.from({ length: randomCandidates }, () => optionsAt(axes.map(() => random.next())))
  const values = history.length < randomTrials ? null : standardised(history.map(({ score }) => score))
  if (!values) return drawn.find(untried) ?? drawn[0]!

  const points = history.map(({ options }) => pointOf(options))
  const leader = points[values.indexOf(Math.max(...values))]!
  const nearby = Array.from({ length: nearbyCandidates }, () => {
    const reach = random.next() ** 2
    return optionsAt(leader.map((place) => place + reach * (random.next() - random.next())))
  })
  const beliefAt = fitProcess(points, values)
  const best = Math.max(...points.map((point) => beliefAt(point).mean))
  const candidates = [...drawn, ...nearby].filter(untried)
  const gains = candidates.map((options) => expectedImprovement(beliefAt(pointOf(options)), best))
  return candidates[gains.indexOf(Math.max(...gains))] ?? drawn[0]!
}

/** Scores with mean 0 and variance 1, a failure counting as the worst; null if they do not differ. */
function standardised(scores: readonly number[]): number[] | null {
  const finite = scores.filter(Number.isFinite)
  if (finite.length === 0) return null
  const filled = scores.map((score) => (Number.isFinite(score) ? score : Math.min(...finite)))
  const [centre, spread] = [mean(filled), deviation(filled)]
  return spread ? filled.map((score) => (score - centre) / spread) : null
}

function axisOf(knob: Knob): Axis | null {
  const { name } = knob
  if (knob.kind === 'switch') {
    return { name, valueAt: (place) => place >= 0.5, placeOf: (value) => (value ? 0.75 : 0.25) }
  }
  if (!knob.search) return null
  const { least, most, logarithmic, step = knob.kind === 'integer' ? 1 : 0 } = knob.search
  const [scale, unscale] = logarithmic && least > 0 ? [Math.log, Math.exp] : [Number, Number]
  // Half a step of margin gives the first and last values as much room as the others.
  const margin = logarithmic ? 0 : step / 2
  const last = step ? least + Math.floor((most - least) / step + 1e-9) * step : most
  const [start, span] = [scale(least - margin), scale(last + margin) - scale(least - margin)]
  const within = (value: number): number => Math.min(last, Math.max(least, value))
  return {
    name,
    valueAt(place) {
      const value = unscale(start + place * span)
      const rounded = step ? least + Math.round((value - least) / step) * step : Number(value.toPrecision(3))
      return Number(within(rounded).toPrecision(12))
    },
    placeOf: (value) => (span === 0 ? 0 : (scale(within(Number(value))) - start) / span),
  }
}

/**
 * Whether a trial has stopped learning: its loss is no longer a number, or none of its last `patience` measurements
 * on the dev sets set a record in loss or accuracy. The patience of Lu, Wang & Mortensen (2024) is 7.
 */
export function shouldStopTrial(curve: readonly CurvePoint[], patience = 7): boolean {
  if (curve.length > 0 && !Number.isFinite(curve.at(-1)!.loss)) return true
  const measured = curve.filter(
    ({ devLoss, devAccuracy }) => devLoss !== undefined || devAccuracy !== undefined,
  )
  const losses = measured.map(({ devLoss }) => -(devLoss ?? NaN))
  const accuracies = measured.map(({ devAccuracy }) => devAccuracy ?? NaN)
  return Math.min(sinceRecord(losses), sinceRecord(accuracies)) >= patience
}

/** Whether the budget of trials is spent, or the last `patience` guided trials have all failed to beat the best. */
export function shouldStopSearch(trials: readonly Trial[], budget: number, patience = 10): boolean {
  const fruitless = Math.min(sinceRecord(trials.map(({ score }) => score)), trials.length - randomTrials)
  return trials.length >= budget || fruitless >= patience
}

/** How many values follow the first of the highest. Those that are not finite set no record. */
function sinceRecord(values: readonly number[]): number {
  return (
    values.length - 1 - values.indexOf(Math.max(Number.MIN_SAFE_INTEGER, ...values.filter(Number.isFinite)))
  )
}
