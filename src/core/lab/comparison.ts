import { UserError } from '../errors.ts'
import { mean } from '../math/numbers.ts'
import type { FeatureTable } from '../phonology/features.ts'
import { measure, type Scores } from '../training/metrics.ts'
import { correlation, deviation, varies } from './distributions.ts'
import { mismatch, type Mismatch, type Series, seriesOf } from './groups.ts'
import { beamOf, type Guess, isRight, reconstructionOf, reflexGuessesOf, wasReranked } from './guesses.ts'
import type { Leniency } from './leniency.ts'
import type { Run, SetResult } from './results.ts'
import { canTell, type PairedTest, type RunsTest, testPaired, testRuns } from './significance.ts'

export type Metric = Exclude<keyof Scores, 'count'>

/** Those of every section. Only reconstruction has more than one candidate, and so coverage. */
export const commonMetrics: readonly Metric[] = ['acc', 'ted', 'ter', 'fer', 'bcfs']
/** Those of Dinu et al. (2024): Cov1, Cov5 and Cov10, each with its edit distance, plain and normalised. */
export const coverageMetrics: readonly Metric[] = [
  'acc',
  'ted',
  'ned',
  'cov5',
  'ted5',
  'ned5',
  'cov10',
  'ted10',
  'ned10',
]
export const mainMetrics: readonly Metric[] = [...commonMetrics, 'cov5', 'cov10']
export const allMetrics: readonly Metric[] = [...new Set([...mainMetrics, ...coverageMetrics])]

/** The shares of sets with the protoform among so many candidates. */
const tops: Partial<Record<Metric, number>> = { acc: 1, cov5: 5, cov10: 10 }
export const revisedMetrics: readonly Metric[] = allMetrics.filter((metric) => metric in tops)

export function higherIsBetter(metric: Metric): boolean {
  return metric in tops || metric === 'bcfs'
}

export interface Cell {
  metric: Metric
  mean: number
  /** The sample standard deviation over runs; null for a single run. */
  deviation: number | null
  test: RunsTest | null
  /** The mean with acceptable errors counted as right. Null for other metrics, and while none is declared. */
  revised: number | null
}

/** Why a row's cells have no tests. With `no-spread`, neither side's scores depend on the seed. */
export type Untested =
  Mismatch | 'baseline' | 'no-baseline' | 'baseline-absent' | 'too-few-runs' | 'no-spread'

export interface Row {
  group: string
  dataHash: string
  split: string
  /** An ablation has the row above it without reranking, and is tested against that row, not the baseline. */
  ablation: boolean
  /** The number of seeds. All folds of a seed make one run. */
  runs: number
  /** The number of forms that each run was scored on. */
  count: number
  cells: Cell[]
  untested: Untested | null
  /** Where the runs cannot tell, the first run of each side is tested set by set on accuracy. */
  paired: PairedTest | null
}

export interface Section {
  task: 'reconstruction' | 'reflexes'
  /** The one language whose reflexes are scored, if it is only one. */
  language: string | null
  rows: Row[]
}

/** How a group's reflex prediction and its reranked reconstruction go together over its runs (Table 4). */
export interface Correlation extends Pick<Row, 'group' | 'dataHash' | 'split' | 'runs'> {
  /** Pearson's coefficient for each of the common metrics; null where a score does not vary. */
  coefficients: (number | null)[]
}

export interface Comparison {
  baseline: string | null
  /** Reconstruction, then all reflexes, then each language's. None is empty. */
  sections: Section[]
  /** For the groups that rerank and have at least three runs. */
  correlations: Correlation[]
  /** Sentences on what was left out. */
  notes: string[]
}

/** A series' scores on one task. */
interface Sample {
  series: Series
  scores: Scores[]
  revised: Partial<Scores>[]
  firstRun: Guess[]
}

/**
 * Sums up runs by group, and tests each group against the group named `baseline`. A group that was run on several
 * data sets or splits has a row for each, and only rows that scored the same sets are tested.
 */
