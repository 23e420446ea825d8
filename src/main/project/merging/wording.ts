import { notationOf } from '../../../core/correspondences/environments.ts'
import type { Postulate, Signature } from '../../../core/correspondences/postulates.ts'
import { columnsOf, type Option, type Row, tableRules, wholeRow } from '../../../core/merging/tables.ts'
import { segment } from '../../../core/phonology/segments.ts'
import type { ProfileRule } from '../../../core/profiles/profile.ts'
import type { DisagreementView } from '../../../shared/merging/contract.ts'
import { titleOf } from '../datasets/ledger.ts'
import { bylineOf } from '../log/reading.ts'
import { rowWithKey } from '../log/rows.ts'
import { languagesOf } from '../queries/summary.ts'
import { packed, type Sql } from '../sql.ts'
import { type Disagreement, disagreementsOf, proseColumn } from './disagreements.ts'

/** What users call a row of each table, and a column where its own name will not do. */
const things: Record<string, string> = {
  transcriptions: 'transcription',
  languages: 'language',
  splits: 'split',
  project: 'proto-language',
  sets: 'set',
  forms: 'form',
  transcripts: 'form',
  memberships: 'place in the set',
  alignments: 'alignment',
  parts: 'part of the split',
  profiles: 'orthography profile',
  bibliography: 'reference',
  patterns: 'pattern',
  laws: 'sound laws',
  pardons: 'accepted error',
  dismissals: 'dismissed problem',
  equivalences: 'equivalence',
}
const fields: Record<string, string> = {
  code: 'ID',
  name: 'name',
  gloss: 'gloss',
  note: 'note',
  source: 'source',
  loan: 'loan mark',
  deferred: 'deferral',
  extra: 'kept columns',
  language_id: 'language',
  set_id: 'set',
  morpheme: 'cognate morpheme',
  doubtful: 'mark of doubt',
  exception: 'exception',
  status: 'status',
}

const withId = (sql: Sql, table: string, id: Row[string] | undefined): Row | undefined =>
  rowWithKey(sql, table, { id: id ?? null })
const nameIn = (sql: Sql, table: string, id: Row[string] | undefined): string =>
  String(withId(sql, table, id)?.name ?? 'none')

function setTitle(sql: Sql, id: Row[string] | undefined): string {
  const set = withId(sql, 'sets', id)
  return set ? titleOf({ code: String(set.code), gloss: String(set.gloss), members: [] }) : 'In no set'
}

const formText = (sql: Sql, form: Row[string] | undefined): string =>
  sql.value<string>('SELECT text FROM all_entries WHERE id = ?', form) ?? ''

/** The set that a row belongs to, if any, and where the linguist would look for it. */
function placeOf(sql: Sql, table: string, row: Row): Pick<DisagreementView, 'set' | 'place'> {
  const member = table === 'memberships' ? row : withId(sql, 'memberships', row.membership_id)
  const form = table === 'forms' ? row.id : (member?.form_id ?? row.form_id)
  const home =
    table === 'sets'
      ? row.id
      : (member?.set_id ??
        row.set_id ??
        (form && sql.value<number>('SELECT set_id FROM memberships WHERE form_id = ?', form)))
  const language = withId(sql, 'forms', form)?.language_id ?? row.language_id
  const isOfSeveral = row.transcription_id && sql.value<number>('SELECT count(*) FROM transcriptions')! > 1
  const parts = [
    (home || form) && setTitle(sql, home),
    language && table !== 'alignments' && nameIn(sql, 'languages', language),
    form && (table === 'forms' || table === 'memberships') && formText(sql, form),
    row.name ?? row.citation_key,
    table === 'patterns' && reflexesOf(sql, row),
    isOfSeveral && `in ${nameIn(sql, 'transcriptions', row.transcription_id)}`,
  ]
  return { set: home ? Number(home) : null, place: parts.filter(Boolean).join(', ') || 'The project' }
}

function reflexesOf(sql: Sql, { signatures }: Row): string {
  const order = languagesOf(sql)
  const spelt = ({ reflexes }: Signature): string =>
    order.flatMap(({ id }) => (reflexes[id] === undefined ? [] : reflexes[id] || '∅')).join(' : ')
  return (JSON.parse(String(signatures)) as Signature[]).map(spelt).join(' and ')
}

