import type { DataFormat, Format, Reader } from '../format.ts'
import { wasSavedLastByUrform } from '../signatures.ts'
import { isWideExport } from '../wide/recognise.ts'
import { wideTable } from '../wide/write.ts'
import { formatDelimited, parseDelimited, tabbedEndings } from './delimited.ts'
import { gridOptions, readGrid } from './read.ts'
import { withStampColumn } from './stamp-column.ts'
import type { WorkbookKind } from './workbook/open.ts'

function wideText(name: string, endings: readonly string[], delimiter: ',' | '\t'): DataFormat {
  return {
    name,
    endings,
    shape: 'export',
    write(dataset, _, stamp) {
      const { rows, omitted } = wideTable(dataset)
      return { content: formatDelimited(withStampColumn(rows, stamp), delimiter), omitted }
    },
    isOwn: (bytes) => isWideExport(`${bytes}`, delimiter),
  }
}

export const tsv = wideText('a tab-separated table', tabbedEndings, '\t')
export const csv = wideText('a comma-separated table', ['csv', 'txt'], ',')

/** Any text is taken for a table, whatever its delimiter. */
export const delimited: Format = {
  name: 'a text table',
  endings: [],
  recognise: ({ kind }) => kind === 'text',
  reader: {
    read: ({ text, path, progress }, options) =>
      readGrid({ ...parseDelimited(text, path), progress }, options),
    options: gridOptions,
    endings: ['csv', ...tabbedEndings],
  },
}

const workbookPart = 'xl/workbook.xml'

// The workbook library is slow to load, and most runs do not need it.
function workbookReader(kind: WorkbookKind, ...otherEndings: string[]): Reader {
  return {
    async read({ bytes, path, progress }, options) {
      const { readSheet } = await import('./workbook/read.ts')
      const { grid, ...sheets } = await readSheet(kind, bytes, path, options.sheet)
      return readGrid({ ...grid, progress }, options, sheets)
    },
    options: [...gridOptions, 'sheet'],
    endings: [kind, ...otherEndings],
  }
}

export const ods: Format = {
  name: 'an OpenDocument spreadsheet',
  endings: ['ods', 'odt'],
  recognise: ({ entries }) =>
    entries.includes('mimetype') &&
    (entries.includes('content.xml') || entries.includes('encrypted-package')),
  reader: workbookReader('ods'),
}

export const xls: Format = {
  name: 'an Excel 97–2003 workbook',
  endings: [],
  recognise: ({ kind, entries }) => kind === 'compound' && entries.includes('Workbook'),
  reader: workbookReader('xls'),
}

export const xlsx: DataFormat = {
  name: 'an Excel workbook',
  endings: ['xlsx'],
  shape: 'export',
  recognise: ({ entries }) => entries.includes(workbookPart),
  reader: workbookReader('xlsx', 'xlsm'),
  async write(dataset, path, stamp) {
    const { formatWorkbook } = await import('./workbook/write.ts')
    const { rows, omitted } = wideTable(dataset)
    return { content: await formatWorkbook(withStampColumn(rows, stamp), path, stamp !== undefined), omitted }
  },
  isOwn: (bytes) => wasSavedLastByUrform(bytes, workbookPart),
}
