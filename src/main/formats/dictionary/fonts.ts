import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'

export const fontName = 'Charis SIL'

/** The faces that a dictionary uses, as TrueType files. The SIL Open Font License allows embedding them. */
export function readFaces(): Record<'regular' | 'bold' | 'italic', Buffer> {
  const { resolve } = createRequire(import.meta.url)
  const read = (face: string): Buffer =>
    readFileSync(resolve(`@expo-google-fonts/charis-sil/${face}/CharisSIL_${face}.ttf`))
  return { regular: read('400Regular'), bold: read('700Bold'), italic: read('400Regular_Italic') }
}
