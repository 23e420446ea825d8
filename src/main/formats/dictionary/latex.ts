import { type Block, type Document, printable, type Run, type Section } from './document.ts'
import { latexTable, latexTree } from './latex-figures.ts'
import { preamble } from './latex-preamble.ts'
import { type Dialect, latexText } from './latex-text.ts'
import { guideWordsOf, isList, startsPage, styleOf, titleLines } from './layout.ts'
import type { Script } from './scripts.ts'
import { sealedText } from './seal.ts'

type Text = (runs: readonly Run[]) => string

/** One file for XeLaTeX. */
export function formatLatex({
  title,
  subtitle,
  authors = '',
  paper = 'A4',
  isBook,
  sections,
}: Document): string {
  const used = new Set<Script>()
  const dialect: Dialect = {
    inScript(script, text) {
      used.add(script)
      return `\\inscript{${script.name}}{${text}}`
    },
    spare: (text) => `\\spare{${text}}`,
    link: (anchor, text) => `\\link{${anchor}}{${text}}`,
  }
  const text: Text = (runs) => latexText(runs, dialect)
  const heading = (isBook ? titleLines(title) : [title]).map((line) => text([line])).join('\\par ')
  const opening = `\\${isBook ? 'frontpages' : 'titleblock'}{${heading}}{${text([authors])}}{${text([subtitle])}}`
  const body = sections.map(
    (each, index) =>
      (startsPage(sections, index) ? '\\clearpage\n' : '') + section(each, `section${index}`, text),
  )
  return sealedText(String.raw`${preamble(paper, [...used])}
\begin{document}
\properties{${pdfString(title)}}{${pdfString(authors)}}
${opening}

${body.join('\n\n')}
\end{document}
`)
}

/** Text for the PDF's own use, in hexadecimal UTF-16. */
function pdfString(text: string): string {
  return Buffer.from(`\uFEFF${printable(text)}`, 'utf16le')
    .swap16()
    .toString('hex')
}

function section(content: Section, anchor: string, text: Text): string {
  const { title, columns = 1, blocks } = content
  const guideWords = guideWordsOf(content)
  let guideWord: string | undefined
  const body = blocks.map((each, index) => {
    if (each.kind === 'subheading')
      return `${roomFor(blocks[index + 1])}\\subheading{${anchor}x${index}}{${pdfString(each.text)}}{${text([each.text])}}`
    const isNew = guideWords[index] !== undefined && guideWords[index] !== guideWord
    if (isNew) guideWord = guideWords[index]
    return (isNew ? `\\guideword{${text([guideWord!])}}` : '') + block(each, columns, text)
  })
  const heading = `${roomFor(blocks[0])}\\${isList(content) ? 'list' : 'prose'}heading{${anchor}}{${pdfString(title)}}{${text([title])}}`
  return [
    heading,
    ...(columns > 1 ? [`\\begin{multicols}{${columns}}`, ...body, '\\end{multicols}'] : body),
  ].join('\n')
}

function roomFor(next: Block | undefined): string {
  return next?.kind === 'table' ? '\\roomfortable' : ''
}

function block(content: Exclude<Block, { kind: 'subheading' }>, columns: number, text: Text): string {
  const anchor = content.anchor ? `\\anchor{${content.anchor}}` : ''
  if (content.kind === 'table') return latexTable(content, text, anchor)
  if (content.kind === 'tree') return latexTree(content, text, anchor)
  const depth = content.kind === 'detail' && content.depth ? `[${content.depth}]` : ''
  return `\\${styleOf(content, columns)}line${depth}{${anchor}${text(content.runs)}}`
}
