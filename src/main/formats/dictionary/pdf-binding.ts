// Joins printed parts into one PDF.
import {
  PDFArray,
  PDFDict,
  PDFDocument,
  PDFHexString,
  PDFName,
  type PDFPage,
  type PDFRef,
  PDFString,
} from '@cantoo/pdf-lib'
import { printable } from './document.ts'
import { blankSeal, sealed } from './seal.ts'

/** A link as it was printed. Pages count from 0, and `rect` is left, bottom, right, top, in points from the bottom left. */
export interface PrintedLink {
  address: string
  page: number
  rect: [number, number, number, number]
}

export interface Printout {
  pdf: PDFDocument
  links: PrintedLink[]
}

export interface Bookmark {
  title: string
  place: PrintedLink
  children?: Bookmark[]
}

/** The window stays alive while a large file is read or written. */
const objectsPerTick = 500

/** Reads a PDF that Chromium printed, and takes the links out of its pages. */
export async function readPrintout(bytes: Uint8Array): Promise<Printout> {
  const pdf = await PDFDocument.load(bytes, { parseSpeed: objectsPerTick, updateMetadata: false })
  const links = pdf.getPages().flatMap(({ node }, page) => {
    const annotations = node.Annots()?.asArray() ?? []
    node.delete(PDFName.Annots)
    return annotations.map((reference): PrintedLink => {
      const annotation = pdf.context.lookup(reference, PDFDict)
      const address = annotation
        .lookup(PDFName.of('A'), PDFDict)
        .lookup(PDFName.of('URI'), PDFString)
        .asString()
      const { x, y, width, height } = annotation.lookup(PDFName.of('Rect'), PDFArray).asRectangle()
      return { address, page, rect: [x, y, x + width, y + height] }
    })
  })
  return { pdf, links }
}

/** A PDF in the making. Its pages are counted without the front matter, which is added last. */
export class Binding {
  readonly #pdf: PDFDocument
  readonly #pages: PDFPage[] = []
  #front: PDFPage[] = []

  private constructor(pdf: PDFDocument) {
    this.#pdf = pdf
  }

  static async begin(title: string, authors = ''): Promise<Binding> {
    const pdf = await PDFDocument.create({ updateMetadata: false })
    pdf.setTitle(printable(title), { showInWindowTitleBar: true })
    pdf.setAuthor(printable(authors))
    pdf.setCreator('Urform')
    pdf.setLanguage('en')
    pdf.catalog.set(PDFName.of('Urform'), PDFString.of(blankSeal))
    return new Binding(pdf)
  }

  get pageCount(): number {
    return this.#pages.length
  }

  /** Adds the first `count` pages of a printout. */
  async add({ pdf }: Printout, count: number): Promise<void> {
    for (const page of await this.#pdf.copyPages(pdf, pdf.getPageIndices().slice(0, count)))
      this.#pages.push(this.#pdf.addPage(page))
  }

  /** Lays the last pages of a printout over those bound so far, and puts the others in front. */
  async furnish({ pdf }: Printout): Promise<void> {
    const count = pdf.getPageCount() - this.pageCount
    const sheets = await this.#pdf.embedPages(pdf.getPages().slice(count))
    for (const [index, page] of this.#pages.entries()) page.drawPage(sheets[index]!)
    const front = await this.#pdf.copyPages(pdf, pdf.getPageIndices().slice(0, count))
    this.#front = front.map((page, index) => this.#pdf.insertPage(index, page))
    const labels = this.#pdf.context.obj({ Nums: [0, { S: 'r' }, count, { S: 'D' }] })
    if (count > 0) this.#pdf.catalog.set(PDFName.of('PageLabels'), labels)
  }

  link({ page, rect }: PrintedLink, to: PrintedLink, isInFront = false): void {
    const { context } = this.#pdf
    const annotation = {
      Type: 'Annot',
      Subtype: 'Link',
      Rect: rect,
      Border: [0, 0, 0],
      Dest: this.#destination(to),
    }
    const { node } = (isInFront ? this.#front : this.#pages)[page]!
    node.addAnnot(context.register(context.obj(annotation)))
  }

  outline(bookmarks: readonly Bookmark[]): void {
    if (bookmarks.length === 0) return
    const { context } = this.#pdf
    const list = (sisters: readonly Bookmark[], Parent: PDFRef): { First?: PDFRef; Last?: PDFRef } => {
      const references = sisters.map(() => context.nextRef())
      for (const [index, { title, place, children = [] }] of sisters.entries()) {
        const item = {
          Title: PDFHexString.fromText(printable(title)),
          Dest: this.#destination(place),
          Parent,
          Prev: references[index - 1],
          Next: references[index + 1],
          // A negative count folds it.
          ...(children.length > 0 && { ...list(children, references[index]!), Count: -children.length }),
        }
        context.assign(references[index]!, context.obj(item))
      }
      return { First: references[0], Last: references.at(-1) }
    }
    const root = context.nextRef()
    context.assign(root, context.obj({ Type: 'Outlines', ...list(bookmarks, root), Count: bookmarks.length }))
    this.#pdf.catalog.set(PDFName.of('Outlines'), root)
    if (this.#front.length > 0) this.#pdf.catalog.set(PDFName.of('PageMode'), PDFName.of('UseOutlines'))
  }

  async save(): Promise<Uint8Array> {
    return sealed(Buffer.from(await this.#pdf.save({ objectsPerTick })))
  }

  #destination({ page, rect }: PrintedLink): PDFArray {
    return this.#pdf.context.obj([this.#pages[page]!.ref, 'XYZ', null, Math.round(rect[3]) + 16, null])
  }
}
