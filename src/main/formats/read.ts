import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { UserError } from '../../core/errors.ts'
import { checkLimit } from '../../core/limits.ts'
import type { ReadOptions } from '../../shared/import/preview.ts'
import { isArchive } from './archive.ts'
import { readCldf } from './cldf/read.ts'
import { findMetadata } from './cldf/tables.ts'
import { onFile } from '../file-errors.ts'
import { readBytes, textOf } from './input.ts'
import { parseWordlist } from './long/lingpy-text.ts'
import { readLong } from './long/read.ts'
import type { Reading } from './reading.ts'
import { parseDelimited } from './table/delimited.ts'
import { type Grid, tableOf } from './table/grid.ts'
import { guessLayout } from './table/layout.ts'
import { readWide } from './wide/read.ts'

export type { Reading }

/** Reads any file or CLDF folder that Urform can import. Bad input is a `UserError` with file, row and cause. */
export async function readSource(path: string, options: ReadOptions): Promise<Reading> {
  if (onFile('read', path, () => statSync(path)).isDirectory()) return readFolder(path, options)
  if (/\.json$/i.test(path)) return readCldf(path, options)
  const bytes = readBytes(path)
  if (!isArchive(bytes)) return readDelimited(textOf(bytes, path), path, options)
  // The workbook library is slow to load, and most runs do not need it.
  const { readSheet } = await import('./table/workbook.ts')
  const { grid, ...sheets } = await readSheet(bytes, path, options.sheet)
  const reading = readGrid(grid, options)
  return { ...reading, preview: { ...reading.preview, ...sheets } }
}

/** Reads cells that were copied from a spreadsheet, header included. */
export async function readPasted(text: string, options: ReadOptions): Promise<Reading> {
  const name = 'The pasted text'
  checkLimit('fileBytes', text.length, name)
  return readDelimited(text, name, options)
}

async function readFolder(folder: string, options: ReadOptions): Promise<Reading> {
  const metadata = findMetadata(folder)
  if (metadata !== null) return readCldf(metadata, options)
  const forms = join(folder, 'forms.csv')
  if (existsSync(forms)) return readSource(forms, options)
  throw new UserError(`${folder} is a folder, and holds no CLDF dataset. Choose a file.`)
}

function readDelimited(text: string, name: string, options: ReadOptions): Reading {
  return readGrid(parseWordlist(text, name) ?? parseDelimited(text, name), options)
}

function readGrid(grid: Grid, options: ReadOptions): Reading {
  const table = tableOf(grid)
  const layout = options.layout ?? guessLayout(table, options.proto)
  if (layout === 'long') return readLong(table, options)
  if (options.cognates !== undefined) {
    throw new UserError(
      `${table.name} has a column or row for each language, so it has no cognate column to choose.`,
    )
  }
  return readWide(table, layout, options)
}
