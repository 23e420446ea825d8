import { cached } from '../../../core/cache.ts'
import { UserError } from '../../../core/errors.ts'
import { changeTo, type DisagreementKind } from '../../../core/merging/merged-tables.ts'
import {
  differingUnits,
  type Option,
  optionsOf,
  referencesOf,
  type Row,
  rowOfKey,
  tableRules,
} from '../../../core/merging/tables.ts'
import type { EditOf } from '../../../shared/lexicon/edits.ts'
import { followSegments } from '../edits/following.ts'
import { discardMember, packedExtra, removeForm, removeMember } from '../edits/forms.ts'
import { removeLanguage } from '../edits/languages.ts'
import { mergeSets } from '../edits/regrouping.ts'
import { removeSet } from '../edits/sets.ts'
import { inTranscription, removeTranscription } from '../edits/transcriptions.ts'
import { placeLanguages } from '../edits/tree.ts'
import { byKey, imagesOf } from '../log/images.ts'
import { lastWriter } from '../log/reading.ts'
import { highestIds, newUid, saveAuthor } from '../log/recording.ts'
import { deleteRow, putRow, rowWithKey } from '../log/rows.ts'
import { type Sql, unpacked } from '../sql.ts'

export interface Disagreement {
  id: number
  kind: DisagreementKind
  options: [Option, Option]
}

type Change = Option['changes'][number]

/** Whether a change can still be made: its row is there, and so is all that it would refer to. */
function isPossible(sql: Sql, { table, row, remove, into }: Change): boolean {
  if (!Object.hasOwn(tableRules, table)) return false
  if (into !== undefined && !rowWithKey(sql, 'sets', { id: into })) return false
  if ((remove || !tableRules[table]!.key) && !rowWithKey(sql, table, row)) return false
  return referencesOf(table, row).every(([other, key]) => rowWithKey(sql, other, rowOfKey(other, key)))
}

const keptColumns = (row: Row | undefined): Record<string, string | null> =>
  JSON.parse(String(row?.extra ?? '{}'))

/** The columns that a change would set, were it made now. */
export function wantedBy(sql: Sql, { table, row, partly }: Change): Row {
  if (!partly) return row
  const cells = Object.entries({ ...keptColumns(rowWithKey(sql, table, row)), ...keptColumns(row) })
  const kept = cells.flatMap(([header, cell]) => (cell === null ? [] : [[header, cell] as const]))
  return { ...row, extra: packedExtra(Object.fromEntries(kept)) }
}

function wouldAlter(sql: Sql, change: Change): boolean {
  const { table, remove } = change
  const row = wantedBy(sql, change)
  const present = rowWithKey(sql, table, row)
  return remove || !present || Object.entries(row).some(([column, value]) => present[column] !== value)
}

/** One is over once later edits have left nothing to choose. It comes back if they are undone. */
function isOpen(sql: Sql, { kind, options }: Disagreement): boolean {
  const [first] = options[1].changes
  if (kind === 'alignment')
    return options[1].changes.some((change) => isPossible(sql, change) && wouldAlter(sql, change))
  if (kind === 'rivals')
    return options.every(
      ({ changes: [own] }) =>
        own && isPossible(sql, own) && rowWithKey(sql, own.table, own.row)!.status === 'accepted',
    )
  return first !== undefined && isPossible(sql, first) && wouldAlter(sql, first)
}

/** Those that wait, the oldest first. */
export const disagreementsOf = cached(
  (sql: Sql): Disagreement[] =>
    sql
      .all<Row>('SELECT * FROM disagreements ORDER BY id')
      .map((row) => ({ id: Number(row.id), kind: row.kind as DisagreementKind, options: optionsOf(row) }))
      .filter((disagreement) => isOpen(sql, disagreement)),
  (sql) => [sql.revisions.latest],
)

export function disagreementWithId(sql: Sql, id: number): Disagreement {
  const found = disagreementsOf(sql).find((each) => each.id === id)
  if (!found) throw new UserError('That disagreement has been settled already.')
  return found
}

const removers: Record<string, (sql: Sql, id: number) => unknown> = {
  transcriptions: removeTranscription,
  languages: removeLanguage,
  sets: removeSet,
  forms: removeForm,
}

/** A form's kept alignment follows its segments, as when it is retyped. */
async function put(sql: Sql, table: string, row: Row): Promise<void> {
  const present = rowWithKey(sql, table, row)
  if (table === 'transcripts' && present) {
    const [before, after] = [unpacked(String(present.segments)), unpacked(String(row.segments))]
    await inTranscription(sql, Number(row.transcription_id), async () =>
      followSegments(sql, Number(row.form_id), before, after, false),
    )
  }
  putRow(sql, table, row, present !== undefined)
}

