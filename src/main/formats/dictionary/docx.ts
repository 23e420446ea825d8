import * as docx from 'docx'
import { type Document, printable, type Section } from './document.ts'
import { block, paragraph } from './docx-blocks.ts'
import { guideStyle, styles } from './docx-styles.ts'
import { fontName, readFaces } from './fonts.ts'
import { margins, papers, startsPage } from './layout.ts'

const twips = docx.convertMillimetersToTwip
const { NEXT_PAGE, CONTINUOUS } = docx.SectionType

/** A Word document, with Charis SIL embedded. */
export function formatDocx({
  title,
  subtitle,
  authors,
  paper = 'A4',
  isBook,
  sections,
}: Document): Promise<Buffer> {
  const size = { width: twips(papers[paper].width), height: twips(papers[paper].height) }
  const [top, bottom, side] = [margins.top, margins.bottom, margins.side].map(twips)
  const margin = {
    top,
    bottom,
    left: side,
    right: side,
    header: twips(margins.head),
    footer: twips(margins.foot),
  }
  const width = size.width - 2 * side!
  const page = { size, margin }

  const opening = [
    paragraph([title], {
      heading: docx.HeadingLevel.TITLE,
      spacing: isBook ? { before: 3600, after: 600 } : undefined,
    }),
    ...(authors ? [paragraph([authors], { style: 'Author' })] : []),
    paragraph([subtitle], { style: 'Subtitle' }),
  ]
  const contents = [
    paragraph([{ text: 'Contents', style: 'bold' }], { style: 'TOCHeading', pageBreakBefore: true }),
    new docx.TableOfContents('Contents', { hyperlink: true, headingStyleRange: '1-1' }),
  ]
  const front: docx.ISectionOptions = isBook
    ? {
        properties: { page: { ...page, pageNumbers: { formatType: docx.NumberFormat.LOWER_ROMAN } } },
        children: [...opening, ...contents],
      }
    : { properties: { page }, footers: { default: footer() }, children: opening }

  const body = sections.map((section, index): docx.ISectionOptions => {
    const { columns = 1, blocks } = section
    const opensBook = isBook && index === 0
    return {
      properties: {
        // LibreOffice changes the running head only at a section that begins a page.
        type: isBook || startsPage(sections, index) ? NEXT_PAGE : CONTINUOUS,
        page: opensBook
          ? { ...page, pageNumbers: { start: 1, formatType: docx.NumberFormat.DECIMAL } }
          : page,
        column: { count: columns, space: twips(margins.gutter) },
      },
      headers: isBook ? { default: header(section, width) } : undefined,
      footers: { default: footer() },
      children: [
        paragraph([section.title], { heading: docx.HeadingLevel.HEADING_1 }),
        ...blocks.flatMap((each, place) => block(each, blocks[place + 1], width, columns)),
      ],
    }
  })

  const { regular, bold, italic } = readFaces()
  return docx.Packer.toBuffer(
    new docx.Document({
      title: printable(title),
      creator: printable(authors ?? ''),
      lastModifiedBy: 'Urform',
      styles,
      fonts: [{ name: fontName, data: regular, bold, italic }],
      sections: [front, ...body],
    }),
  )
}

function footer(): docx.Footer {
  const number = new docx.TextRun({ children: [docx.PageNumber.CURRENT] })
  return new docx.Footer({ children: [new docx.Paragraph({ style: 'Footer', children: [number] })] })
}

/** The section's title, between the first and the last headword of the page, which Word finds by their style. */
function header({ title, blocks }: Section, width: number): docx.Header {
  const hasGuides = blocks.some((each) => each.kind === 'entry' && each.guideWord !== undefined)
  const guide = (switches: string): docx.SimpleField[] =>
    hasGuides ? [new docx.SimpleField(`STYLEREF "${guideStyle.name}"${switches}`, ' ')] : []
  const name = new docx.TextRun({
    italics: true,
    children: [new docx.Tab(), printable(title), new docx.Tab()],
  })
  const tabStops = [
    { type: docx.TabStopType.CENTER, position: Math.round(width / 2) },
    { type: docx.TabStopType.RIGHT, position: width },
  ]
  return new docx.Header({
    children: [
      new docx.Paragraph({ style: 'Header', tabStops, children: [...guide(''), name, ...guide(' \\l')] }),
    ],
  })
}
