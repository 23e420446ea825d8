import { sameWord } from '../../../core/lexicon/evidence.ts'
import type { Reader } from '../../../core/lexicon/respelling.ts'
import { type Sql, unpacked } from '../sql.ts'
import { entryOf } from './annotations.ts'
import { retypeForm } from './forms.ts'

type Row = Record<string, unknown>

/** Puts members that were cut into a cell. Answers false, and does nothing, unless all of them can come back. */
export type CutMembers = (members: readonly number[], set: number, language: number) => boolean

/** The rows of a table that have been deleted, each as it last was, in the order of their deletion. */
function deletedRows(sql: Sql, table: string): Row[] {
  const images = sql.column<string>(
    `SELECT image FROM changes WHERE id IN (
       SELECT max(changes.id) FROM changes JOIN steps ON steps.id = step_id
       WHERE NOT undone AND table_name = ? AND row_id NOT IN (SELECT id FROM ${table}) GROUP BY row_id)
     AND image IS NOT NULL ORDER BY id`,
    table,
  )
  return images.map((image) => JSON.parse(image) as Row)
}

function insert(sql: Sql, table: string, row: Row): void {
  const columns = sql
    .column<string>('SELECT name FROM pragma_table_info(?)', table)
    .filter((name) => name in row)
  sql.insert(
    `INSERT INTO ${table} (${columns}) VALUES (${columns.map(() => '?')})`,
    ...columns.map((name) => row[name]),
  )
}

/**
 * The clipboard carries only text. The history has the rest of what was cut: notes, marks, origin, segments and
 * other transcriptions. Each member comes back once, and a form that another set still has stays in its language.
 */
export function cutMembers(sql: Sql, readerOf: (language: number) => Reader): CutMembers {
  const transcriptions = sql.column('SELECT id FROM transcriptions')
  const languages = sql.column('SELECT id FROM languages')
  const [forms, memberships] = ['forms', 'memberships'].map(
    (table) => new Map(deletedRows(sql, table).map((row) => [row.id, row])),
  ) as [Map<unknown, Row>, Map<unknown, Row>]
  const transcripts = Map.groupBy(deletedRows(sql, 'transcripts'), (row) => row.form_id)
  const languageOf = (form: unknown): unknown => sql.value('SELECT language_id FROM forms WHERE id = ?', form)

  /** Of a form's transcripts in one transcription, the last deleted is the one that went with it. */
  function transcriptsOf(form: unknown): Row[] {
    const last = new Map(transcripts.get(form)?.map((row) => [row.transcription_id, row]))
    return [...last.values()].filter((row) => transcriptions.includes(row.transcription_id))
  }

  function canReturn(member: number, language: number): boolean {
    const form = memberships.get(member)?.form_id
    if (form === undefined) return false
    if (languageOf(form) !== undefined) return languageOf(form) === language
    return languages.includes(forms.get(form)?.language_id) && transcriptsOf(form).length > 0
  }

  /** Segments that only followed the old language's rules follow those of the new. */
  function restoreForm(form: number, language: number): void {
    const row = forms.get(form)!
    insert(sql, 'forms', { ...row, language_id: language })
    for (const transcript of transcriptsOf(form)) insert(sql, 'transcripts', transcript)
    if (row.language_id === language) return
    const { text, segments } = entryOf(sql, form)
    const [old, read] = [readerOf(row.language_id as number)(text), readerOf(language)(text)]
    if (sameWord(old, unpacked(segments)) && !sameWord(old, read)) retypeForm(sql, form, text, read)
  }

  return (members, set, language) => {
    if (!members.every((member) => canReturn(member, language))) return false
    for (const member of members) {
      const row = memberships.get(member)!
      const form = row.form_id as number
      const isAway = languageOf(form) === undefined
      const status = isAway && forms.get(form)!.language_id !== language ? 'accepted' : row.status
      insert(sql, 'memberships', { ...row, set_id: set, status })
      if (isAway) restoreForm(form, language)
      memberships.delete(member)
    }
    return true
  }
}
