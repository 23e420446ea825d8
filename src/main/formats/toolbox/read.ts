import { UserError } from '../../../core/errors.ts'
import type { Notice } from '../../../core/lexicon/dataset.ts'
import { checkLimit } from '../../../core/limits.ts'
import type { ColumnRole, ReadOptions, TablePreview } from '../../../shared/import/preview.ts'
import { cellOf, entryRoles, type FieldRecord, readRecords, type Records } from '../entries/fields.ts'
import { onLine } from '../entries/read.ts'
import { type Reading, Unreadable } from '../reading.ts'
import type { Source } from '../source.ts'
import { filledOf, isProse, likenessOf, sampleOf, shareOf } from '../table/content.ts'
import { readWide } from '../wide/read.ts'
import { otherGlosses, roleOfMarker } from './markers.ts'
import { type Field, parseFields } from './parse.ts'

/** Reads a Toolbox or Shoebox file: a dictionary, or with a marker for each language, cognate sets. */
export function readToolbox({ text, path: name, progress }: Source, options: ReadOptions): Reading {
  const fields = parseFields(text)
  const [first] = fields
  if (!first)
    throw new UserError(`${name}, line 1: there is no record marker, such as \\lx, nor any other marker.`)
  const headers = [...new Set(fields.map(({ marker }) => marker))]
  checkLimit('columns', headers.length, name)
  const chosen = options.recordMarker?.replace(/^\\/, '')
  const marker = chosen ?? headers.find((header) => roleOfMarker(header) === 'form') ?? first.marker
  const choices: TablePreview['choices'] = { recordMarker: { chosen: marker, offered: headers } }
  const lacksMarker = (wanted: string): Unreadable =>
    new Unreadable(
      `${name}, line ${first.line}: the fields begin with \\${first.marker}, and the record marker \\${wanted} is nowhere in the file. ` +
        'Say which marker begins a record, in the dialog or with --record-marker.',
      { columns: [], rows: [], choices: { recordMarker: { chosen: '', offered: headers } } },
    )
  if (!headers.includes(marker)) throw lacksMarker(marker)

  const start = fields.findIndex((field) => field.marker === marker)
  const notices: Notice[] =
    start > 0
      ? [
          onLine(first.line, {
            kind: 'skipped',
            message: `What stands before the first record marker, \\${marker}, is in no record.`,
          }),
        ]
      : []
  const records = recordsOf(fields.slice(start), headers, marker)
  checkLimit('rows', records.length, name)
  const given: Records = { name, unit: 'line', headers, records, notices, progress }
  const isSets = options.layout
    ? options.layout !== 'entries'
    : options.language === undefined && options.headword === undefined && isComparative(given)
  if (!isSets && !chosen && !['form', 'id', undefined].includes(roleOfMarker(marker))) throw lacksMarker('lx')
  try {
    const reading = isSets ? readSets(given, options) : readDictionary(given, marker, options)
    return { ...reading, preview: { ...reading.preview, choices } }
  } catch (error) {
    if (!(error instanceof UserError)) throw error
    const table = error instanceof Unreadable ? error.table : { columns: [], rows: [] }
    throw new Unreadable(error.message, { ...table, layout: isSets ? 'wide' : 'entries', choices })
  }
}

/** A subentry is a record of its own. MDF writes a gloss of several words with underscores. */
function recordsOf(
  fields: readonly Field[],
  headers: readonly string[],
  recordMarker: string,
): FieldRecord[] {
  const columns = new Map(headers.map((header, column) => [header, column]))
  const records: FieldRecord[] = []
  for (const { line, marker, text } of fields) {
    const isSubentry = marker === 'se' && recordMarker === 'lx' && text !== ''
    if (marker === recordMarker || isSubentry) records.push({ at: line, fields: [] })
    records.at(-1)!.fields.push({
      column: columns.get(isSubentry ? recordMarker : marker)!,
      text: /^g[enr]$/.test(marker) ? text.replaceAll('_', ' ') : text,
    })
  }
  return records
}

