import { type Analysis, behaviours } from '../../core/lab/analysis.ts'
import type { Attestation } from '../../core/lab/attestation.ts'
import {
  type Cell,
  cellsOf,
  type Comparison,
  coverageMetrics,
  mainMetrics,
} from '../../core/lab/comparison.ts'
import type { Misses } from '../../core/lab/misses.ts'
import {
  figure,
  filterWording,
  isRevised,
  metricWording,
  remarkOn,
  revisionRule,
  rowTitle,
  sectionTitle,
  significanceRule,
} from '../../core/lab/wording.ts'
import { setFilters } from '../../core/training/preparation.ts'
import type { EquivalencesView, LabView, SearchView, SplitView } from '../../shared/lab/contract.ts'
import { optionsLabel, scoredOn } from '../operations/lab/labels.ts'

type Line = (string | number)[]

const percent = (share: number | null | undefined): string =>
  typeof share === 'number' && Number.isFinite(share) ? `${(100 * share).toFixed(2)}%` : '-'

/** Pads columns to one width. A line of one cell stands outside them. */
function table(lines: Line[]): string {
  const width = (column: number): number =>
    Math.max(...lines.map((line) => (line.length > 1 ? String(line[column] ?? '').length : 0)))
  return lines
    .map((line) =>
      line
        .map((cell, column) => String(cell).padEnd(width(column)))
        .join('  ')
        .trimEnd(),
    )
    .join('\n')
}

export function describeSplits(splits: readonly SplitView[]): string {
  const sizesOf = ({ sizes }: SplitView): string =>
    Object.entries(sizes)
      .map(([part, size]) => `${Number(part) ? `fold ${part}` : part}: ${size}`)
      .join(', ')
  return table([['Split', 'Name', 'Sets'], ...splits.map((split) => [split.id, split.name, sizesOf(split)])])
}

export function describeLab({ splits, runs, searches, boards }: LabView): string {
  const runLines = runs
    .filter(({ search }) => search === null)
    .flatMap((run): Line[] => [
      [
        ...[run.id, run.status, percent(run.record?.scores?.acc), run.settings.seed],
        ...[scoredOn(run) + (run.fold ? `: fold ${run.fold}` : ''), run.label],
      ],
      ...(run.reason ? [[`  ${run.reason}`]] : []),
    ])
  return [
    splits.length > 0 && describeSplits(splits),
    runLines.length > 0 && table([['Run', 'State', 'Right', 'Seed', 'Scored on', 'Settings'], ...runLines]),
    ...searches.map(describeSearch),
    boards.length > 0 &&
      table([
        ['Table', 'Scored on', 'Runs'],
        ...boards.map((board) => [board.id, board.label, board.runs.length]),
      ]),
    runs.length === 0 && 'There are no runs yet. "urform lab queue" adds some.',
  ]
    .filter(Boolean)
    .join('\n\n')
}

export function describeSearch({ id, label, ended, trials, best }: SearchView): string {
  return table([
    [`Search ${id}: ${label}. ${ended ?? 'It is not over.'}`],
    ['Run', 'State', 'Right', 'Options'],
    ...trials.map(({ run, status, accuracy, options }) => [
      ...[run, run === best?.run ? 'best' : status],
      ...[percent(accuracy), optionsLabel(options)],
    ]),
  ])
}

