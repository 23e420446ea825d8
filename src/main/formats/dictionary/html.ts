import {
  type Block,
  type Document,
  printable,
  type Run,
  type Section,
  simplified,
  tidied,
  type Tree,
} from './document.ts'
import { fontName, readFaces } from './fonts.ts'

const tags = { bold: 'b', italic: 'i', subscript: 'sub' }
const policy = "default-src 'none'; style-src 'unsafe-inline'; font-src data:"

const styles = `
@page { size: A4; margin: 22mm 22mm 24mm; @bottom-center { content: counter(page); font: 9pt '${fontName}' } }
body { margin: 0; font: 10pt/1.35 '${fontName}', 'Noto Serif CJK TC', 'Songti TC', PMingLiU, serif; overflow-wrap: break-word }
header { margin-bottom: 2em; text-align: center }
h1 { margin: 0 0 0.3em; font-size: 1.9em; font-weight: normal }
h2 { margin: 1.6em 0 0.6em; font-size: 1.35em }
h3 { margin: 1em 0 0.3em; font-size: 1.15em }
h3:first-child { margin-top: 0 }
h2, h3, .entry { break-after: avoid }
p { margin: 0 }
a { color: inherit; text-decoration: none }
sub { font-size: 0.7em; line-height: 0 }
nav a { margin: 0 0.6em; white-space: nowrap }
.text { margin-bottom: 0.6em }
.entry { margin-top: 0.6em; padding-left: 2em; text-indent: -2em }
.detail { padding-left: 2em; font-size: 0.95em }
.index { padding-left: 1em; font-size: 0.9em; text-indent: -1em }
table { margin: 0.8em 0; border-block: 1px solid; border-collapse: collapse; font-size: 0.95em }
.fixed { width: 100%; table-layout: fixed }
th { border-bottom: 0.5px solid; text-align: left }
th, td { padding: 0.15em 0.6em; vertical-align: top }
tr { break-inside: avoid }
.fixed td { border-top: 0.5px solid #ccc }
@media screen {
  body { max-width: 48em; margin: 3em auto; padding: 0 1em; font-size: 1.05rem }
  nav { margin-top: 1em }
  a { color: #245b82 }
  a:hover { text-decoration: underline }
  :target { background: #fbf1d9 }
}
@media print { nav { display: none } }`

/** The rules that embed the font in a page. */
export function fontFaces(): string {
  const { regular, bold, italic } = readFaces()
  const face = (data: Buffer, descriptor: string): string =>
    `@font-face { font-family: '${fontName}'; ${descriptor}; src: url(data:font/ttf;base64,${data.toString('base64')}) }`
  return [
    face(regular, 'font-weight: normal'),
    face(bold, 'font-weight: bold'),
    face(italic, 'font-style: italic'),
  ].join('\n')
}

/** One page that needs no other file, runs no script, and is laid out for the screen and for A4 paper. */
export function formatHtml({ title, subtitle, authors, sections }: Document): string {
  const contents = sections.map((each, index) => `<a href="#section${index}">${escaped(each.title)}</a>`)
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(title)}</title>
<style>${styles}
${fontFaces()}
</style>
</head>
<body>
<header>
<h1>${escaped(title)}</h1>
${authors ? `<p>${escaped(authors)}</p>\n` : ''}<p>${escaped(subtitle)}</p>
<nav aria-label="Contents">${contents.join(' ')}</nav>
</header>
${sections.map(section).join('\n')}
</body>
</html>
`
}

function section({ title, columns, blocks }: Section, index: number): string {
  return `<section>
<h2 id="section${index}">${escaped(title)}</h2>
<div${columns ? ` style="columns: ${columns}"` : ''}>
${blocks.flatMap(simplified).map(block).join('\n')}
</div>
</section>`
}

function block(content: Exclude<Block, Tree>): string {
  if (content.kind === 'subheading') return `<h3>${escaped(content.text)}</h3>`
  if (content.kind === 'table') {
    const row = (cells: Run[][], tag: string): string =>
      `<tr>${cells.map((cell) => `<${tag}>${inline(cell)}</${tag}>`).join('')}</tr>`
    const body = content.rows.map((cells) => row(cells, 'td')).join('\n')
    const widths = content.shares?.map((share) => `<col style="width: ${(share * 100).toFixed(1)}%">`)
    const opening = widths ? `<table class="fixed"><colgroup>${widths.join('')}</colgroup>` : '<table>'
    return `${opening}\n<thead>${row(content.header, 'th')}</thead>\n<tbody>\n${body}\n</tbody>\n</table>`
  }
  const id = content.anchor ? ` id="${content.anchor}"` : ''
  const indent = content.depth ? ` style="margin-left: ${content.depth}em"` : ''
  return `<p class="${content.kind}"${id}${indent}>${inline(content.runs)}</p>`
}

function inline(runs: readonly Run[]): string {
  return tidied(runs)
    .map(({ text, style, link }) => {
      const styled = style ? `<${tags[style]}>${escaped(text)}</${tags[style]}>` : escaped(text)
      return link ? `<a href="#${link}">${styled}</a>` : styled
    })
    .join('')
}

export function escaped(text: string): string {
  return printable(text).replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')
}
