// Entries that are lists of fields, whose roles the user can choose: the records of Toolbox, and rows of a spreadsheet.
import type { Sense } from '../../../core/entries/senses.ts'
import { UserError } from '../../../core/errors.ts'
import {
  type ColumnRole,
  layoutRoles,
  type ReadOptions,
  type TablePreview,
} from '../../../shared/import/preview.ts'
import { choose, previewRows, type Reading, Unreadable } from '../reading.ts'
import { keptColumns, settleRoles } from '../table/headers.ts'
import { withoutBlanks } from '../table/values.ts'
import { type Dictionary, type Entry, readEntries } from './read.ts'

/** A column may have any number of fields in a record, and their order counts. */
export interface FieldRecord {
  at: number
  fields: { column: number; text: string }[]
}

export interface Records extends Pick<Dictionary, 'name' | 'unit' | 'notices' | 'progress'> {
  headers: readonly string[]
  records: readonly FieldRecord[]
  /** The column that the records are filed under. */
  lexemes?: number
  /** For a column of headwords, the one that stands in where it is empty. */
  standIns?: ReadonlyMap<number, number>
}

/** All that a record has in one column. */
export function cellOf({ fields }: FieldRecord, column: number | undefined): string {
  return [...new Set(fields.flatMap((field) => (field.column === column && field.text) || []))].join('; ')
}

/** A part of speech may stand before the senses that it governs or within each, as the two hierarchies of MDF have it. */
function sensesOf({ fields }: FieldRecord, roles: readonly ColumnRole[]): Sense[] {
  const senses: Sense[] = [{}]
  for (const { column, text } of fields) {
    const [role, last] = [roles[column], senses.at(-1)!]
    const isFilled = Boolean(last.gloss || last.definition)
    if (role === 'sense' && isFilled)
      senses.push(last.partOfSpeech ? { partOfSpeech: last.partOfSpeech } : {})
    if (text === '') continue
    if (role === 'partOfSpeech' && isFilled && last.partOfSpeech) senses.push({ partOfSpeech: text })
    else if (role === 'partOfSpeech') last.partOfSpeech = text
    else if (role === 'gloss' || role === 'definition')
      last[role] = last[role] ? `${last[role]}; ${text}` : text
  }
  // In one order, so that moving a column changes no entry.
  return senses
    .filter((sense, at) => sense.gloss || sense.definition || (at === 0 && sense.partOfSpeech))
    .map(({ partOfSpeech, gloss, definition }) => withoutBlanks({ partOfSpeech, gloss, definition }))
}

/** The roles of the columns: the user's choices, else the `guesses`. */
export function entryRoles(
  { name, headers }: Pick<Records, 'name' | 'headers'>,
  guesses: readonly ColumnRole[],
  { roles, headword }: ReadOptions,
): ColumnRole[] {
  const named =
    headword === undefined
      ? {}
      : { [choose(headers, headword.replace(/^\\/, ''), 'field', name)]: 'form' as const }
  const others = Object.entries(roles ?? {}).filter(([, role]) => role !== 'form' || headword === undefined)
  return settleRoles(guesses, { ...Object.fromEntries(others), ...named }, layoutRoles.entries, ['note'])
}

export function readRecords(given: Records, roles: readonly ColumnRole[], options: ReadOptions): Reading {
  const { name, unit, headers, records, standIns } = given
  const preview: TablePreview = {
    layout: 'entries',
    columns: headers.map((header, column) => ({
      header,
      role: roles[column]!,
      segmented: roles[column] === 'segments',
    })),
    rows: records
      .slice(0, previewRows)
      .map((record) => headers.map((_, column) => ({ text: cellOf(record, column), forms: [] }))),
  }
  if (!roles.includes('form')) {
    throw new Unreadable(
      `${name}, ${unit} ${records[0]?.at ?? 1}: no field holds the headwords. Choose one, in the dialog or with --headword.`,
      preview,
    )
  }
  if (records.length === 0) throw new UserError(`${name} has no entries.`)
  const kept = keptColumns(headers, roles)
  const entries = records.map((record): Entry => {
    const cell = (role: ColumnRole): string => cellOf(record, roles.indexOf(role))
    const notes = record.fields.filter(({ column, text }) => roles[column] === 'note' && text)
    const extra = kept
      .map(({ header, column }) => [header, cellOf(record, column)])
      .filter(([, text]) => text)
    return {
      at: record.at,
      headword: cell('form') || cellOf(record, standIns?.get(roles.indexOf('form'))),
      senses: sensesOf(record, roles),
      segments: cell('segments'),
      concept: cell('concept'),
      id: cell('id'),
      lexeme: cellOf(record, given.lexemes),
      homonym: cell('homonym'),
      morphType: cell('morphType'),
      source: cell('source'),
      note: notes.map(({ text }) => text).join('; '),
      extra: Object.fromEntries(extra),
    }
  })
  return readEntries({ ...given, entries, preview }, options)
}
