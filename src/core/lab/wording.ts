import type { Preparation, SetFilter } from '../training/preparation.ts'
import type { Comparison, Correlation, Metric, Row, Section, Untested } from './comparison.ts'
import { enoughRuns, type Significance } from './significance.ts'

/** `short` is the name in the literature. Shares are shown as percentages. */
export const metricWording: Record<
  Metric,
  { short: string; label: string; meaning: string; share: boolean }
> = {
  acc: {
    short: 'ACC',
    label: 'Right',
    meaning: 'The share of first proposals that are exactly right.',
    share: true,
  },
  ted: {
    short: 'TED',
    label: 'Segments off',
    meaning: 'Wrong segments in a word, on average.',
    share: false,
  },
  ter: {
    short: 'TER',
    label: 'Segment errors',
    meaning: 'Wrong segments for each segment of the right forms.',
    share: false,
  },
  fer: {
    short: 'FER',
    label: 'Feature errors',
    meaning: 'Segment errors, each weighed by the features that differ.',
    share: false,
  },
  bcfs: {
    short: 'BCFS',
    label: 'Structure',
    meaning: 'Agreement in structure, which forgives systematic errors.',
    share: false,
  },
  cov5: {
    short: 'Cov5',
    label: 'Among first\u00A05',
    meaning: 'The share of protoforms among the first 5 proposals.',
    share: true,
  },
  cov10: {
    short: 'Cov10',
    label: 'Among first\u00A010',
    meaning: 'The share of protoforms among the first 10 proposals.',
    share: true,
  },
  ned: {
    short: 'NED',
    label: 'Share off',
    meaning: 'Wrong segments for each segment of the longer word, on average.',
    share: false,
  },
  ted5: {
    short: 'TED5',
    label: 'Segments off',
    meaning: 'Wrong segments in the nearest of the first 5 proposals.',
    share: false,
  },
  ned5: {
    short: 'NED5',
    label: 'Share off',
    meaning: 'The same, for each segment of the longer word.',
    share: false,
  },
  ted10: {
    short: 'TED10',
    label: 'Segments off',
    meaning: 'Wrong segments in the nearest of the first 10 proposals.',
    share: false,
  },
  ned10: {
    short: 'NED10',
    label: 'Share off',
    meaning: 'The same, for each segment of the longer word.',
    share: false,
  },
}

/** A value, deviation or difference of a metric, without a unit. */
export function figure(metric: Metric, value: number): string {
  return metricWording[metric].share ? (value * 100).toFixed(2) : value.toFixed(4)
}

export function pValueText(pValue: number): string {
  return pValue < 0.0001 ? 'p < 0.0001' : `p = ${pValue.toFixed(4)}`
}

export function sectionTitle({ task, language }: Section): string {
  if (task === 'reconstruction') return 'Reconstruction'
  return `Reflex prediction: ${language ?? 'all languages'}`
}

/** A row's group, with its split and its data where other rows differ in these. */
export function rowTitle(row: Row | Correlation, { sections }: Comparison): string {
  if ('ablation' in row && row.ablation) return 'without reranking'
  const rows = sections.flatMap((section) => section.rows)
  const details = [
    ...(rows.some(({ split }) => split !== row.split) ? [row.split] : []),
    ...(rows.some(({ dataHash }) => dataHash !== row.dataHash) ? [`data ${row.dataHash.slice(0, 8)}`] : []),
  ]
  return details.length > 0 ? `${row.group} (${details.join(', ')})` : row.group
}

export const verdictWording: Record<Significance, string> = {
  better: 'better',
  worse: 'worse',
  unclear: 'no clear difference',
}

const untestedWording: Record<Untested, string> = {
  baseline: '',
  'no-baseline': '',
  'baseline-absent': 'Not tested: the baseline has no such scores.',
  'other-data': 'Not tested: the baseline was run on other data.',
  'other-split': 'Not tested: the baseline was scored on another split.',
  'other-sets': 'Not tested: the baseline has scored other sets or folds.',
  'too-few-runs': `Too few runs to tell (${enoughRuns} a side are enough).`,
  'no-spread': 'Every seed scores the same, so the runs cannot tell.',
}

/** Why a row's cells have no tests, and what the paired test finds instead. Empty if there is nothing to say. */
export function remarkOn({ untested, paired, ablation }: Row): string {
  const reason = untested ? untestedWording[untested] : ''
  if (!paired) return reason
  const { wins, losses, verdict, pValue } = paired
  if (wins + losses === 0) return `${reason} Set by set, the first runs are equally accurate.`
  const other = ablation ? 'reranking' : 'the baseline'
  return `${reason} Set by set, the first run beats ${other} on ${wins} and loses on ${losses}: ${verdictWording[verdict]} (${pValueText(pValue)}).`
}

export const filterWording: Record<SetFilter, string> = {
  all: 'All sets',
  comparable: 'In two languages or more',
  full: 'In every daughter',
}

/** What to add to the name of the scored sets. Empty for the sets as they are, in the first transcription. */
export function preparationLabel({
  preparation,
  transcription,
}: {
  preparation?: Preparation
  transcription: { id: number; name: string }
}): string {
  const { sets = 'all', tuples } = preparation ?? {}
  return (
    (transcription.id === 1 ? '' : `, in ${transcription.name}`) +
    (sets === 'all' ? '' : `, ${filterWording[sets].toLowerCase()}`) +
    (tuples ? ', as tuples' : '')
  )
}

export const revisionRule = 'A revised score also counts the errors that you have declared acceptable.'

/** Whether any score has a revised one beside it. */
export function isRevised({ sections }: Comparison): boolean {
  return sections.some(({ rows }) => rows.some(({ cells }) => cells.some(({ revised }) => revised !== null)))
}

export const significanceRule =
  'A difference is marked if a one-sided Wilcoxon rank-sum test over the runs gives p < 0.01 and the 99% bootstrap ' +
  'interval of the difference in means excludes 0. A row without reranking is tested against the row above it.'
