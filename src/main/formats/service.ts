import type { ReadOptions, TablePreview } from '../../shared/import/preview.ts'
import { formatDictionary } from './dictionary/order.ts'
import { readPasted, readSource } from './read.ts'
import type { Reading } from './reading.ts'
import { formatDataset } from './write.ts'

/** A file or folder, or pasted cells, for which `path` is only a name. */
export interface Offered {
  path: string
  text?: string
}

type Asked = { source: Offered; options: ReadOptions }

const widestTable = 2000

function read({ source: { path, text }, options }: Asked): Promise<Reading> {
  return text === undefined ? readSource(path, options) : readPasted(text, options)
}

/** The table with no meaning given to its columns, so that the user can say what they hold. */
async function bareTable({ source, options }: Asked): Promise<TablePreview> {
  const roles = Object.fromEntries(
    Array.from(
      { length: widestTable },
      (_, column) => [column, column === 0 ? 'language' : 'extra'] as const,
    ),
  )
  const layout = options.layout === 'transposed' ? 'transposed' : 'wide'
  const { preview } = await read({ source, options: { sheet: options.sheet, layout, roles } })
  return {
    ...preview,
    layout: options.layout,
    columns: preview.columns.map(({ header }) => ({ header, role: 'extra', segmented: false })),
    rows: preview.rows.map((row) => row.map(({ text }) => ({ text, forms: [] }))),
  }
}

const tasks = {
  read,
  bareTable,
  formatDataset: (order: Parameters<typeof formatDataset>) => formatDataset(...order),
  formatDictionary,
}

export const serve = (): typeof tasks => tasks
