// Tables and trees in commands that need only the packages array, booktabs and longtable.
import { columnShares } from './columns.ts'
import { emboldened, type Run, type Table, type Tree } from './document.ts'
import { isShort, type Rail, treeRows } from './layout.ts'

type Text = (runs: readonly Run[]) => string

/** `opening` goes before the first word. Unless `breaks`, it is a `tabular`, which a paper in two columns can take. */
export function latexTable(table: Table, text: Text, opening = '', breaks = !isShort(table)): string {
  const shares = columnShares(table)
  const total = shares.reduce((sum, share) => sum + share, 0)
  const wrapping = (share: number): string =>
    String.raw`>{\raggedright\arraybackslash}p{\dimexpr${Math.floor(share * 1000) / 1000}\linewidth-2\tabcolsep}`
  // A narrow table takes the width that it needs, however wide the line is.
  const columns = shares
    .map((share) => (breaks ? wrapping(share) : total < 0.6 ? 'l' : wrapping(share / total)))
    .join('')
  // The braces keep a bracket or an asterisk at the start of a row from being read as part of the line break.
  const row = (cells: Run[][]): string => `{}${cells.map(text).join(' & ')} \\\\`
  const header = `\\toprule ${row(table.header.map((cell) => cell.map(emboldened)))} \\midrule`
  const caption = opening + (table.caption ? text(table.caption) : '')
  const rows = table.rows.map(row).join('\n')
  const start = '\\par{\\small\\setlength{\\tabcolsep}{4pt}'
  if (!breaks) {
    return String.raw`${start}\medskip\noindent\begin{minipage}{\linewidth}\raggedright
${table.caption ? `${caption}\\par\\smallskip` : `${caption}%`}
\begin{tabular}{${columns}}
${header}
${rows}
\bottomrule
\end{tabular}\end{minipage}\par\bigskip}`
  }
  // A caption is a row of the table, so that no page ends between them.
  const above =
    caption &&
    String.raw`\multicolumn{${shares.length}}{@{}l@{}}{\rlap{\parbox[b]{\textwidth}{\raggedright ${caption}}}} \\*[2pt]`
  return String.raw`${start}\begin{longtable}[l]{${columns}}
${above}${header} \endfirsthead
${header} \endhead \bottomrule \endfoot
${rows}
\end{longtable}}`
}

const upright = (depth: string): string => String.raw`\vrule height .95em depth ${depth}\relax`
const twig = String.raw`\vrule width 1.1em height \dimexpr.3em+.4pt\relax depth -.3em\relax`
const rails: Record<Rail, string> = {
  pass: upright('.4em'),
  none: '',
  fork: upright('.4em') + twig,
  last: upright('-.3em') + twig,
}

export function latexTree(tree: Tree, text: Text, opening = ''): string {
  const rows = treeRows(tree.root).map(
    (row) => `\\row{${row.rails.map((rail) => `\\rail${rail}`).join('')}{}${text(row.runs)}}`,
  )
  const caption = opening + (tree.caption ? text(tree.caption) : '')
  return String.raw`\par\medskip{\small${caption && ` \\noindent ${caption}\\par\\nopagebreak\\smallskip`}
${Object.entries(rails)
  .map(([name, rule]) => String.raw`\def\rail${name}{\hbox to 2em{\kern.6em${rule}\hss}}`)
  .join('\n')}
\def\row#1{${isShort(tree) ? '\\nopagebreak' : '\\penalty0'}\nointerlineskip\hbox{\vrule width 0pt height .95em depth .4em\relax\smash{#1}}}
${rows.join('\n')}
}\bigskip`
}
