import type { Sql } from '../sql.ts'

type Row = Record<string, unknown>

/** Puts a form that was cut into a set, and answers with its membership; undefined if no such form was cut. */
export type CutForms = (set: number, language: number, text: string) => number | undefined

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

function insert(sql: Sql, table: string, row: Row): number {
  const columns = sql
    .column<string>('SELECT name FROM pragma_table_info(?)', table)
    .filter((name) => name in row)
  return sql.insert(
    `INSERT INTO ${table} (${columns}) VALUES (${columns.map(() => '?')})`,
    ...columns.map((name) => row[name]),
  )
}

/**
 * The clipboard carries only text. The history has the rest of what was cut: notes, marks, origin, segments and
 * other transcriptions. Each form comes back once.
 */
export function cutForms(sql: Sql): CutForms {
  const transcription = sql.value('SELECT transcription_id FROM project')
  const transcriptions = sql.column('SELECT id FROM transcriptions')
  const forms = new Map(deletedRows(sql, 'forms').map((row) => [row.id, row]))
  const members = new Map(deletedRows(sql, 'memberships').map((row) => [row.form_id, row]))
  const transcripts = deletedRows(sql, 'transcripts').filter((row) => forms.has(row.form_id))
  const byForm = Map.groupBy(transcripts, (row) => row.form_id)
  const byText = Map.groupBy(
    transcripts.filter((row) => row.transcription_id === transcription),
    (row) => `${forms.get(row.form_id)!.language_id}\t${row.text}`,
  )
  return (set, language, text) => {
    const form = byText.get(`${language}\t${text}`)?.pop()?.form_id
    if (form === undefined || sql.value('SELECT 1 FROM forms WHERE id = ?', form)) return undefined
    insert(sql, 'forms', forms.get(form)!)
    // Of a form's transcripts in one transcription, the last deleted is the one that went with it.
    for (const row of new Map(byForm.get(form)!.map((row) => [row.transcription_id, row])).values()) {
      if (transcriptions.includes(row.transcription_id)) insert(sql, 'transcripts', row)
    }
    return insert(sql, 'memberships', {
      ...members.get(form),
      id: null,
      set_id: set,
      form_id: form,
      preferred: 0,
    })
  }
}
