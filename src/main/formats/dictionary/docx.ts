import * as docx from 'docx'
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
import { fontName, readFaces } from './fonts.ts'

// Lengths are in twentieths of a point, and type sizes in half points.
const page = {
  size: { width: 11906, height: 16838 },
  margin: { top: 1250, bottom: 1360, left: 1250, right: 1250 },
}
const textWidth = page.size.width - page.margin.left - page.margin.right
const font = { ascii: fontName, hAnsi: fontName, cs: fontName, eastAsia: 'PMingLiU' }
const looks = { bold: { bold: true }, italic: { italics: true }, subscript: { subScript: true } }

/** Charis SIL asks for very wide line spacing, so every style states its own. */
function spacing(line: number, before = 0, after = 0): docx.ISpacingProperties {
  return { line, before, after, lineRule: docx.LineRuleType.EXACT }
}

/** Named styles, so that an editor can restyle all entries at once. */
const styles: docx.IStylesOptions = {
  default: {
    document: { run: { font, size: 20, noProof: true }, paragraph: { spacing: spacing(270) } },
    title: { run: { font, size: 38 }, paragraph: { alignment: 'center', spacing: spacing(500, 0, 100) } },
    heading1: {
      run: { font, size: 27, bold: true },
      paragraph: { keepNext: true, outlineLevel: 0, spacing: spacing(360, 400, 140) },
    },
    heading2: {
      run: { font, size: 23, bold: true },
      paragraph: { keepNext: true, outlineLevel: 1, spacing: spacing(310, 200, 60) },
    },
  },
  paragraphStyles: [
    { id: 'subtitle', name: 'Subtitle', paragraph: { alignment: 'center', spacing: spacing(270, 0, 300) } },
    { id: 'text', name: 'Dictionary Text', paragraph: { spacing: spacing(270, 60, 120) } },
    {
      id: 'entry',
      name: 'Dictionary Entry',
      paragraph: { keepNext: true, indent: { left: 400, hanging: 400 }, spacing: spacing(270, 120) },
    },
    {
      id: 'detail',
      name: 'Dictionary Detail',
      run: { size: 19 },
      paragraph: { indent: { left: 400 }, spacing: spacing(260) },
    },
    {
      id: 'index',
      name: 'Dictionary Index',
      run: { size: 18 },
      paragraph: { indent: { left: 180, hanging: 180 }, spacing: spacing(245) },
    },
    { id: 'cell', name: 'Dictionary Table', run: { size: 19 }, paragraph: { spacing: spacing(260, 20, 20) } },
  ],
}

/** A Word document on A4 paper, with Charis SIL embedded. */
export function formatDocx({ title, subtitle, authors, sections }: Document): Promise<Buffer> {
  const { regular, bold, italic } = readFaces()
  const opening = [
    new docx.Paragraph({ heading: docx.HeadingLevel.TITLE, text: printable(title) }),
    ...[authors ?? [], subtitle]
      .flat()
      .map((text) => new docx.Paragraph({ style: 'subtitle', text: printable(text) })),
  ]
  const pageNumber = new docx.Paragraph({
    alignment: 'center',
    children: [new docx.TextRun({ size: 18, children: [docx.PageNumber.CURRENT] })],
  })
  const footers = { default: new docx.Footer({ children: [pageNumber] }) }
  return docx.Packer.toBuffer(
    new docx.Document({
      title: printable(title),
      creator: '',
      lastModifiedBy: 'Urform',
      styles,
      fonts: [{ name: fontName, data: regular, bold, italic }],
      sections: [{ ...stretch(opening), footers }, ...sections.map(section)],
    }),
  )
}

function section({ title, columns, blocks }: Section): docx.ISectionOptions {
  const heading = new docx.Paragraph({ heading: docx.HeadingLevel.HEADING_1, text: printable(title) })
  return stretch([heading, ...blocks.flatMap(simplified).map(block)], columns)
}

/** Columns start on a new page, so that a word processor need not balance them within one. */
function stretch(children: docx.FileChild[], count = 1): docx.ISectionOptions {
  const type = count > 1 ? docx.SectionType.NEXT_PAGE : docx.SectionType.CONTINUOUS
  return { properties: { type, page, column: { count, space: 280 } }, children }
}

function block(content: Exclude<Block, Tree>): docx.FileChild {
  if (content.kind === 'table') return table(content)
  if (content.kind === 'subheading') {
    return new docx.Paragraph({ heading: docx.HeadingLevel.HEADING_2, text: printable(content.text) })
  }
  const runs = inline(content.runs)
  const children = content.anchor ? [new docx.Bookmark({ id: content.anchor, children: runs })] : runs
  const indent = content.depth ? { left: 400 + 200 * content.depth } : undefined
  return new docx.Paragraph({ style: content.kind, indent, children })
}

function table(content: Table): docx.Table {
  const rule = { style: docx.BorderStyle.SINGLE, size: 4 }
  const row = (cells: Run[][], tableHeader?: true): docx.TableRow =>
    new docx.TableRow({
      tableHeader,
      cantSplit: true,
      children: cells.map(
        (cell) =>
          new docx.TableCell({
            borders: tableHeader && { bottom: rule },
            children: [new docx.Paragraph({ style: 'cell', children: inline(cell) })],
          }),
      ),
    })
  const columnWidths = columnShares(content).map((share) => Math.round(share * textWidth))
  return new docx.Table({
    columnWidths,
    width: { type: docx.WidthType.DXA, size: columnWidths.reduce((sum, width) => sum + width, 0) },
    layout: docx.TableLayoutType.FIXED,
    borders: { ...docx.TableBorders.NONE, top: rule, bottom: rule },
    rows: [row(content.header, true), ...content.rows.map((cells) => row(cells))],
  })
}

function inline(runs: readonly Run[]): docx.ParagraphChild[] {
  return tidied(runs).map(({ text, style, link }) => {
    const run = new docx.TextRun({ text, ...(style && looks[style]) })
    return link ? new docx.InternalHyperlink({ anchor: link, children: [run] }) : run
  })
}
