import {
  allMetrics,
  type Cell,
  type Comparison,
  higherIsBetter,
  type Row,
} from '../../core/lab/comparison.ts'
import {
  figure,
  metricWording,
  remarkOn,
  rowTitle,
  sectionTitle,
  significanceRule,
  verdictWording,
} from '../../core/lab/wording.ts'
import { printable } from './dictionary/document.ts'
import { formatDelimited } from './table/delimited.ts'

/** One line for each row of each section, with five columns for each metric. Shares run from 0 to 1. */
export function formatComparisonTsv({ sections, baseline }: Comparison): string {
  const header = [
    ...['Task', 'Language', 'System', 'Ablation', 'Split', 'Data', 'Runs', 'Forms', 'Tested against'],
    ...allMetrics.flatMap((metric) =>
      ['', ' SD', ' verdict', ' p', ' 99% interval'].map((part) => metricWording[metric].short + part),
    ),
    'Remark',
  ]
  const lines = sections.flatMap(({ task, language, rows }) =>
    rows.map((row) => [
      ...[task, language ?? '', row.group, row.ablation ? 'without reranking' : '', row.split, row.dataHash],
      ...[String(row.runs), String(row.count)],
      row.untested && !row.paired ? '' : row.ablation ? row.group : (baseline ?? ''),
      ...allMetrics.flatMap((metric) => tsvCells(row.cells.find((cell) => cell.metric === metric))),
      remarkOn(row),
    ]),
  )
  return formatDelimited([header, ...lines], '\t')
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

const marks = { better: '\\rlap{$^{+}$}', worse: '\\rlap{$^{-}$}', unclear: '' }

/** A table to put into a document that loads `booktabs` and `longtable`. It may run over several pages. */
export function formatComparisonLatex(comparison: Comparison): string {
  const { sections, baseline, notes } = comparison
  const columns = allMetrics.length + 2
  const across = (text: string): string => `\\multicolumn{${columns}}{@{}p{0.97\\linewidth}@{}}{${text}} \\\\`
  const line = (cells: string[]): string => `${cells.join(' & ')} \\\\`
  const headings = allMetrics.map(
    (metric) => `${metricWording[metric].short}$\\${higherIsBetter(metric) ? 'up' : 'down'}arrow$`,
  )
  const linesOf = (row: Row): string[] => {
    const remark = remarkOn(row)
    // The braces keep a bracket or an asterisk at the start of a row from being read as part of the line break.
    const title = `\\raggedright{}${row.ablation ? '\\dots{} ' : ''}${escaped(rowTitle(row, comparison))}`
    return [
      line([title, String(row.runs), ...row.cells.map(latexCell)]),
      ...(remark ? [across(`\\scriptsize ${escaped(remark)}`)] : []),
    ]
  }
  const legend = [
    'Means and standard deviations over runs, with ACC and Top in per cent; $+$ is better and $-$ is worse.',
    ...[...(baseline ? [`The baseline is ${baseline}.`] : []), significanceRule, ...notes].map(escaped),
  ]
  return [
    '% Needs \\usepackage{booktabs,longtable}, and XeLaTeX or LuaLaTeX for names beyond the Latin alphabet.',
    '{\\footnotesize\\setlength{\\tabcolsep}{5pt}',
    `\\begin{longtable}{@{}p{0.18\\linewidth}${'r'.repeat(columns - 1)}@{}}`,
    '\\toprule',
    `${line(['System', 'Runs', ...headings])} \\endhead`,
    ...sections.flatMap((section) => [
      '\\midrule',
      `${across(`\\textbf{${escaped(sectionTitle(section))}}`)}*`,
      ...section.rows.flatMap(linesOf),
    ]),
    '\\bottomrule',
    across(legend.join(' ')),
    '\\end{longtable}}',
    '',
  ].join('\n')
}

function latexCell({ metric, mean, deviation, test }: Cell): string {
  const value = figure(metric, mean) + marks[test?.verdict ?? 'unclear']
  if (deviation === null) return value
  return `\\begin{tabular}[t]{@{}r@{}}${value}\\\\[-3pt]{\\tiny$\\pm$${figure(metric, deviation)}}\\end{tabular}`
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
