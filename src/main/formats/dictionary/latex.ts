import { columnShares } from './columns.ts'
import {
  type Block,
  type Document,
  printable,
  type Run,
  type Section,
  simplified,
  type Table,
  tidied,
  type Tree,
} from './document.ts'
import { preamble } from './latex-preamble.ts'

const commands = { bold: 'textbf', italic: 'textit', subscript: 'textsubscript' }
const spelledOut: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '^': '\\textasciicircum{}',
  '~': '\\textasciitilde{}',
  '\u00A0': '~',
  '\u2002': '\\enskip{}',
}

const han = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\uFF01-\uFF60]`
// Latin, the IPA with its diacritics and tone letters, punctuation, superscripts and subscripts.
const ordinary = String.raw`[\0-\u036F\u1E00-\u1EFF\u2010-\u2027\u2070-\u2089]`
const special = new RegExp(
  String.raw`[\\^~\u00A0\u2002{}$&#%_]|(?!${ordinary})(?:(${han}\p{M}*)|((?:(?!${ordinary}|${han})\p{L}\p{M}*)+|.\p{M}*))`,
  'gu',
)

/** One file for XeLaTeX. */
export function formatLatex({ title, subtitle, authors, sections }: Document): string {
  return String.raw`${preamble}
\begin{document}
\begin{center}
{\LARGE ${escaped(title)}\par}\medskip
${authors ? `${escaped(authors)}\\par` : ''}
${escaped(subtitle)}
\end{center}

${sections.map(section).join('\n\n')}
\end{document}
`
}

function section({ title, columns, blocks }: Section): string {
  const heading = `\\section*{${escaped(title)}}`
  const body = blocks.flatMap(simplified).map(block).join('\n')
  return columns && columns > 1
    ? `\\begin{multicols}{${columns}}[${heading}]\n${body}\n\\end{multicols}`
    : `${heading}\n${body}`
}

function block(content: Exclude<Block, Tree>): string {
  if (content.kind === 'subheading') return `\\subsection*{${escaped(content.text)}}`
  if (content.kind === 'table') return table(content)
  const indent = content.depth ? `\\advance\\leftskip ${content.depth}em\\relax ` : ''
  const anchor = content.anchor ? `\\anchor{${content.anchor}}` : ''
  return `\\${content.kind}line{${indent}${anchor}${inline(content.runs)}}`
}

function table(content: Table): string {
  const columns = columnShares(content).map(
    (share) => `>{\\raggedright\\arraybackslash}p{\\dimexpr${share.toFixed(3)}\\linewidth-2\\tabcolsep}`,
  )
  // The braces keep a bracket or an asterisk at the start of a row from being read as part of the line break.
  const row = (cells: Run[][]): string => `{}${cells.map(inline).join(' & ')} \\\\`
  return [
    `{\\small\\begin{longtable}{${columns.join('')}}`,
    `\\toprule ${row(content.header)} \\midrule \\endhead \\bottomrule \\endfoot`,
    ...content.rows.map(row),
    '\\end{longtable}}',
  ].join('\n')
}

function inline(runs: readonly Run[]): string {
  return tidied(runs)
    .map(({ text, style, link }) => {
      const styled = style ? `\\${commands[style]}{${escaped(text)}}` : escaped(text)
      return link ? `\\link{${link}}{${styled}}` : styled
    })
    .join('')
}

/** Disarms TeX's special characters, and hands those that the main font may lack to a spare one. */
function escaped(text: string): string {
  return printable(text).replace(special, (found, ideograph?: string, foreign?: string) => {
    if (ideograph) return `\\han{${found}}`
    return foreign ? `\\spare{${found}}` : (spelledOut[found] ?? `\\${found}`)
  })
}