export function describeComparison(comparison: Comparison): string {
  const marks = { better: ' +', worse: ' -', unclear: '' }
  const cellOf = (cell: Cell | undefined): string => {
    if (!cell) return ''
    const { metric, mean, deviation, test, revised } = cell
    return (
      figure(metric, mean) +
      (deviation === null ? '' : ` ±${figure(metric, deviation)}`) +
      marks[test?.verdict ?? 'unclear'] +
      (revised === null ? '' : ` (${figure(metric, revised)})`)
    )
  }
  const lines = comparison.sections.flatMap((section): Line[] => [
    [`\n${sectionTitle(section)}`],
    ...section.rows.flatMap((row): Line[] => [
      [
        `${row.ablation ? '    ' : '  '}${rowTitle(row, comparison)}`,
        row.runs,
        ...cellsOf(row, mainMetrics).map(cellOf),
      ],
      ...(remarkOn(row) ? [[`      ${remarkOn(row)}`]] : []),
    ]),
  ])
  const correlations = comparison.correlations.map((row) => [
    ...[`  ${rowTitle(row, comparison)}`, row.runs],
    ...row.coefficients.map((value) => value?.toFixed(2) ?? '-'),
  ])
  return [
    table([
      [
        comparison.sections[0]?.rows[0]?.split ?? '',
        'Runs',
        ...mainMetrics.map((metric) => metricWording[metric].short),
      ],
      ...lines,
      ...(correlations.length > 0
        ? [['\nCorrelation of reflex prediction with reconstruction'], ...correlations]
        : []),
    ]),
    '',
    table([
      ['Coverage', ...coverageMetrics.map((metric) => metricWording[metric].short)],
      ...(comparison.sections[0]?.rows ?? []).map((row) => [
        `${row.ablation ? '    ' : '  '}${rowTitle(row, comparison)}`,
        ...cellsOf(row, coverageMetrics).map(cellOf),
      ]),
    ]),
    '',
    ...(isRevised(comparison) ? [`Revised scores are in brackets. ${revisionRule}`] : []),
    ...(comparison.baseline ? [`The baseline is ${comparison.baseline}.`] : []),
    `+ is better and - is worse. ${significanceRule}`,
    ...comparison.notes,
  ].join('\n')
}

export function describeAnalysis({ count, sets, similarity, reflexErrors }: Analysis): string {
  const columns = [...behaviours, 'overall'] as const
  const moved = (['improved', 'worsened'] as const).filter((behaviour) => sets[behaviour].length > 0)
  return [
    table([
      ['Rank of the protoform', 'Sets', 'Share'],
      ...behaviours.map((behaviour) => [
        behaviour,
        sets[behaviour].length,
        percent(sets[behaviour].length / count),
      ]),
      ...moved.map((behaviour) => [
        `The sets ${behaviour}: ${sets[behaviour].map(({ code }) => code).join(', ')}`,
      ]),
    ]),
    table([
      ['Wrong proposals', 'Count', 'Nearer to the reflexes in segments', 'In features'],
      ...similarity.map(({ behaviour, errors, bySegments, byFeatures }) => [
        ...[behaviour, errors],
        ...[percent(bySegments / errors), percent(byFeatures / errors)],
      ]),
    ]),
    table([
      ['Reflex errors in wrongly reconstructed sets', ...columns],
      ...reflexErrors.map(({ language, amongErrors }) => [
        language,
        ...columns.map((column) => percent(amongErrors[column].wrong / amongErrors[column].of)),
      ]),
    ]),
  ].join('\n\n')
}

export function describeAttestation({ languages, pairs, allBut, triples, kept }: Attestation): string {
  return [
    table(setFilters.map((filter) => [filterWording[filter], kept[filter]])),
    table([
      ['', ...languages, 'All but it'],
      ...languages.map((name, row) => [name, ...pairs[row]!, allBut[row]!]),
    ]),
    table(triples.map((triple) => [triple.languages.join(' + '), triple.count])),
  ]
    .filter(Boolean)
    .join('\n\n')
}

export function describeMisses({ count, misses, recovered }: Misses): string {
  const acceptable = recovered.reduce((sum, each) => sum + each.count, 0)
  const right = count - misses.length
  return [
    table([
      ['Set', 'Protoform', 'First proposal', 'Acceptable as'],
      ...misses.map(({ code, gold, proposals: [first] }) => [
        ...[code, gold.join('')],
        ...[first?.segments.join('') ?? '-', first?.excuse?.category ?? ''],
      ]),
    ]),
    `Right: ${percent(right / count)}. With ${acceptable} acceptable of ${misses.length} misses: ${percent((right + acceptable) / count)}.`,
    table(recovered.map((each) => [each.category, each.count])),
  ]
    .filter(Boolean)
    .join('\n\n')
}

export function describeEquivalences({ stated, usual }: EquivalencesView): string {
  return [
    table(stated.map(({ name, rules }) => [name, rules.split('\n').join(' | ')])) ||
      'No equivalence is stated.',
    ...(usual.length > 0 ? [`Ready-made: ${usual.map(({ name }) => `"${name}"`).join(', ')}.`] : []),
  ].join('\n')
}
