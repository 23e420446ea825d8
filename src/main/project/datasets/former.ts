import type { DatasetForm, DatasetMember, DatasetSet } from '../../../core/lexicon/dataset.ts'
import type { Sql } from '../sql.ts'
import type { Baseline } from './baselines.ts'
import { type Row, type Snapshot, unpackedRow } from './snapshot.ts'

/** The versions that the project's rows had before their present one, by id. They tell what an export without a known version says. */
export interface Former {
  sets: Map<number, Partial<DatasetSet>[]>
  /** Here `language` is an id. */
  forms: Map<number, Partial<DatasetForm>[]>
  members: Map<number, Partial<DatasetMember>[]>
  /** Whether a form has been in a set. Both are given by id. */
  wasMember(set: number, form: number): boolean
}

function add<Value>(lists: Map<unknown, Value[]>, key: unknown, value: Value): void {
  const list = lists.get(key)
  if (list) list.push(value)
  else lists.set(key, [value])
}

/** Reads them from the history, and from the imports, which go back further. */
export async function formerOf(
  sql: Sql,
  transcription: number,
  baselines: readonly Baseline[],
): Promise<Former> {
  const places = new Set<string>()
  const former: Former = {
    sets: new Map(),
    forms: new Map(),
    members: new Map(),
    wasMember: (set, form) => places.has(`${set} ${form}`),
  }
  for (const { dataset, forms } of baselines) {
    await sql.each(dataset.forms, ({ text, segments }, index) =>
      add(former.forms, forms[index], { text, segments }),
    )
  }
  const changes = sql.all<{ table_name: string; image: string }>(
    `SELECT table_name, image FROM changes JOIN steps ON steps.id = step_id
     WHERE NOT undone AND image IS NOT NULL
       AND table_name IN ('sets', 'parts', 'forms', 'transcripts', 'memberships', 'alignments')`,
  )
  await sql.each(changes, ({ table_name: table, image }) => {
    const stored = JSON.parse(image) as Row
    if ((stored.transcription_id ?? transcription) !== transcription) return
    const row = unpackedRow<Row>({
      ...stored,
      language: stored.language_id,
      alignment: stored.columns,
      ...(table === 'memberships' && { source: stored.judgement_source }),
    })
    if (table === 'sets' || table === 'parts') add<object>(former.sets, row.set_id ?? row.id, row)
    else if (table === 'forms' || table === 'transcripts')
      add<object>(former.forms, row.form_id ?? row.id, row)
    else add<object>(former.members, row.membership_id ?? row.id, row)
    if (table === 'memberships') places.add(`${row.set_id} ${row.form_id}`)
  })
  return former
}

export const setKey = ({ code, gloss = '' }: Partial<DatasetSet>): string => `${code}\n${gloss}`
export const formKey = (language: number | undefined, text: string): string =>
  `${language}\t${text.normalize('NFC')}`

/** The ids of what the linguist has deleted, by `setKey` and `formKey`. */
export function deletedOf(
  former: Former,
  project: Snapshot,
): { sets: Map<string, number>; forms: Map<string, number[]> } {
  const deleted = { sets: new Map<string, number>(), forms: new Map<string, number[]>() }
  for (const [id, versions] of former.sets) {
    if (!project.setById.has(id)) for (const version of versions) deleted.sets.set(setKey(version), id)
  }
  for (const [id, versions] of former.forms) {
    const language = versions.find((version) => version.language !== undefined)?.language
    if (project.formById.has(id) || language === undefined) continue
    for (const { text } of versions) if (text !== undefined) add(deleted.forms, formKey(language, text), id)
  }
  return deleted
}
