import type { DatasetForm, DatasetMember, DatasetSet, Extra } from '../../../core/lexicon/dataset.ts'
import { entriesIn } from '../queries/views.ts'
import { type Sql, unpacked } from '../sql.ts'
import type { Placed } from './baselines.ts'

export type Membership = DatasetMember & { id: number; preferred: number }

/** The project as it is, in the terms of a source, so that the two can be compared. */
export interface Snapshot extends Placed {
  formById: Map<number, DatasetForm>
  setById: Map<number, DatasetSet>
  /** The forms that the linguist has written in another transcription. */
  writtenElsewhere: Set<number>
  /** The members of a set that are this form. Both are given by id. */
  membershipsOf(set: number, form: number): Membership[]
}

export type Row = Record<string, unknown> & { id: number }

/** A row without its nulls, and with its segments and kept columns unpacked. Flags stay 0 or 1. */
export function unpackedRow<Value>(row: Row): Value {
  for (const column in row) if (row[column] === null) row[column] = undefined
  if (typeof row.extra === 'string') row.extra = JSON.parse(row.extra) as Extra
  if (typeof row.segments === 'string') row.segments = unpacked(row.segments)
  if (typeof row.alignment === 'string') row.alignment = unpacked(row.alignment)
  return row as Value
}

export async function snapshotOf(sql: Sql, transcription: number): Promise<Snapshot> {
  /** Reads a page at a time, so that no query holds up the window. */
  async function rowsOf(query: string): Promise<Row[]> {
    function* paged(): Generator<Row> {
      for (let last: number | undefined = 0; last !== undefined;) {
        const page: Row[] = sql.all(`SELECT * FROM (${query}) WHERE id > ? ORDER BY id LIMIT 4000`, last)
        yield* page
        last = page.at(-1)?.id
      }
    }
    const rows: Row[] = []
    await sql.each(paged(), (row) => void rows.push(unpackedRow(row)))
    return rows
  }
  const positions = (rows: readonly { id: number }[]): Map<unknown, number> =>
    new Map(rows.map(({ id }, index) => [id, index]))

  const languages = sql.all<{ id: number; name: string }>('SELECT id, name FROM languages')
  const formRows = await rowsOf(
    `SELECT id, language_id AS language, text, segments, code, gloss, source, note, loan, origin,
       origin_detail AS originDetail, extra FROM (${entriesIn(transcription)})`,
  )
  const setRows = await rowsOf(
    `SELECT sets.*, part FROM sets
     LEFT JOIN parts ON set_id = sets.id AND split_id = (SELECT split_id FROM project)`,
  )
  const memberRows = await rowsOf(
    `SELECT memberships.*, columns AS alignment FROM memberships LEFT JOIN alignments
     ON membership_id = memberships.id AND transcription_id = ${transcription}`,
  )
  const [languageAt, formAt] = [positions(languages), positions(formRows)]
  for (const row of formRows) row.language = languageAt.get(row.language)
  for (const row of setRows) row.members = []
  const forms = formRows as unknown as DatasetForm[]
  const sets = setRows as unknown as DatasetSet[]
  const setById = new Map(setRows.map(({ id }, index) => [id, sets[index]!]))
  for (const row of memberRows) {
    row.form = formAt.get(row.form_id)
    if (row.form !== undefined) setById.get(row.set_id as number)!.members.push(row as unknown as Membership)
  }
  return {
    dataset: { languages, target: null, forms, sets },
    languages: languages.map(({ id }) => id),
    forms: formRows.map(({ id }) => id),
    sets: setRows.map(({ id }) => id),
    formById: new Map(formRows.map(({ id }, index) => [id, forms[index]!])),
    setById,
    writtenElsewhere: new Set(
      sql.column<number>(
        'SELECT form_id FROM transcripts WHERE transcription_id <> ? AND made_from IS NULL',
        transcription,
      ),
    ),
    membershipsOf: (set, form) =>
      (setById.get(set)?.members ?? []).filter(
        (member) => formRows[member.form]!.id === form,
      ) as Membership[],
  }
}
