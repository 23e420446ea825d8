import {
  allMetrics,
  type Cell,
  cellsOf,
  type Comparison,
  coverageMetrics,
  higherIsBetter,
  mainMetrics,
  type Metric,
  revisedMetrics,
  type Row,
  type Section,
} from '../../core/lab/comparison.ts'
import {
  figure,
  isRevised,
  metricWording,
  remarkOn,
  revisionRule,
  rowTitle,
  sectionTitle,
  significanceRule,
  verdictWording,
} from '../../core/lab/wording.ts'
import { printable } from './dictionary/document.ts'
import { formatDelimited } from './table/delimited.ts'

export const comparisonHeader = [
  ...['Task', 'Language', 'System', 'Ablation', 'Split', 'Data', 'Runs', 'Forms', 'Tested against'],
  ...allMetrics.flatMap((metric) =>
    ['', ' SD', ' verdict', ' p', ' 99% interval'].map((part) => metricWording[metric].short + part),
  ),
  ...revisedMetrics.map((metric) => `${metricWording[metric].short} revised`),
  'Remark',
]

/** One line for each row of each section, with five columns for each metric. Shares run from 0 to 1. */
export function formatComparisonTsv({ sections, baseline }: Comparison): string {
  const lines = sections.flatMap(({ task, language, rows }) =>
    rows.map((row) => [
      ...[task, language ?? '', row.group, row.ablation ? 'without reranking' : '', row.split, row.dataHash],
      ...[String(row.runs), String(row.count)],
      row.untested && !row.paired ? '' : row.ablation ? row.group : (baseline ?? ''),
      ...cellsOf(row, allMetrics).flatMap(tsvCells),
      ...cellsOf(row, revisedMetrics).map((cell) => cell?.revised?.toFixed(6) ?? ''),
      remarkOn(row),
    ]),
  )
  return formatDelimited([comparisonHeader, ...lines], '\t')
}

function tsvCells(cell: Cell | undefined): string[] {
  const number = (value: number | null | undefined): string => value?.toFixed(6) ?? ''
  const test = cell?.test
  return [
    number(cell?.mean),
    number(cell?.deviation),
    test ? verdictWording[test.verdict] : '',
    test?.pValue.toPrecision(3) ?? '',
    test ? `[${test.interval.map(number).join(', ')}]` : '',
  ]
}

export const comparisonLatexStart =
  '% Needs \\usepackage{booktabs,longtable}, and XeLaTeX or LuaLaTeX for names beyond the Latin alphabet.'

const marks = { better: '\\rlap{$^{+}$}', worse: '\\rlap{$^{-}$}', unclear: '' }

/** Tables for a document that loads `booktabs` and `longtable`: the main scores, then those of coverage. */
export function formatComparisonLatex(comparison: Comparison): string {
  const { sections, baseline, notes } = comparison
  const legend = [
    'Means and standard deviations over runs, with ACC and Cov in per cent; $+$ is better and $-$ is worse.',
    ...[...(baseline ? [`The baseline is ${baseline}.`] : []), significanceRule, ...notes].map(escaped),
    ...(isRevised(comparison) ? [`Revised scores are in brackets. ${revisionRule}`] : []),
  ]
  const coverage = sections
    .filter(({ task }) => task === 'reconstruction')
    .map((section) => ({
      ...section,
      rows: section.rows.map((row) => ({ ...row, untested: null, paired: null })),
    }))
  return [
    comparisonLatexStart,
    latexTable(comparison, sections, mainMetrics, legend.join(' ')),
    latexTable(comparison, coverage, coverageMetrics, coverageLegend),
  ].join('\n')
}

const coverageLegend =
  'The edit distance of the nearest of the first 1, 5 and 10 proposals: in segments (TED), and normalised (NED).'

function latexTable(
  comparison: Comparison,
  sections: readonly Section[],
  metrics: readonly Metric[],
  legend: string,
): string {
  const columns = metrics.length + 2
  const across = (text: string): string => `\\multicolumn{${columns}}{@{}p{0.97\\linewidth}@{}}{${text}} \\\\`
  const line = (cells: string[]): string => `${cells.join(' & ')} \\\\`
  const headings = metrics.map(
    (metric) => `${metricWording[metric].short}$\\${higherIsBetter(metric) ? 'up' : 'down'}arrow$`,
  )
  const linesOf = (row: Row): string[] => {
    const remark = remarkOn(row)
    // The braces keep a bracket or an asterisk at the start of a row from being read as part of the line break.
    const title = `\\raggedright{}${row.ablation ? '\\dots{} ' : ''}${escaped(rowTitle(row, comparison))}`
    return [
      line([title, String(row.runs), ...cellsOf(row, metrics).map(latexCell)]),
      ...(remark ? [across(`\\scriptsize ${escaped(remark)}`)] : []),
    ]
  }
  return [
    `{\\footnotesize\\setlength{\\tabcolsep}{${metrics.length > mainMetrics.length ? 1.5 : 5}pt}`,
    `\\begin{longtable}{@{}p{0.18\\linewidth}${'r'.repeat(columns - 1)}@{}}`,
    '\\toprule',
    `${line(['System', 'Runs', ...headings])} \\endhead`,
    ...sections.flatMap((section) => [
      '\\midrule',
      `${across(`\\textbf{${escaped(sectionTitle(section))}}`)}*`,
      ...section.rows.flatMap(linesOf),
    ]),
    '\\bottomrule',
    across(legend),
    '\\end{longtable}}',
    '',
  ].join('\n')
}

function latexCell(cell: Cell | undefined): string {
  if (!cell) return ''
  const { metric, mean, deviation, test, revised } = cell
  const lines = [
    figure(metric, mean) + marks[test?.verdict ?? 'unclear'],
    ...(deviation === null ? [] : [`{\\tiny$\\pm$${figure(metric, deviation)}}`]),
    ...(revised === null ? [] : [`{\\tiny(${figure(metric, revised)})}`]),
  ]
  if (lines.length === 1) return lines.join()
  return `\\begin{tabular}[t]{@{}r@{}}${lines.join('\\\\[-3pt]')}\\end{tabular}`
}

const spelledOut: Record<string, string> = {
  '\\': 'textbackslash',
  '^': 'textasciicircum',
  '~': 'textasciitilde',
  '<': 'textless',
  '>': 'textgreater',
  '|': 'textbar',
}

function escaped(text: string): string {
  return printable(text).replace(/[\\^~<>|{}$&#%_]/g, (sign) =>
    sign in spelledOut ? `\\${spelledOut[sign]}{}` : `\\${sign}`,
  )
}
