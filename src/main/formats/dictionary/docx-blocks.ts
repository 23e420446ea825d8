import * as docx from 'docx'
import { columnShares } from './columns.ts'
import { type Block, emboldened, type Run, type Table, type Tree } from './document.ts'
import { detailIndent, guideStyle } from './docx-styles.ts'
import { isShort, railDrawings, styleOf, treeRows } from './layout.ts'
import { han } from './scripts.ts'
import { fenced, stretchesOf } from './stretches.ts'

const looks = { bold: { bold: true }, italic: { italics: true }, subscript: { subScript: true } }

interface Extras {
  anchor?: string
  /** Whether its first bold words are what the running head quotes. */
  guides?: boolean
  /** What goes before the runs. */
  opening?: docx.TextRun
}

export function paragraph(
  given: readonly Run[],
  options: docx.IParagraphOptions,
  { anchor, guides, opening }: Extras = {},
): docx.Paragraph {
  const stretches = stretchesOf(given).flatMap(fenced)
  const pieces = stretches.flatMap(({ script, runs }) => runs.map((run) => ({ ...run, script })))
  const guide = guides ? pieces.findIndex(({ style }) => style === 'bold') : -1
  const runs = pieces.map(({ text, style, link, script }, index) => {
    const run = new docx.TextRun({
      text,
      style: index === guide ? guideStyle.id : undefined,
      font: script?.wordFont,
      rightToLeft: script?.isRightToLeft || undefined,
      ...(style && looks[style]),
    })
    return link ? new docx.InternalHyperlink({ anchor: link, children: [run] }) : run
  })
  // An exact line would clip the stacks of Tibetan or the vowels of Arabic.
  const isTall = stretches.some(({ script }) => script && script !== han && script.name !== 'Greek')
  return new docx.Paragraph({
    ...options,
    spacing: isTall
      ? { ...options.spacing, line: 260, lineRule: docx.LineRuleType.AT_LEAST }
      : options.spacing,
    children: [
      ...(opening ? [opening] : []),
      ...(anchor ? [new docx.Bookmark({ id: anchor, children: runs })] : runs),
    ],
  })
}

/** `width` is that of the page's text. */
export function block(
  content: Block,
  next: Block | undefined,
  width: number,
  columns: number,
): docx.FileChild[] {
  if (content.kind === 'subheading')
    return [paragraph([content.text], { heading: docx.HeadingLevel.HEADING_2 })]
  const { anchor } = content
  if (content.kind === 'table' || content.kind === 'tree') {
    const caption = content.caption ? [paragraph(content.caption, { style: 'Caption' }, { anchor })] : []
    // Word would join two tables that have nothing between them.
    const gap = paragraph([], { style: 'gap' }, content.caption ? {} : { anchor })
    return [...caption, ...(content.kind === 'table' ? [table(content, width)] : tree(content)), gap]
  }
  const { kind, depth, runs, guideWord } = content
  const { left, hanging, step } = detailIndent
  const options = {
    style: styleOf(content, columns),
    widowControl: true,
    indent: depth ? { left: left + step * depth, hanging } : undefined,
    keepNext: (kind === 'entry' && next?.kind === 'detail') || undefined,
  }
  return [paragraph(runs, options, { anchor, guides: guideWord !== undefined })]
}

function table(content: Table, width: number): docx.Table {
  const rule = { style: docx.BorderStyle.SINGLE, size: 4 }
  const columnWidths = columnShares(content).map((share) => Math.round(share * width))
  const row = (cells: Run[][], index: number): docx.TableRow =>
    new docx.TableRow({
      tableHeader: index === 0 || undefined,
      cantSplit: true,
      children: cells.map((cell) => {
        const keepNext = index === 0 || (isShort(content) && index < content.rows.length) || undefined
        return new docx.TableCell({
          borders: index === 0 ? { bottom: rule } : undefined,
          children: [paragraph(index === 0 ? cell.map(emboldened) : cell, { style: 'cell', keepNext })],
        })
      }),
    })
  const inner = content.shares && { insideHorizontal: { ...rule, size: 2, color: 'CCCCCC' } }
  return new docx.Table({
    columnWidths,
    width: { type: docx.WidthType.DXA, size: columnWidths.reduce((sum, each) => sum + each, 0) },
    layout: docx.TableLayoutType.FIXED,
    margins: { left: 80, right: 80 },
    borders: { ...docx.TableBorders.NONE, top: rule, bottom: rule, ...inner },
    rows: [content.header, ...content.rows].map(row),
  })
}

function tree(content: Tree): docx.Paragraph[] {
  const keepNext = isShort(content) || undefined
  return treeRows(content.root).map(({ rails, runs }) => {
    const text = rails.map((rail) => railDrawings[rail]).join('')
    return paragraph(
      runs,
      { style: 'tree', keepNext },
      { opening: new docx.TextRun({ text, font: 'Courier New', size: 23 }) },
    )
  })
}
