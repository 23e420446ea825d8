// Some blocks alone, for the clipboard. They lead nowhere, since the rest of the book is not with them.
import { columnShares } from './columns.ts'
import type { Block, Paragraph, Run, Table } from './document.ts'
import { fontName } from './fonts.ts'
import { styled } from './html-blocks.ts'
import { latexTable, latexTree } from './latex-figures.ts'
import { rightToLeft } from './latex-preamble.ts'
import { latexText } from './latex-text.ts'
import { plain, railDrawings, treeRows } from './layout.ts'
import type { Script } from './scripts.ts'
import { fenced, stretchesOf } from './stretches.ts'

/** A longer table is a `longtable`, which a paper in two columns cannot take. */
const mostRowsUnbroken = 35

/** In ems: the space above a paragraph, the indent of its first line, and how much further in its other lines hang. */
function measuresOf({ kind, depth = 0 }: Paragraph): { above: number; indent: number; hang: number } {
  return {
    above: kind === 'entry' || kind === 'text' ? 0.6 : 0,
    indent: kind === 'detail' ? 1 + depth : 0,
    hang: kind === 'text' ? 0 : 1,
  }
}

/** As plain text, with tabs between the cells of a table. */
export function textExcerpt(blocks: readonly Block[]): string {
  const lines = blocks.flatMap((block) => {
    if (block.kind === 'subheading') return plain([block.text])
    if (block.kind !== 'table' && block.kind !== 'tree')
      return '  '.repeat(measuresOf(block).indent) + plain(block.runs)
    const rows =
      block.kind === 'table'
        ? [block.header, ...block.rows].map((cells) => cells.map(plain).join('\t'))
        : treeRows(block.root).map(
            ({ rails, runs }) => rails.map((rail) => railDrawings[rail]).join('') + plain(runs),
          )
    return block.caption ? [plain(block.caption), ...rows] : rows
  })
  return lines.join('\n')
}

/** As HTML for a word processor, which heeds only the styles that are written on each element. */
export function htmlExcerpt(blocks: readonly Block[]): string {
  const pieces = blocks.flatMap((block) => {
    if (block.kind === 'subheading') return paragraph(`<b>${inline([block.text])}</b>`, '10pt 0 3pt')
    if (block.kind !== 'table' && block.kind !== 'tree') {
      const { above, indent, hang } = measuresOf(block)
      return paragraph(
        inline(block.runs),
        `${10 * above}pt 0 0 ${10 * (indent + hang)}pt; text-indent: ${-10 * hang}pt`,
      )
    }
    const caption = block.caption
      ? [paragraph(inline(block.caption), '10pt 0 4pt; page-break-after: avoid')]
      : []
    if (block.kind === 'table') return [...caption, table(block)]
    const rows = treeRows(block.root).map(({ rails, runs }) => {
      const drawing = rails.map((rail) => railDrawings[rail].replaceAll(' ', '&nbsp;')).join('')
      return paragraph(
        `<span style="font-family: 'Courier New', monospace; font-size: 12pt">${drawing}</span>${inline(runs)}`,
      )
    })
    return [...caption, ...rows]
  })
  return `<meta charset="utf-8">\n${pieces.join('\n')}`
}

function paragraph(markup: string, margin = '0'): string {
  const type = `font-family: '${fontName}', 'Times New Roman', serif; font-size: 10pt; line-height: 13.5pt`
  // Charis SIL asks for very wide line spacing, but an exact one would clip the letters of other scripts.
  const rule = /<span (dir|lang)/.test(markup) ? '' : '; mso-line-height-rule: exactly'
  return `<p style="${type}${rule}; margin: ${margin}">${markup}</p>`
}

function inline(given: readonly Run[]): string {
  return stretchesOf(given)
    .flatMap(fenced)
    .map(({ script, runs }) => {
      const markup = runs.map(styled).join('')
      if (!script) return markup
      const font = script.wordFont ? ` style="font-family: '${script.wordFont}'"` : ''
      return `<span ${script.isRightToLeft ? 'dir="rtl"' : 'lang=""'}${font}>${markup}</span>`
    })
    .join('')
}

function table(content: Table): string {
  const { header, rows } = content
  const rule = (side: string): string => `; border-${side}: 0.5pt solid black`
  const row = (cells: string[], rules: string): string =>
    `<tr>${cells.map((cell) => `<td style="padding: 1.5pt 5pt; vertical-align: top${rules}">${paragraph(cell || '&nbsp;')}</td>`).join('')}</tr>`
  const heads = header.map((cell) => `<b>${inline(cell)}</b>`)
  const width = Math.round(100 * columnShares(content).reduce((sum, share) => sum + share, 0))
  return `<table cellspacing="0" style="border-collapse: collapse; width: ${width}%">
<thead>${row(heads, rule('top') + rule('bottom'))}</thead>
<tbody>
${rows.map((cells, index) => row(cells.map(inline), index === rows.length - 1 ? rule('bottom') : '')).join('\n')}
</tbody>
</table>`
}

/** As LaTeX for the body of a paper. A comment at the top gives the lines that the paper's preamble needs. */
export function latexExcerpt(blocks: readonly Block[]): string {
  const used = new Set<Script>()
  const commandOf = ({ name }: Script): string => `\\${name.replace(/\W/g, '').toLowerCase()}font`
  const text = (runs: readonly Run[]): string =>
    latexText(runs, {
      inScript(script, word) {
        used.add(script)
        return `{${commandOf(script)} ${word}}`
      },
      spare: (word) => word,
      link: (_anchor, word) => word,
    })
  const body = blocks
    .map((block) => {
      if (block.kind === 'subheading') return `\\subsection*{${text([block.text])}}`
      if (block.kind === 'table') return latexTable(block, text, '', block.rows.length > mostRowsUnbroken)
      if (block.kind === 'tree') return latexTree(block, text)
      const { above, indent, hang } = measuresOf(block)
      return String.raw`\par${above ? '\\medskip' : ''}{\raggedright\leftskip=${indent}em \hangindent=${hang}em \noindent ${text(block.runs)}\par}`
    })
    .join('\n')
  const packages = [
    'fontspec',
    ...(blocks.some(({ kind }) => kind === 'table') ? ['array', 'booktabs'] : []),
    ...(body.includes('\\begin{longtable}') ? ['longtable'] : []),
  ]
  const needs = [
    `\\usepackage{${packages.join(',')}}`,
    `\\setmainfont{${fontName}} % or another font that has the IPA`,
    ...[...used].map(
      (script) =>
        `\\newfontfamily${commandOf(script)}{${script.fonts[0]}}[Script=${script.name}] % or ${script.wordFont ?? 'another font for it'}`,
    ),
    ...([...used].some(({ isRightToLeft }) => isRightToLeft) ? rightToLeft.split('\n') : []),
  ]
  // Apostrophes and hyphens in forms are not to become quotation marks and dashes.
  return String.raw`% For XeLaTeX, with this in the preamble:
${needs.map((line) => `%   ${line}`).join('\n')}
{\addfontfeatures{Mapping=}
${body}
}
`
}
