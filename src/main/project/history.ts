import type { Database } from 'better-sqlite3'
import { unmergedTables } from '../../core/merging/tables.ts'
import { forgetUndone } from './log/forgetting.ts'
import { imagesOf } from './log/images.ts'
import {
  type Author,
  type Head,
  headOf,
  highestIdentity,
  highestIds,
  lastIds,
  logStep,
  newUid,
  saveAuthor,
  setHead,
} from './log/recording.ts'
import type { TableRevisions } from './table-revisions.ts'
import type { Sql } from './sql.ts'

/** Every other table is covered by undo, so a new one need not ask for it. Each has an `id` column. */
const outsideHistory = unmergedTables.filter((table) => table !== 'imports')

/** Older steps are forgotten. */
export const historyLength = 1000

export interface Step {
  id: number
  label: string
  /** An ISO 8601 time. */
  time: string
  undone: 0 | 1
  /** Its step in the log. */
  uid: string | null
  /** For a merge, the `Head` of the log on its other side. */
  other_head: string | null
}

interface Change {
  table_name: string
  row_id: number
  image: string | null
}

const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`
const literal = (text: string): string => `'${text.replaceAll("'", "''")}'`

/**
 * Undo and redo. Triggers note each row as it was before a change. Putting those rows back fires the same
 * triggers, which leaves the notes for the way forward. The notes are data: none of a file's text is run as SQL.
 * All methods that write expect an open transaction.
 */
export class History {
  author: Author = { id: '', name: '' }
  readonly #sql: Sql
  readonly #columns = new Map<string, string[]>()

  constructor(database: Database, sql: Sql) {
    this.#sql = sql
    database.exec('CREATE TEMP TABLE recording (step_id INTEGER); INSERT INTO recording VALUES (NULL)')
    const tables = sql.column<string>(
      `SELECT name FROM main.sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'`,
    )
    for (const table of tables.filter((name) => !outsideHistory.includes(name))) {
      const columns = sql.column<string>('SELECT name FROM pragma_table_info(?)', table)
      this.#columns.set(table, columns)
      database.exec(triggers(table, columns))
    }
  }

