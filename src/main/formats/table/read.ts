import { UserError } from '../../../core/errors.ts'
import type { ReadOptions, TablePreview } from '../../../shared/import/preview.ts'
import { isDictionary, readEntryTable } from '../entries/table.ts'
import { withHeadingsAsColumn } from '../long/filling.ts'
import { readLong } from '../long/read.ts'
import { previewRows, type Reading, Unreadable } from '../reading.ts'
import { readWide } from '../wide/read.ts'
import { transpose } from '../wide/transpose.ts'
import { joinBlocks } from './blocks.ts'
import { contentOf, frameOf, tableOf } from './frame.ts'
import type { Grid } from './grid.ts'
import { findHeader } from './header-rows.ts'
import { guessLayout } from './layout.ts'
import { askAboutForms, askAboutNames } from './questions.ts'
import { withoutStamps } from './stamp-column.ts'

export const gridOptions = [
  'proto',
  'roles',
  'layout',
  'cognates',
  'cognatesPerConcept',
  'zeroIsCode',
  'rowsAre',
  'codes',
  'headerRows',
  'firstRow',
  'lastRow',
  'names',
  'language',
  'conventions',
  'headword',
] as const

const exportedHeaders = /^ID\t.*\tStatus[^\t]*\tOrigin\tNotes/

/** Exports had no stamp when Urform knew less notation, so in those a form such as `ka?` stands for itself. */
function asPlain(options: ReadOptions, headers: readonly string[]): ReadOptions {
  const plain = headers.map(
    (_, column) => [column, { notation: 'plain', ...options.conventions?.[column] }] as const,
  )
  return { ...options, conventions: Object.fromEntries(plain) }
}

/** Reads cells in any layout. A refusal comes with as much of the table as was found, for the user to put right. */
export function readGrid(
  given: Grid,
  options: ReadOptions,
  sheets: Pick<TablePreview, 'sheet' | 'sheets'> = {},
): Reading {
  const { grid, version, tones, isStamped } = withoutStamps(given)
  const content = contentOf(grid)
  const found: TablePreview = {
    ...sheets,
    columns: [],
    rows: [],
    layout: options.layout,
    frame: frameOf(content, [], options),
  }
  try {
    const header = findHeader(content, options)
    found.frame = frameOf(content, header.rows, options)
    const asFiled = withHeadingsAsColumn(tableOf(content, header.rows, options), options)
    const layout = (found.layout =
      options.layout ??
      (!isStamped && isDictionary(asFiled, options) ? 'entries' : guessLayout(asFiled, options)))
    const whole = layout === 'long' || layout === 'entries' ? asFiled : joinBlocks(asFiled)
    const table = layout === 'transposed' ? transpose(whole) : whole
    found.columns = table.headers.map((header) => ({ header, role: 'extra', segmented: false }))
    found.rows = table.rows
      .slice(0, previewRows)
      .map(({ cells }) => cells.map((text) => ({ text, forms: [] })))
    if (layout !== 'long' && options.cognates !== undefined) {
      throw new UserError(
        `${table.name} has ${layout === 'entries' ? 'a row for each entry' : 'a column or row for each language'}, so it has no cognate column to choose.`,
      )
    }
    const named = {
      ...table,
      headers: table.headers.map((header, column) => options.names?.[column]?.trim() || header),
    }
    const read = (how: ReadOptions): Reading =>
      layout === 'entries'
        ? readEntryTable(named, how)
        : layout === 'long'
          ? readLong(named, how)
          : readWide(named, layout, how)
    let reading = read(options)
    if (
      !isStamped &&
      reading.isExport &&
      (layout === 'long' || exportedHeaders.test(named.headers.join('\t')))
    )
      reading = read(asPlain(options, named.headers))
    const columns = reading.preview.columns.map((column, at) => ({
      ...column,
      ...(column.header !== table.headers[at] &&
        options.names?.[at] && { header: table.headers[at]!, name: column.header }),
    }))
    const isExport = isStamped || reading.isExport
    const questions = [
      header.question ?? [],
      isExport || layout === 'entries'
        ? []
        : [...askAboutNames(reading, options), ...askAboutForms(reading, options)],
      reading.questions ?? [],
    ].flat()
    return {
      ...reading,
      isExport,
      ...(isStamped && { version }),
      ...(tones && { dataset: { ...reading.dataset, tones } }),
      questions,
      preview: { ...reading.preview, ...sheets, columns, frame: found.frame },
    }
  } catch (error) {
    throw error instanceof UserError ? new Unreadable(error.message, found) : error
  }
}
