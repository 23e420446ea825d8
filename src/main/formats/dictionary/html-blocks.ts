// The markup and the styles that the web page and the PDF share.
import { type Block, type Branch, printable, type Run, type StyledRun, type Table } from './document.ts'
import { fontName, readFaces } from './fonts.ts'
import { isShort, titleLines } from './layout.ts'
import { type Script, scripts } from './scripts.ts'
import { stretchesOf } from './stretches.ts'

const tags = { bold: 'b', italic: 'i', subscript: 'sub' }

export const blockStyles = `
body { margin: 0; font-family: '${fontName}', 'Noto Serif', serif; overflow-wrap: break-word }
[class^=script] { line-height: 1.1 }
header { text-align: center }
h1 { margin: 0 0 0.5em; font-size: 1.9em; font-weight: normal; line-height: 1.2; text-wrap: balance }
h1 > span { display: inline-block }
.authors { margin-bottom: 0.6em; font-size: 1.2em }
h2 { margin: 1.6em 0 0.6em; font-size: 1.4em; line-height: 1.2 }
h3 { margin: 1em 0 0.3em; font-size: 1.15em }
h3:first-child, .entry:first-child { margin-top: 0 }
h2, h3, .entry:has(+ .detail), .caption, thead { break-after: avoid }
p { margin: 0 }
a { color: inherit; text-decoration: none }
sub { font-size: 0.7em; line-height: 0 }
.text { margin-bottom: 0.6em }
.entry { margin-top: 0.6em; padding-left: 1em; text-indent: -1em }
.detail { margin-left: calc(var(--depth, 0) * 0.9em); padding-left: 1.9em; font-size: 0.95em; text-indent: -0.85em }
.index { margin-bottom: 0.2em; padding-left: 1.5em; font-size: 0.95em; text-indent: -1.5em }
.panel .index { margin: 0; padding-left: 1em; font-size: 0.85em; line-height: 1.25; text-indent: -1em; break-inside: avoid }
.figure { margin: 0.9em 0 1.2em; font-size: 0.92em }
.short, tr { break-inside: avoid }
.caption { margin-bottom: 0.4em }
table { border-collapse: collapse }
thead tr { border-top: 1px solid }
thead tr, tbody tr:last-child { border-bottom: 1px solid }
th, td { padding: 0.1em 0.5em; text-align: left; vertical-align: top }
.fixed { width: 100% }
.fixed tr + tr { border-top: 1px solid #8884 }
.tree, .tree ul { margin: 0; padding: 0; list-style: none }
.tree ul { margin-left: 0.6em }
.tree li li { border-left: 1px solid transparent; padding-left: 1.5em }
.tree li li:not(:last-child) { border-color: currentColor }
.tree li li::before { content: ''; float: left; box-sizing: border-box; width: 1.2em; height: 0.75em; margin-left: calc(-1.5em - 1px); border: solid; border-width: 0 0 1px 1px }`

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

const classOf = ({ name }: Script): string => `script${name.replace(/\W/g, '')}`

/** The rules that give a font to each script that `body` has. */
export function scriptStyles(body: string): string {
  const used = new Set(body.match(/(?<=<span class=")script\w+/g))
  return scripts
    .filter((script) => used.has(classOf(script)))
    .map((script) => {
      const fonts = [...script.fonts, fontName].map((font) => `'${font}'`).join(', ')
      return `.${classOf(script)} { font-family: ${fonts}, serif }`
    })
    .join('\n')
}

export function escaped(text: string): string {
  return printable(text).replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')
}

export function styled({ text, style }: StyledRun): string {
  return style ? `<${tags[style]}>${escaped(text)}</${tags[style]}>` : escaped(text)
}

/** `linkPrefix` goes before an anchor to make its address. */
export function inline(given: readonly Run[], linkPrefix = '#'): string {
  return stretchesOf(given)
    .map(({ script, runs }) => {
      const markup = runs
        .map((run) => (run.link ? `<a href="${linkPrefix}${run.link}">${styled(run)}</a>` : styled(run)))
        .join('')
      if (!script) return markup
      return `<span class="${classOf(script)}"${script.isRightToLeft ? ' dir="rtl"' : ''}>${markup}</span>`
    })
    .join('')
}

export function titleBlock({
  title,
  authors,
  subtitle,
}: {
  title: string
  authors?: string
  subtitle: string
}): string {
  const lines = titleLines(title).map((line) => `<span>${inline([line])}</span>`)
  return `<h1>${lines.join(' ')}</h1>
${authors ? `<p class="authors">${inline([authors])}</p>\n` : ''}<p>${inline([subtitle])}</p>`
}

export interface BlockOptions {
  linkPrefix?: string
  /** Markup that goes in before the first word, and after the last one of a paragraph or subheading. */
  opening?: string
  closing?: string
  /** For a subheading. */
  id?: string
}

export function blockMarkup(
  block: Block,
  { linkPrefix, opening = '', closing = '', id }: BlockOptions = {},
): string {
  const anchor = block.kind === 'subheading' ? id : block.anchor
  const named = anchor ? ` id="${anchor}"` : ''
  if (block.kind === 'subheading') return `<h3${named}>${opening}${inline([block.text])}${closing}</h3>`
  const text = (runs: readonly Run[]): string => inline(runs, linkPrefix)
  if (block.kind !== 'table' && block.kind !== 'tree') {
    const depth = block.depth ? ` style="--depth: ${block.depth}"` : ''
    return `<p class="${block.kind}"${named}${depth}>${opening}${text(block.runs)}${closing}</p>`
  }
  const caption = block.caption ? `<p class="caption">${opening}${text(block.caption)}</p>\n` : ''
  const first = caption ? '' : opening
  const branch = ({ runs, children }: Branch, before = ''): string =>
    `<li>${before}${text(runs)}${children.length > 0 ? `<ul>${children.map((child) => branch(child)).join('')}</ul>` : ''}</li>`
  const figure =
    block.kind === 'table' ? table(block, text, first) : `<ul class="tree">${branch(block.root, first)}</ul>`
  return `<div class="figure${isShort(block) ? ' short' : ''}"${named}>${caption}${figure}</div>`
}

function table({ shares, header, rows }: Table, text: (runs: Run[]) => string, opening: string): string {
  const heads = header.map((cell, column) => `<th>${column === 0 ? opening : ''}${text(cell)}</th>`)
  const body = rows.map((cells) => `<tr>${cells.map((cell) => `<td>${text(cell)}</td>`).join('')}</tr>`)
  const widths = shares?.map((share) => `<col style="width: ${(share * 100).toFixed(1)}%">`)
  return `${widths ? `<table class="fixed"><colgroup>${widths.join('')}</colgroup>` : '<table>'}
<thead><tr>${heads.join('')}</tr></thead>
<tbody>
${body.join('\n')}
</tbody>
</table>`
}