async function make(sql: Sql, kind: DisagreementKind, change: Change): Promise<void> {
  const { table, row, remove, into } = change
  if (!isPossible(sql, change)) return
  if (into !== undefined) await mergeSets(sql, { kind: 'mergeSets', into, sets: [Number(row.id)] })
  else if (!remove) await put(sql, table, wantedBy(sql, change))
  else if (table === 'memberships') (kind === 'rivals' ? discardMember : removeMember)(sql, Number(row.id))
  else if (removers[table]) await removers[table](sql, Number(row.id))
  else if (
    table === 'transcripts' &&
    sql.value('SELECT count(*) FROM transcripts WHERE form_id = ?', row.form_id) === 1
  )
    removeForm(sql, Number(row.form_id))
  else deleteRow(sql, table, row)
}

/** The column of running text that a disagreement is about, if it is. Both sides' texts can then be kept. */
export function proseColumn({ kind, options: [, other] }: Disagreement): string | undefined {
  if (kind !== 'value') return undefined
  const { table, row } = other.changes[0]!
  if (table === 'book_settings') return row.name === 'introduction' ? 'value' : undefined
  return ['note', 'commentary', 'source', 'judgement_source', 'gloss'].find((column) => column in row)
}

export async function settle(sql: Sql, { disagreements, choice: choices }: EditOf<'settle'>): Promise<void> {
  for (const [index, disagreement] of disagreements.map((id) => disagreementWithId(sql, id)).entries()) {
    const choice = Array.isArray(choices) ? (choices[index] ?? 0) : choices
    const { id, kind, options } = disagreement
    const column = proseColumn(disagreement)
    if (choice !== 'both') {
      // An earlier one of those that are settled together may have left nothing to choose here.
      const changes = isOpen(sql, disagreement) ? options[choice].changes : []
      for (const change of changes) await make(sql, kind, change)
    } else if (column) {
      const { table, row } = options[1].changes[0]!
      const texts = [rowWithKey(sql, table, row)![column], row[column]].filter(Boolean)
      putRow(
        sql,
        table,
        { ...row, [column]: texts.join(['note', 'commentary', 'value'].includes(column) ? '\n' : '; ') },
        true,
      )
    } else if (kind !== 'rivals')
      throw new UserError('Only texts and rival forms can both be kept. Choose one.')
    // This refuses a parent that has come to descend from the language meanwhile.
    if (options[1].changes.some(({ row }) => 'parent_id' in row)) placeLanguages(sql, new Map(), true)
    sql.run('DELETE FROM disagreements WHERE id = ?', id)
    await sql.pause()
  }
}

/**
 * Queues what each of `writes` would do in place of doing it, for a file that changes what the linguist has changed
 * too. `source` stands for the file's author. It serves within a step.
 */
export async function queueInstead(
  sql: Sql,
  source: string,
  writes: readonly ((sql: Sql) => void)[],
): Promise<void> {
  if (writes.length === 0) return
  const queued = new Set(
    sql.all<Row>('SELECT options FROM disagreements').map((row) => JSON.stringify(optionsOf(row)[1].changes)),
  )
  await sql.each(writes, (write) => queueOne(sql, source, write, queued))
}

function queueOne(sql: Sql, source: string, write: (sql: Sql) => void, queued: ReadonlySet<string>): void {
  const since = sql.value<number | null>('SELECT max(id) FROM changes') ?? 0
  sql.run('SAVEPOINT trial')
  write(sql)
  const changed = byKey(
    imagesOf(sql, sql.value<number>('SELECT max(id) FROM steps')!, highestIds(sql), since),
  )
  sql.run('ROLLBACK TO trial')
  sql.run('RELEASE trial')
  const order = ['transcripts', ...Object.keys(tableRules)]
  const units = changed
    .sort((one, other) => order.indexOf(one.table) - order.indexOf(other.table))
    .flatMap(({ table, key, before, after }) =>
      differingUnits(table, before, after).map((unit) => ({ table, key, unit, before, after })),
    )
  const [first] = units
  if (!first) return
  const author = { id: `file ${source}`, name: source }
  saveAuthor(sql, author)
  const time = new Date().toISOString()
  const changes = units.map(({ table, key, unit, before, after }): Change => {
    if (unit !== 'extra') return changeTo(table, key, unit, after)
    // A file's kept columns are asked about one by one, so no answer may touch the others.
    const [old, fresh] = [keptColumns(before), keptColumns(after)]
    const headers = Object.keys({ ...old, ...fresh }).filter((header) => old[header] !== fresh[header])
    const extra = JSON.stringify(Object.fromEntries(headers.map((header) => [header, fresh[header] ?? null])))
    return { ...changeTo(table, key, unit, { extra }), partly: true }
  })
  const options: Option[] = [
    { ...(lastWriter(sql, first.table, first.key, first.unit) ?? { author: '', time }), changes: [] },
    { author: author.id, time, changes },
  ].map(({ author, time, changes }) => ({ author, time, changes }))
  if (!queued.has(JSON.stringify(changes)))
    sql.run(
      'INSERT INTO disagreements (name, kind, options) VALUES (?, ?, ?)',
      newUid(),
      'value',
      JSON.stringify(options),
    )
}
