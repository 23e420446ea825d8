// The entry of a thread that reads one source, so that the window stays alive meanwhile.
import { parentPort, workerData } from 'node:worker_threads'
import { messageOf } from '../../../core/errors.ts'
import type { ReadOptions, TablePreview } from '../../../shared/import/preview.ts'
import { readPasted, readSource } from '../../formats/read.ts'
import type { ReadOutcome, Source } from './source-reader.ts'

const { source, options } = workerData as { source: Source; options: ReadOptions }
const widestTable = 2000

const read: (chosen: ReadOptions) => ReturnType<typeof readSource> = (chosen) =>
  source.text === undefined ? readSource(source.path, chosen) : readPasted(source.text, chosen)

/** The table with no meaning given to its columns, so that the user can say what they hold. */
async function plainTable(): Promise<TablePreview> {
  const roles = Object.fromEntries(
    Array.from(
      { length: widestTable },
      (_, column) => [column, column === 0 ? 'language' : 'extra'] as const,
    ),
  )
  const layout = options.layout === 'transposed' ? 'transposed' : 'wide'
  const { preview } = await read({ sheet: options.sheet, layout, roles })
  return {
    ...preview,
    layout: options.layout,
    columns: preview.columns.map(({ header }) => ({ header, role: 'extra', segmented: false })),
    rows: preview.rows.map((row) => row.map(({ text }) => ({ text, forms: [] }))),
  }
}

async function outcome(): Promise<ReadOutcome> {
  try {
    return { reading: await read(options) }
  } catch (error) {
    return { problem: messageOf(error), table: await plainTable().catch(() => null) }
  }
}

parentPort?.postMessage(await outcome())
