import type { DataFormat, Format } from '../format.ts'
import { textOf } from '../input.ts'
import { parseDelimited } from '../table/delimited.ts'
import { gridOptions, readGrid } from '../table/read.ts'
import { findForms, findMetadata, volumeOf } from './folders.ts'
import { readCldf } from './read.ts'
import { cldfFileNames, cldfMetadataName, formatCldf, isWrittenCldf } from './write.ts'

export const cldf: DataFormat = {
  name: 'a CLDF folder',
  endings: [],
  shape: 'cldf',
  recognise: (source) =>
    source.kind === 'text' ? /\.json$/i.test(source.path) : findMetadata(source) !== null,
  reader: {
    read: (source, options) =>
      readCldf(
        volumeOf(source),
        source.kind === 'text' ? source.path : findMetadata(source)!,
        options,
        source.progress,
      ),
    options: ['proto', 'cognates', 'roles', 'conventions', 'confirmed', 'drop'],
    endings: ['json', 'zip'],
  },
  write: formatCldf,
  folder: { files: cldfFileNames, metadata: cldfMetadataName },
  isOwn: isWrittenCldf,
}

export const cldfWithoutMetadata: Format = {
  name: 'a CLDF folder without metadata',
  endings: [],
  recognise: (source) => source.kind !== 'text' && findForms(source) !== null,
  reader: {
    read(source, options) {
      const path = findForms(source)!
      return readGrid(
        parseDelimited(textOf(volumeOf(source).read(path), path, options.encoding), path),
        options,
      )
    },
    options: gridOptions,
    endings: [],
  },
}
