import { hash } from 'node:crypto'
import type { EditOf } from '../../shared/lexicon/edits.ts'
import { entryOf } from './edits/annotations.ts'
import { checkSet } from './edits/sets.ts'
import type { Sql } from './sql.ts'

type Finding = EditOf<'dismissProblems'>['problems'][number]

/** How a problem names a row of `sets`. */
export const setText = `trim(code || ' ' || gloss)`

const columns = 'form_id, set_id, text, finding'

const findingOf = (message: string): string => hash('sha1', message, 'base64url').slice(0, 12)

/** A form's problem stays dismissed whichever set the form is in. */
function valuesOf({ form, set, text, message }: Finding): unknown[] {
  return [form, form === null ? set : null, text, findingOf(message)]
}

/** Tells whether the linguist has dismissed a problem. One that reads otherwise than it did then is a new one. */
export function dismissalTest(sql: Sql): (problem: Finding) => boolean {
  const known = new Set(storedKeys(sql).values())
  return (problem) => known.size > 0 && known.has(keyOf(problem))
}

export async function dismissProblems(
  sql: Sql,
  { problems, dismissed }: EditOf<'dismissProblems'>,
): Promise<void> {
  const wanted = new Map(problems.map((problem) => [keyOf(problem), problem]))
  await sql.each(storedKeys(sql), ([id, key]) => {
    if (wanted.delete(key) && !dismissed) sql.run('DELETE FROM dismissals WHERE id = ?', id)
  })
  if (!dismissed) return
  await sql.each(wanted.values(), (problem) => {
    sql.run(`INSERT INTO dismissals (${columns}) VALUES (?, ?, ?, ?)`, ...valuesOf(problem))
  })
}

function keyOf(problem: Finding): string {
  return JSON.stringify(valuesOf(problem))
}

/** By the id of the dismissal. */
function storedKeys(sql: Sql): Map<number, string> {
  const rows = sql.all<{ id: number }>(`SELECT id, ${columns} FROM dismissals`)
  return new Map(rows.map(({ id, ...values }) => [id, JSON.stringify(Object.values(values))]))
}

type CognateFinding = EditOf<'dismissFinding'>['finding']

/**
 * A finding as problems, all of which must be dismissed. No id is in their wording, since ids differ between copies:
 * a set is known by its text.
 */
function asProblems(sql: Sql, finding: CognateFinding): Finding[] {
  const textOf = (set: number): string => sql.value(`SELECT ${setText} FROM sets WHERE id = ?`, set) ?? ''
  if (finding.kind === 'together')
    return finding.sets.map((set, at) => ({
      set,
      form: null,
      text: textOf(set),
      message: `Belongs with ${textOf(finding.sets[1 - at]!)}`,
    }))
  const { set, form } = finding
  const text = sql.value<string>('SELECT text FROM all_entries WHERE id = ?', form) ?? ''
  return [{ set, form, text, message: `Does not fit ${textOf(set)}` }]
}

/** Tells whether the linguist has dismissed something that the cognate detector finds. */
export function findingDismissalTest(sql: Sql): (finding: CognateFinding) => boolean {
  const isDismissed = dismissalTest(sql)
  return (finding) => asProblems(sql, finding).every(isDismissed)
}

export function dismissFinding(sql: Sql, { finding, dismissed }: EditOf<'dismissFinding'>): Promise<void> {
  for (const set of finding.kind === 'together' ? finding.sets : [finding.set]) checkSet(sql, set)
  if (finding.kind === 'misfit') entryOf(sql, finding.form)
  return dismissProblems(sql, { kind: 'dismissProblems', problems: asProblems(sql, finding), dismissed })
}

/** The forms, as they now read, for which the linguist has dismissed a problem. */
export function formsDismissing(sql: Sql, message: string): number[] {
  return sql.column(
    'SELECT form_id FROM dismissals JOIN entries ON entries.id = form_id AND entries.text = dismissals.text WHERE finding = ?',
    findingOf(message),
  )
}
