// The pages of HTML from which a PDF is printed.
import type { Block, Document, Section } from './document.ts'
import { blockMarkup, blockStyles, fontFaces, inline, scriptStyles, titleBlock } from './html-blocks.ts'
import { guideWordsOf, margins, papers, startsPage } from './layout.ts'

/** A block, or without one the heading of its section. */
export interface Item {
  section: Section
  block?: Block
  anchor?: string
  guideWord?: string
  startsPage?: boolean
}

export interface RunningHead {
  left?: string
  centre?: string
  right?: string
}

/**
 * Chromium tells where something has come to stand only by the links that it prints. So an item's start and end are
 * links of no width, and these schemes tell them from those that a reader follows.
 */
export const schemes = { link: 'link:', start: 'start:', end: 'end:' }

export const sectionAnchor = (index: number): string => `section${index}`

export function itemsOf({ sections }: Document): Item[] {
  return sections.flatMap((section, index) => {
    const guideWords = guideWordsOf(section)
    return [
      { section, anchor: sectionAnchor(index), startsPage: startsPage(sections, index) },
      ...section.blocks.map((block, place) => ({
        section,
        block,
        anchor: block.kind === 'subheading' ? undefined : block.anchor,
        guideWord: guideWords[place],
      })),
    ]
  })
}

function page({ paper = 'A4' }: Document, margin: string, styles: string, body: string): string {
  const { width, height } = papers[paper]
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; font-src data:">
<style>
@page { size: ${width}mm ${height}mm; margin: ${margin} }${blockStyles}
body { font-size: 10pt; line-height: 1.3; text-rendering: geometricPrecision }${styles}
${scriptStyles(body)}
${fontFaces()}
</style>
${body}
</html>`
}

const partStyles = `
header { margin-bottom: 2em }
h2.opens { break-before: page }
h2.opens, h2:first-child { margin-top: 0 }
.panel { column-gap: ${margins.gutter}mm }
h3:has(+ .index) { font-size: 1em }
.mark { margin-right: -1px; padding-right: 1px; font-size: 2px; line-height: 0 }`

/** The items from `first` on. The last `watched` of them have both ends marked, and others their start, if it is needed. */
export function partMarkup(
  document: Document,
  items: readonly Item[],
  first: number,
  watched: number,
): string {
  const mark = (scheme: string, index: number): string =>
    `<a class="mark" href="${scheme}${first + index}"></a>`
  const pieces = items.map(({ section, block, anchor, guideWord, startsPage }, index) => {
    const isWatched = index >= items.length - watched
    const isSought = anchor !== undefined || guideWord !== undefined || block?.kind === 'subheading'
    const opening = isWatched || isSought ? mark(schemes.start, index) : ''
    const closing = isWatched ? mark(schemes.end, index) : ''
    const markup = block
      ? blockMarkup(block, { linkPrefix: schemes.link, opening, closing })
      : `<h2${startsPage ? ' class="opens"' : ''}>${opening}${inline([section.title])}</h2>`
    const columns = (section.columns ?? 1) > 1 ? ` class="panel" style="columns: ${section.columns}"` : ''
    const opens = block && !items[index - 1]?.block ? `<div${columns}>` : ''
    return opens + markup + (block && !items[index + 1]?.block ? '</div>' : '')
  })
  const title =
    first === 0 && !document.isBook && document.title ? `<header>${titleBlock(document)}</header>\n` : ''
  const { top, side, bottom } = margins
  return page(document, `${top}mm ${side}mm ${bottom}mm`, partStyles, title + pieces.join('\n'))
}

const furnitureStyles = `
header, nav { padding: ${margins.top}mm ${margins.side}mm 0; break-after: page }
header { padding-top: 85mm; font-size: 1.2em }
h1 { margin-bottom: 1.4em; font-size: 2.1em }
.authors { margin-bottom: 1.6em }
nav h2 { margin: 0 0 1em }
nav a { display: flex; gap: 0.5em; align-items: baseline; margin-bottom: 0.45em }
.leader { flex: 1; border-bottom: 1px dotted }
.sheet { display: grid; grid-template: 1fr auto / 1fr auto 1fr; column-gap: 1em; box-sizing: border-box; height: 99.8vh; padding: ${margins.head}mm ${margins.side}mm ${margins.foot}mm; font-size: 9pt; white-space: nowrap; break-before: page }
.sheet > :nth-child(3) { text-align: right }
.sheet > :last-child { grid-column: 1 / -1; text-align: center }`

/** A book's title page and contents, and then a sheet to lay over each page of the text, with its head and its number. */
export function furnitureMarkup(
  document: Document,
  sectionPages: readonly number[],
  heads: readonly RunningHead[],
): string {
  const contents = document.sections.map(
    ({ title }, index) =>
      `<a href="${schemes.link}${sectionAnchor(index)}"><span>${inline([title])}</span><span class="leader"></span>${sectionPages[index]! + 1}</a>`,
  )
  for (const title of document.laterSections ?? [])
    contents.push(`<a><span>${inline([title])}</span><span class="leader"></span></a>`)
  const front = `<header>${titleBlock(document)}</header>\n<nav><h2>Contents</h2>${contents.join('\n')}</nav>\n`
  const sheets = heads.map(
    ({ left = '', centre = '', right = '' }, index) =>
      `<div class="sheet"><p>${inline([left])}</p><i>${inline([centre])}</i><p>${inline([right])}</p><p>${index + 1}</p></div>`,
  )
  return page(document, '0', furnitureStyles, (document.isBook ? front : '') + sheets.join('\n'))
}
