import { createHash } from 'node:crypto'
import type { Block, Document, Section } from './document.ts'
import {
  blockMarkup,
  blockStyles,
  escaped,
  fontFaces,
  inline,
  scriptStyles,
  titleBlock,
} from './html-blocks.ts'
import { searchScript } from './html-search.ts'
import { isList, margins } from './layout.ts'
import { blankSeal, sealedText } from './seal.ts'

/** An index is cut into panels of so many lines, so that the end of a column is never far from the start of the next. */
const linesInPanel = 72

const styles = `
[hidden], .searching :is(header, nav, h3, section:not(:has(article:not([hidden]))), .blocks > :not(article)) { display: none }
header { margin: 2.5em 0 1.5em }
nav h2 { font-size: 1.15em }
nav ol { margin: 0; padding: 0; columns: 15em; list-style: none }
.jumps { display: flex; flex-wrap: wrap; gap: 0.1em 0.9em; margin-bottom: 1em }
.jumps a, nav a { display: inline-block; min-width: 1.5em; padding: 0.1em 0 }
article { margin-top: 0.8em }
.panel { column-width: 9em; column-gap: 1.5em }
.panel + .panel { margin-top: 0.6em; padding-top: 0.6em; border-top: 1px solid #8884 }
@media screen {
  :root { color-scheme: light dark; --paper: #fff; --ink: #1d1d1b; --link: #1c5785; --mark: #fbeab9; scroll-padding-top: 4.5em; -webkit-text-size-adjust: 100% }
  body { max-width: 48em; margin: 0 auto 4em; padding: 0 1em; background: var(--paper); color: var(--ink); font-size: 1.06rem; line-height: 1.45 }
  a { color: var(--link); text-decoration: underline; text-decoration-color: #8886; text-underline-offset: 0.15em }
  a:hover { text-decoration-color: currentColor }
  .figure { overflow-x: auto }
  .fixed { min-width: 36em }
  .entry:target, .text:target, :target > .caption { background: var(--mark) }
  ::highlight(found) { background: var(--mark); text-decoration: underline }
  .bar { position: sticky; top: 0; display: flex; gap: 0.8em; align-items: baseline; padding: 0.6em 0; border-bottom: 1px solid #8884; background: var(--paper) }
  .bar input { flex: 1; min-width: 0; padding: 0.2em 0.5em; border: 1px solid #888; border-radius: 4px; font: inherit }
  .bar input:disabled { visibility: hidden }
  .bar output { font-size: 0.85em; white-space: nowrap }
}
@media screen and (prefers-color-scheme: dark) { :root { --paper: #1b1c1e; --ink: #e4e2dd; --link: #8fc0e8; --mark: #57491c } }
@media print { body { font-size: 10pt; line-height: 1.3 } .bar, nav, .jumps { display: none } }`

/** One page that needs no other file and reaches no network. Without its script, it lacks only the search. */
export function formatHtml(document: Document): string {
  const { title, authors, paper = 'A4', isBook, sections } = document
  const contents = sections.map(
    (each, index) => `<li><a href="#section${index}">${inline([each.title])}</a></li>`,
  )
  const main = `<main>
<header>
${titleBlock(document)}
</header>
${isBook ? `<nav aria-labelledby="contents"><h2 id="contents">Contents</h2><ol>${contents.join('')}</ol></nav>` : ''}
${sections.map(section).join('\n')}
</main>`
  const bar = `<div class="bar" role="search"><input type="search" aria-label="Search the entries" placeholder="Search forms and glosses" autocapitalize="off" spellcheck="false" disabled><output></output><a href="#contents">Contents</a></div>`
  const isSearched = isBook && main.includes('<article>')
  const digest = createHash('sha256').update(searchScript).digest('base64')
  return sealedText(`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<!-- ${blankSeal} -->
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; font-src data:; script-src 'sha256-${digest}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
${authors ? `<meta name="author" content="${escaped(authors).replaceAll('"', '&quot;')}">\n` : ''}<title>${escaped(title)}</title>
<style>
@page { size: ${paper}; margin: ${margins.side}mm; @bottom-center { content: counter(page) } }${blockStyles}${styles}
${scriptStyles(main)}
${fontFaces()}
</style>
</head>
<body>
${isSearched ? `${bar}\n${main}\n<script type="module">${searchScript}</script>` : main}
</body>
</html>
`)
}

function section(content: Section, index: number): string {
  const { title, columns = 1, blocks } = content
  const subheadings = isList(content) ? blocks.filter((block) => block.kind === 'subheading') : []
  const ids = new Map<Block, string>(subheadings.map((block, place) => [block, `section${index}_${place}`]))
  const jumps = subheadings.map((block) => `<a href="#${ids.get(block)}">${inline([block.text])}</a>`)
  const body = grouped(blocks).map((group) => {
    const markup = group.map((block) => blockMarkup(block, { id: ids.get(block) })).join('\n')
    if (group[0]!.kind === 'entry') return `<article>${markup}</article>`
    return group[0]!.kind === 'index' && columns > 1
      ? `<div class="panel" style="column-count: ${columns}">${markup}</div>`
      : markup
  })
  return `<section>
<h2 id="section${index}">${inline([title])}</h2>
<div class="blocks">
${jumps.length > 1 ? `<p class="jumps">${jumps.join(' ')}</p>\n` : ''}${body.join('\n')}
</div>
</section>`
}

/** An entry with its details, a panel of an index, or any other block alone. */
function grouped(blocks: readonly Block[]): Block[][] {
  const groups: Block[][] = []
  for (const block of blocks) {
    const last = groups.at(-1) ?? []
    const continues =
      block.kind === 'detail'
        ? last[0]?.kind === 'entry'
        : block.kind === 'index' && last[0]?.kind === 'index' && last.length < linesInPanel
    if (continues) last.push(block)
    else groups.push([block])
  }
  return groups
}
