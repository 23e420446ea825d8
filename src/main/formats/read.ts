import type { ReadOptions } from '../../shared/importing.ts'
import { readText } from './input.ts'
import type { Reading } from './reading.ts'
import { parseDelimited } from './table/delimited.ts'
import { tableOf } from './table/grid.ts'
import { readWide } from './wide/read.ts'

export type { Reading }

/** Reads any file that Urform can import. Bad input is a `UserError` that names the file, the row and the cause. */
export async function readSource(path: string, options: ReadOptions): Promise<Reading> {
  return readWide(tableOf(parseDelimited(readText(path), path)), 'wide', options)
}

/** Reads cells that were copied from a spreadsheet, header included. */
export async function readPasted(text: string, options: ReadOptions): Promise<Reading> {
  return readWide(tableOf(parseDelimited(text, 'The pasted text')), 'wide', options)
}
