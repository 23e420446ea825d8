import { opening } from '../signatures.ts'

const ending = ': a comparative dictionary'
const endingInHex = Buffer.from(ending, 'utf16le').swap16().toString('hex').toUpperCase()
/** A title beyond ASCII is in hexadecimal UTF-16. */
const pdfTitle = new RegExp(`/Title [(<].*(${ending}\\)|${endingInHex}>)\n/Creator .*\n/Producer \\(Skia/PDF`)

/** Tell a book from before books were sealed, so that a script can go on exporting to its path. No sealed book passes. */
export const unsealed = {
  latex: (bytes: Buffer): boolean =>
    bytes.includes('\\urform_font_for:n') && bytes.includes(`${ending}\\par}`),
  html: (bytes: Buffer): boolean =>
    opening(bytes).includes(`${ending}</title>\n<style>\n@page { size: A4; margin: 22mm 22mm 24mm;`),
  // An annotated PDF has a second end.
  pdf: (bytes: Buffer): boolean =>
    pdfTitle.test(opening(bytes)) && bytes.indexOf('%%EOF') === bytes.lastIndexOf('%%EOF'),
}