  /** Runs `work` as one step, which replaces any that were undone. Work that changes nothing leaves no step. */
  async record<Result>(label: string, work: () => Result | Promise<Result>): Promise<Result> {
    const sql = this.#sql
    const step = sql.insert('INSERT INTO steps (label, time) VALUES (?, ?)', label, new Date().toISOString())
    const result = await this.#recording(step, work)
    const hasChanges = sql.value('SELECT 1 FROM changes WHERE step_id = ?', step)
    const undone = sql.column<string>('SELECT uid FROM steps WHERE undone')
    const made = sql.get<Step>('SELECT * FROM steps WHERE id = ?', step)!
    if (hasChanges && undone.length > 0 && made.uid === null) forgetUndone(sql, undone)
    if (hasChanges && made.uid === null)
      sql.run('UPDATE steps SET uid = ? WHERE id = ?', this.#log(step, made.label), step)
    const dropped = hasChanges
      ? sql.column<number>(
          `SELECT id FROM steps WHERE undone
           UNION SELECT id FROM (SELECT id FROM steps WHERE NOT undone ORDER BY id DESC LIMIT -1 OFFSET ?)`,
          historyLength,
        )
      : [step]
    for (const id of dropped) {
      sql.run('DELETE FROM changes WHERE step_id = ?', id)
      sql.run('DELETE FROM steps WHERE id = ?', id)
    }
    return result
  }

  /** Undoes or redoes one step, and answers with its label; null if there is none. */
  async travel(direction: 'undo' | 'redo'): Promise<string | null> {
    const sql = this.#sql
    const step = nextStep(sql, direction)
    if (!step) return null
    const changes = sql.all<Change>(
      'SELECT table_name, row_id, image FROM changes WHERE step_id = ? ORDER BY id DESC',
      step.id,
    )
    sql.run('DELETE FROM changes WHERE step_id = ?', step.id)
    await this.#recording(step.id, () => sql.each(changes, (change) => this.#restore(change)))
    sql.run('UPDATE steps SET undone = NOT undone WHERE id = ?', step.id)
    if (step.other_head !== null) {
      // An undone merge is forgotten, not reverted. Else the colleague's next merge would take back all their work.
      sql.run('UPDATE steps SET other_head = ? WHERE id = ?', JSON.stringify(headOf(sql)), step.id)
      setHead(sql, JSON.parse(step.other_head) as Head)
    } else if (sql.value('SELECT sum(count) > ? FROM identities WHERE step = ?', mostTraced, step.uid)) {
      // So is a large import, which would otherwise go into the log row by row.
      const parent = sql.value<string>('SELECT parents ->> 0 FROM log WHERE uid = ?', step.uid)!
      setHead(sql, { ...headOf(sql), uid: direction === 'undo' ? parent : step.uid! })
    } else this.#log(step.id, `${direction === 'undo' ? 'Undo' : 'Redo'}: ${step.label}`)
    return step.label
  }

  #log(step: number, label: string): string {
    const [uid, known] = [newUid(), lastIds((table) => highestIdentity(this.#sql, table))]
    saveAuthor(this.#sql, this.author)
    logStep(
      this.#sql,
      { uid, author: this.author.id, time: new Date().toISOString(), label },
      imagesOf(this.#sql, step, known),
      highestIds(this.#sql),
    )
    return uid
  }

  async #recording<Result>(step: number, work: () => Result | Promise<Result>): Promise<Result> {
    this.#sql.run('UPDATE recording SET step_id = ?', step)
    const result = await work()
    // Outside a step the triggers fail on this null, so that no change can slip past the history.
    this.#sql.run('UPDATE recording SET step_id = NULL')
    this.#sql.revisions.note(extentOf(this.#sql, step))
    return result
  }

  #restore({ table_name: table, row_id: id, image }: Change): void {
    const known = this.#columns.get(table)
    if (!known) throw new Error(`The history names an unknown table, ${table}.`)
    if (image === null) return void this.#sql.run(`DELETE FROM ${quoted(table)} WHERE id = ?`, id)
    const row = JSON.parse(image) as Record<string, unknown>
    // An image from before a migration lacks the newer columns, which then take their defaults.
    const columns = known.filter((column) => column in row)
    const names = columns.map(quoted)
    this.#sql.run(
      `INSERT INTO ${quoted(table)} (${names}) VALUES (${names.map(() => '?')})
       ON CONFLICT (id) DO UPDATE SET ${names.filter((name) => name !== '"id"').map((name) => `${name} = excluded.${name}`)}`,
      ...columns.map((column) => row[column]),
    )
  }
}

/** The step that an undo or a redo would take. */
export function nextStep(sql: Sql, direction: 'undo' | 'redo'): Step | undefined {
  return sql.get<Step>(
    direction === 'undo'
      ? 'SELECT * FROM steps WHERE NOT undone ORDER BY id DESC LIMIT 1'
      : 'SELECT * FROM steps WHERE undone ORDER BY id LIMIT 1',
  )
}

/** After a step with more changes than these, it is quicker to take every set for changed. */
const mostTraced = 5000

/** The tables that a step has changed, and the sets; null for all of them. */
function extentOf(sql: Sql, step: number): Parameters<TableRevisions['note']>[0] {
  const tables = sql.column<string>('SELECT DISTINCT table_name FROM changes WHERE step_id = ?', step)
  const isLarge = sql.value('SELECT 1 FROM changes WHERE step_id = ? LIMIT 1 OFFSET ?', step, mostTraced)
  if (isLarge || tables.includes('project') || tables.includes('excluded_sources'))
    return { tables, sets: null }
  const rows = (table: string): string => `SELECT row_id FROM changed WHERE table_name = '${table}'`
  const referred = (table: string, column: string): string =>
    `SELECT ${column} FROM ${table} WHERE id IN (${rows(table)})
     UNION SELECT image ->> '${column}' FROM changed WHERE table_name = '${table}' AND image NOTNULL`
  const sets = sql.column<number>(
    `WITH changed AS (SELECT * FROM changes WHERE step_id = ?)
     ${rows('sets')} UNION ${referred('memberships', 'set_id')} UNION ${referred('parts', 'set_id')} UNION ${referred('deferrals', 'set_id')}
     UNION SELECT set_id FROM memberships WHERE id IN (${referred('alignments', 'membership_id')})
     UNION SELECT set_id FROM memberships WHERE form_id IN (${rows('forms')} UNION ${referred('transcripts', 'form_id')})`,
    step,
  )
  return { tables, sets }
}

function triggers(table: string, columns: readonly string[]): string {
  const image = `json_object(${columns.map((column) => `${literal(column)}, old.${quoted(column)}`)})`
  const differs = columns.map((column) => `old.${quoted(column)} IS NOT new.${quoted(column)}`).join(' OR ')
  const trigger = (event: string, condition: string, values: string): string => `
    CREATE TEMP TRIGGER ${quoted(`${event} ${table}`)} AFTER ${event} ON main.${quoted(table)} WHEN ${condition}
    BEGIN
      INSERT INTO changes (step_id, table_name, row_id, image)
      VALUES ((SELECT step_id FROM recording), ${literal(table)}, ${values});
    END;`
  return (
    trigger('INSERT', '1', 'new.id, NULL') +
    trigger('UPDATE', differs, `old.id, ${image}`) +
    trigger('DELETE', '1', `old.id, ${image}`)
  )
}