/** The value of one column, or of the unit that it begins. */
function shown(sql: Sql, table: string, column: string, row: Row): string {
  const value = row[column] ?? null
  if (table === 'transcripts')
    return packed(segment(String(row.text))) === row.segments
      ? String(row.text)
      : `${row.text}\n${row.segments}`
  if (table === 'profiles')
    return (JSON.parse(String(value)) as ProfileRule[])
      .map(({ grapheme, output }) => `${grapheme} → ${output || '∅'}`)
      .join('\n')
  if (table === 'patterns') {
    const sound = (proto: unknown): string => (proto === null ? 'no proto-sound' : `*${proto || '∅'}`)
    const splits = (JSON.parse(String(row.splits)) as Postulate['splits']).map(
      ({ proto, condition }) => `${sound(proto)} / ${notationOf(condition)}`,
    )
    return [...splits, sound(row.proto), `for ${reflexesOf(sql, row)}`].join('\n')
  }
  if (column === 'set_id') return setTitle(sql, value)
  if (column === 'language_id' || column === 'target_id') return nameIn(sql, 'languages', value)
  if (column === 'morpheme') return value === null ? 'the whole form' : `morpheme ${Number(value) + 1}`
  if (column === 'exception') return value === null ? 'no exception' : String(value || 'an exception')
  if (column === 'extra')
    return Object.entries(JSON.parse(String(value ?? '{}')))
      .map((cell) => cell.join(': '))
      .join('\n')
  return typeof value === 'number' ? (value ? 'yes' : 'no') : (value ?? '')
}

/** What a row that one side has deleted holds now. */
function contentOf(sql: Sql, table: string, row: Row): string {
  const [column = ''] = columnsOf(table, wholeRow)
  if (table === 'forms' || table === 'memberships') {
    const form = withId(sql, 'forms', row.form_id ?? row.id)!
    return [formText(sql, form.id), form.note].filter(Boolean).join('\n')
  }
  if (table !== 'sets') return shown(sql, table, column, row)
  const texts = sql.column<string>(
    'SELECT text FROM all_members WHERE set_id = ? ORDER BY language_id',
    row.id,
  )
  return [texts.join(', '), row.note].filter(Boolean).join('\n')
}

function wordingOf(
  sql: Sql,
  { kind, options }: Disagreement,
): { table: string; row: Row; subject: string; texts: string[] } {
  const {
    table,
    row: wanted,
    remove,
  } = options[1].changes.find(
    ({ row }) => kind !== 'alignment' || withId(sql, 'memberships', row.membership_id),
  )!
  const present = rowWithKey(sql, table, wanted)
  const row = present ?? wanted
  if (kind === 'rivals') {
    const forms = ({ changes }: Option): string[] =>
      changes.flatMap(({ row }) =>
        row.status === 'accepted' ? formText(sql, withId(sql, 'memberships', row.id)?.form_id) : [],
      )
    return {
      table: 'transcripts',
      row: { form_id: row.form_id!, set_id: row.set_id! },
      subject: 'form',
      texts: options.map((option) => forms(option).join('; ')),
    }
  }
  if (kind === 'alignment') {
    const rows = options[1].changes.filter(({ row }) => withId(sql, 'memberships', row.membership_id))
    const lines = (columns: Row[string][]): string =>
      columns.some(Boolean) ? columns.filter(Boolean).join('\n') : 'Aligned automatically'
    const now = rows.map(({ row }) => rowWithKey(sql, table, row)?.columns ?? null)
    return {
      table,
      row,
      subject: 'alignment',
      texts: [lines(now), lines(rows.map(({ row }) => row.columns ?? null))],
    }
  }
  if (remove) return { table, row, subject: things[table]!, texts: [contentOf(sql, table, row), ''] }
  const column = columnsOf(table, wholeRow).find((column) => column in wanted)!
  const subject = (!tableRules[table]!.key && table !== 'patterns' && fields[column]) || things[table]!
  return {
    table,
    row,
    subject,
    texts: [
      present ? shown(sql, table, column, present) : '',
      shown(sql, table, column, { ...row, ...wanted }),
    ],
  }
}

export function disagreementViews(sql: Sql): DisagreementView[] {
  return disagreementsOf(sql).map((disagreement) => {
    const { id, kind, options } = disagreement
    const { table, row, subject, texts } = wordingOf(sql, disagreement)
    const [first, second] = options.map((option, index) => ({
      ...bylineOf(sql, option),
      text: texts[index]!,
    }))
    const canKeepBoth = kind === 'rivals' || proseColumn(disagreement) !== undefined
    return { id, kind, ...placeOf(sql, table, row), subject, options: [first!, second!], canKeepBoth }
  })
}