/** Whether markers of the linguist's own hold words that are alike, as those of related languages are. */
function isComparative({ headers, records }: Records): boolean {
  const sample = sampleOf(records, 200)
  const words = [...headers.keys()]
    .filter((column) => roleOfMarker(headers[column]!) === undefined)
    .map((column) => sample.map((record) => cellOf(record, column)))
    .filter((cells) => filledOf(cells).length >= sample.length / 5 && shareOf(filledOf(cells), isProse) < 0.4)
  if (words.length < 2) return false
  if (!headers.some((header) => ['form', 'partOfSpeech'].includes(roleOfMarker(header) ?? ''))) return true
  const pairs = words
    .slice(1, 30)
    .flatMap((cells, at) => cells.map((cell, row) => [words[at]![row]!, cell] as const))
  const isStarred = shareOf(sample, ({ fields }) => fields[0]!.text.startsWith('*')) > 0.5
  return isStarred || (likenessOf(pairs).share >= 0.3 && (words.length > 2 || !headers.includes('ps')))
}

function readDictionary(given: Records, recordMarker: string, options: ReadOptions): Reading {
  const { headers } = given
  const guesses = headers.map((header) => roleOfMarker(header) ?? 'ignore')
  if (!guesses.includes('form') && guesses[headers.indexOf(recordMarker)] !== 'id')
    guesses[headers.indexOf(recordMarker)] = 'form'
  if (!guesses.includes('gloss') && !guesses.includes('definition')) {
    for (const role of ['gloss', 'definition'] as const) {
      const column = headers.findIndex((header) => otherGlosses[role]!.includes(header))
      if (column >= 0) guesses[column] = role
    }
  }
  const roles = entryRoles(given, guesses, options)
  const unread = headers.filter((header, column) => roles[column] === 'ignore' && header !== 'se')
  const message = `These markers are not imported: ${unread.map((header) => `\\${header}`).join(' ')}.`
  const [lexeme, citation] = [headers.indexOf('lx'), headers.indexOf('lc')]
  return readRecords(
    {
      ...given,
      notices: [...given.notices, ...(unread.length > 0 ? [{ kind: 'skipped' as const, message }] : [])],
      lexemes: headers.indexOf(recordMarker),
      standIns: new Map([
        [citation, lexeme],
        [lexeme, citation],
      ]),
    },
    roles,
    options,
  )
}

/** Each record is a row of a wide table, and each marker a column. */
function readSets({ name, headers, records, notices, progress }: Records, options: ReadOptions): Reading {
  const rows = records.map((record) => ({
    number: record.at,
    cells: headers.map((_, column) => cellOf(record, column)),
  }))
  const isStarred = (column: number): boolean =>
    shareOf(filledOf(rows.map(({ cells }) => cells[column]!)), (cell) => cell.startsWith('*')) > 0.5
  const roles: Record<number, ColumnRole> = {}
  const names = [...headers]
  for (const [column, header] of headers.entries()) {
    const role = roleOfMarker(header)
    if (role === 'id' || role === 'gloss' || role === 'note')
      roles[column] = Object.values(roles).includes(role) ? 'extra' : role
    else if (role && isStarred(column) && !names.includes('Proto')) names[column] = 'Proto'
    else if (role && role !== 'form') roles[column] = header === 'dt' ? 'ignore' : 'extra'
  }
  const named = names.map((header, column) => options.names?.[column]?.trim() || header)
  const table = {
    name,
    headers: named,
    headerRow: records[0]!.at,
    rows,
    details: [],
    comments: [],
    notices: [],
    progress,
  }
  const reading = readWide(table, 'wide', {
    rowsAre: 'sets',
    ...options,
    roles: { ...roles, ...options.roles },
  })
  const columns = reading.preview.columns.map((column, at) =>
    named[at] === headers[at] ? column : { ...column, header: headers[at]!, name: named[at] },
  )
  return {
    ...reading,
    notices: [
      ...notices,
      ...reading.notices.map((notice) => (notice.row ? onLine(notice.row, notice) : notice)),
    ],
    preview: { ...reading.preview, columns },
  }
}
