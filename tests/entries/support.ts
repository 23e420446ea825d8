import { readSource } from '../../src/main/formats/read.ts'
import type { ReadOptions } from '../../src/shared/import/preview.ts'
import { fileWith } from '../formats/support.ts'

export const guid = (number: number) => `00000000-0000-4000-8000-${String(number).padStart(12, '0')}`
export const form = (lang: string, text: string, name = 'form') =>
  `<${name} lang="${lang}"><text>${text}</text></${name}>`

/** On one line. */
export const entry = (number: number, headword: string, gloss: string, more = '') =>
  `<entry guid="${guid(number)}"><lexical-unit>${form('xx', headword)}</lexical-unit>${more}` +
  `<sense id="s${number}">${form('en', gloss, 'gloss')}</sense></entry>`

/** The first entry is on line 3. */
export const lift = (...entries: string[]) =>
  `<?xml version="1.0"?>\n<lift version="0.13">\n${entries.join('\n')}\n</lift>\n`

/** Lines are separated by ` / `, and `%` stands for the backslash. */
export const sfm = (text: string) => `${text.replaceAll(' / ', '\n').replaceAll('%', '\\')}\n`

export const readAs = (
  name: string,
  content: string | Uint8Array,
  options: ReadOptions = { language: 'East' },
) => readSource(fileWith(content, name), options)
