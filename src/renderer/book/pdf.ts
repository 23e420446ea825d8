import { getDocument, type PDFPageProxy, PDFWorker } from 'pdfjs-dist'
import PdfThread from 'pdfjs-dist/build/pdf.worker.min.mjs?worker'

export interface DrawnPage {
  picture: ImageBitmap
  /** For those who do not see the picture. */
  text: string
}

const worker = PDFWorker.create({ port: new PdfThread() })

async function draw(page: PDFPageProxy, width: number): Promise<DrawnPage> {
  const viewport = page.getViewport({ scale: width / page.getViewport({ scale: 1 }).width })
  const canvas = Object.assign(document.createElement('canvas'), { width, height: viewport.height })
  await page.render({ canvas, viewport }).promise
  const { items } = await page.getTextContent()
  const text = items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join('')
  return { picture: await createImageBitmap(canvas), text }
}

/** The pages of a PDF one by one, each `width` pixels wide. */
export async function* drawnPages(pdf: Uint8Array, width: number): AsyncGenerator<DrawnPage> {
  // The worker takes the bytes away, so it gets a copy.
  const loading = getDocument({ data: pdf.slice(), worker, isEvalSupported: false, useWasm: false })
  try {
    const document = await loading.promise
    for (let number = 1; number <= document.numPages; number++)
      yield await draw(await document.getPage(number), width)
  } finally {
    await loading.destroy()
  }
}
