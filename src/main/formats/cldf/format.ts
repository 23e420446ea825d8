import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { DataFormat, Format } from '../format.ts'
import { readText } from '../input.ts'
import { parseDelimited } from '../table/delimited.ts'
import { gridOptions, readGrid } from '../table/read.ts'
import { readCldf } from './read.ts'
import { findMetadata } from './tables.ts'
import { cldfFileNames, cldfMetadataName, formatCldf, isWrittenCldf } from './write.ts'

export const cldf: DataFormat = {
  name: 'a CLDF folder',
  endings: [],
  shape: 'cldf',
  recognise: ({ kind, path }) => (kind === 'folder' ? findMetadata(path) !== null : /\.json$/i.test(path)),
  reader: {
    read: ({ kind, path }, options) => readCldf(kind === 'folder' ? findMetadata(path)! : path, options),
    options: ['proto', 'cognates'],
    endings: ['json'],
  },
  write: formatCldf,
  folder: { files: cldfFileNames, metadata: cldfMetadataName },
  isOwn: isWrittenCldf,
}

const formsIn = (folder: string): string => join(folder, 'forms.csv')

export const cldfWithoutMetadata: Format = {
  name: 'a CLDF folder without metadata',
  endings: [],
  recognise: ({ kind, path }) => kind === 'folder' && existsSync(formsIn(path)),
  reader: {
    read: ({ path }, options) => readGrid(parseDelimited(readText(formsIn(path)), formsIn(path)), options),
    options: gridOptions,
    endings: [],
  },
}