export function compare(
  runs: readonly Run[],
  features: FeatureTable,
  baseline?: string | null,
  leniency?: Leniency,
): Comparison {
  const all = seriesOf(runs)
  if (baseline && !all.some(({ group }) => group === baseline)) {
    throw new UserError(`There is no finished run of “${baseline}” to compare with.`)
  }
  function samplesOf(
    among: Series[],
    guessesOf: (set: SetResult) => Guess | Guess[],
    lenient?: Leniency,
  ): Sample[] {
    const samples: Sample[] = []
    for (const series of among) {
      const scores: Scores[] = []
      const revised: Partial<Scores>[] = []
      for (const sets of series.seeds) {
        const guesses = sets.flatMap(guessesOf)
        scores.push(measure(guesses, features))
        if (lenient && !lenient.isEmpty) revised.push(revise(guesses, lenient))
      }
      samples.push({ series, scores, revised, firstRun: series.seeds[0]!.flatMap(guessesOf) })
    }
    return samples.filter(({ scores }) => scores.every(({ count }) => count > 0))
  }
  const reflexSection = (language: string | null, samples: Sample[]): Section => ({
    task: 'reflexes',
    language,
    rows: samples.map((sample) => rowOf(sample, referenceFor(sample, samples, baseline), commonMetrics)),
  })

  const reranked = all.filter(({ seeds }) => seeds.some((sets) => sets.some(wasReranked)))
  const reconstructions = samplesOf(all, reconstructionOf, leniency)
  const beams = samplesOf(reranked, beamOf, leniency)
  const reflexes = samplesOf(all, reflexGuessesOf)
  const rows = reconstructions.flatMap((sample) => [
    rowOf(sample, referenceFor(sample, reconstructions, baseline), allMetrics),
    ...beams
      .filter(({ series }) => series === sample.series)
      .map((beam) => ({ ...rowOf(beam, sample, allMetrics), ablation: true })),
  ])
  const sections: Section[] = [
    { task: 'reconstruction', language: null, rows },
    reflexSection(null, reflexes),
  ]
  const languages = new Map(runs.flatMap((run) => run.languages.map(({ id, name }) => [id, name] as const)))
  for (const [id, name] of languages) {
    const samples = samplesOf(all, (set) => reflexGuessesOf(set).filter(({ language }) => language === id))
    sections.push(reflexSection(name, samples))
  }
  return {
    baseline: baseline || null,
    sections: sections.filter(({ rows }) => rows.length > 0),
    correlations: reconstructions
      .filter(({ series }) => reranked.includes(series))
      .flatMap((sample) => correlate(sample, reflexes) ?? []),
    notes: all
      .filter(({ leftOut }) => leftOut > 0)
      .map(
        ({ group, leftOut }) =>
          `${group}: ${leftOut === 1 ? '1 seed is' : `${leftOut} seeds are`} left out for not having scored the same sets as the others.`,
      ),
  }
}

function revise(guesses: readonly Guess[], leniency: Leniency): Partial<Scores> {
  const share = (top: number): number => mean(guesses.map((guess) => Number(leniency.covers(guess, top))))
  return Object.fromEntries(Object.entries(tops).map(([metric, top]) => [metric, share(top)]))
}

function referenceFor(sample: Sample, among: Sample[], baseline?: string | null): Sample | Untested {
  if (!baseline) return 'no-baseline'
  if (sample.series.group === baseline) return 'baseline'
  const references = among.filter(({ series }) => series.group === baseline)
  const mismatches = references.map(({ series }) => mismatch(sample.series, series))
  const nearest = (['other-sets', 'other-split', 'other-data'] as const).find((kind) =>
    mismatches.includes(kind),
  )
  return references[mismatches.indexOf(null)] ?? nearest ?? 'baseline-absent'
}

function valuesOf({ scores }: Sample, metric: Metric): number[] {
  return scores.map((run) => run[metric])
}

function rowOf(sample: Sample, reference: Sample | Untested, metrics: readonly Metric[]): Row {
  const { group, dataHash, split } = sample.series
  const other = typeof reference === 'string' ? null : reference
  const untested = typeof reference === 'string' ? reference : whyRunsCannotTell(sample, reference)
  const cells = metrics.map((metric) => {
    const values = valuesOf(sample, metric)
    const test = other && !untested ? testRuns(values, valuesOf(other, metric), higherIsBetter(metric)) : null
    const lenient = sample.revised.flatMap((run) => run[metric] ?? [])
    const revised = lenient.length > 0 ? mean(lenient) : null
    return { metric, mean: mean(values), deviation: deviation(values), test, revised }
  })
  return {
    ...{ group, dataHash, split, ablation: false, runs: sample.scores.length, count: sample.firstRun.length },
    ...{ cells, untested, paired: other && untested ? pairSets(sample.firstRun, other.firstRun) : null },
  }
}

/** A row's cells for some metrics, in their order. A row of reflexes lacks some. */
export function cellsOf({ cells }: Row, metrics: readonly Metric[]): (Cell | undefined)[] {
  return metrics.map((metric) => cells.find((cell) => cell.metric === metric))
}

function whyRunsCannotTell(left: Sample, right: Sample): Untested | null {
  if (!canTell(left.scores.length, right.scores.length)) return 'too-few-runs'
  const spread = [left, right].some((side) => commonMetrics.some((metric) => varies(valuesOf(side, metric))))
  return spread ? null : 'no-spread'
}

/** A set counts once, for the side with more of its forms right: its reflexes do not succeed independently. */
function pairSets(left: readonly Guess[], right: readonly Guess[]): PairedTest {
  const leads = new Map<number, number>()
  for (const { set } of left.filter(isRight)) leads.set(set, (leads.get(set) ?? 0) + 1)
  for (const { set } of right.filter(isRight)) leads.set(set, (leads.get(set) ?? 0) - 1)
  const all = [...leads.values()]
  return testPaired(all.filter((lead) => lead > 0).length, all.filter((lead) => lead < 0).length)
}

function correlate(reconstruction: Sample, reflexes: readonly Sample[]): Correlation | null {
  const { series, scores } = reconstruction
  const prediction = reflexes.find((sample) => sample.series === series)
  if (!prediction || scores.length < 3) return null
  const coefficients = commonMetrics.map((metric) =>
    correlation(valuesOf(prediction, metric), valuesOf(reconstruction, metric)),
  )
  const { group, dataHash, split } = series
  return { group, dataHash, split, runs: scores.length, coefficients }
}
