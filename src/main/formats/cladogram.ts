import { layOut, markRadius, nameOffset, rowHeight } from '../../core/family/layout.ts'
import type { Family, Taxon } from '../../core/family/tree.ts'
import { fontName } from './dictionary/fonts.ts'
import { escaped, fontFaces } from './dictionary/html-blocks.ts'
import type { Format } from './format.ts'
import { opening } from './signatures.ts'

type Named = Taxon & { name: string }

export interface Figure {
  svg: string
  title: string
  width: number
  height: number
}

const signature = '<desc>A family tree, drawn by Urform.</desc>'
const [padding, fontSize] = [16, 15]

export const svg: Format = {
  name: 'a tree in SVG',
  endings: ['svg'],
  isOwn: (bytes) => opening(bytes).includes(signature),
}

const labelOf = ({ name, excluded }: Named): string => (excluded ? `${name} (left out)` : name)

/** In ems, and generous, since the reader's font is not known. */
function widthOf(text: string): number {
  const widths = [...text.replace(/\p{M}/gu, '')].map((letter) =>
    /[\u2e80-\u{10ffff}MW]/u.test(letter) ? 1.05 : /[\p{Lu}mw]/u.test(letter) ? 0.85 : 0.6,
  )
  return widths.reduce((sum, width) => sum + width, 0)
}

const mark = (x: number, y: number, reconstructed: boolean): string =>
  `<circle cx="${x}" cy="${y}" r="${markRadius}" stroke="#000" fill="${reconstructed ? '#fff' : '#000'}"/>`

const label = (x: number, y: number, text: string, attributes: string): string =>
  `<text x="${x + nameOffset}" y="${y + 4.5}"${attributes}>${escaped(text)}</text>`

/** The tree in black on white, with a key. Names stay text, so that they can be searched and restyled. */
export function drawCladogram(family: Family<Named>, title: string): Figure {
  const { vertices, height: treeHeight } = layOut(family)
  // Sisters share a stretch of their branches, which would print heavier if each were a path of its own.
  const branches = [...Map.groupBy(vertices, ({ language }) => language.excluded)].map(
    ([excluded, some]) =>
      `<path d="${some.map(({ branch }) => branch ?? '').join('')}"${excluded ? ' stroke-dasharray="3 3"' : ''}/>`,
  )
  const languages = vertices.map(({ language, x, y }) => {
    const weight = family.childrenOf(language.id).length > 0 ? ' font-weight="bold"' : ''
    return mark(x, y, language.reconstructed) + label(x, y, labelOf(language), weight)
  })
  const [keyX, keyY] = [vertices[0]?.x ?? 0, treeHeight + rowHeight]
  const key = ['attested', 'reconstructed'].map(
    (text, index) =>
      mark(keyX + 90 * index, keyY, index === 1) + label(keyX + 90 * index, keyY, text, ' font-size="12"'),
  )
  const ends = vertices.map(({ language, x }) => x + nameOffset + fontSize * widthOf(labelOf(language)))
  const width = Math.ceil(Math.max(keyX + 200, ...ends)) + 2 * padding
  const height = keyY + rowHeight / 2 + 2 * padding
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">
${signature}
<title>${escaped(title)}</title>
<rect width="${width}" height="${height}" fill="#fff"/>
<g transform="translate(${padding} ${padding})" font-family="'${fontName}', 'Noto Serif', serif" font-size="${fontSize}">
<g fill="none" stroke="#000" shape-rendering="crispEdges">
${branches.join('\n')}
</g>
${[...languages, ...key].join('\n')}
</g>
</svg>
`
  return { svg, title, width, height }
}

/** A page to print, of the figure's own size, so that the PDF can go into a paper as it is. */
export function figurePage({ svg, title, width, height }: Figure): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>${escaped(title)}</title>
<style>
@page { size: ${width}px ${height + 1}px; margin: 0 }
body { margin: 0; font-variant-ligatures: no-common-ligatures }
svg { display: block }
${fontFaces()}
</style>
${svg}</html>
`
}
