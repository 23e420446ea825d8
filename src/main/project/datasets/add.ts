import type { Dataset, DatasetForm, DatasetMember, DatasetSet } from '../../../core/lexicon/dataset.ts'
import { formColumns, formValues, packedExtra } from '../edits/forms.ts'
import { addLanguage, setTarget } from '../edits/languages.ts'
import { placeLanguages } from '../edits/tree.ts'
import { familyOf, languageNamed, languagesOf } from '../queries/summary.ts'
import { packed, type Sql } from '../sql.ts'

const rowsPerStatement = 100

/** An entry whose key the project has already replaces the project's only if it `corrects` it. */
export async function addBibliography(
  sql: Sql,
  { bibliography = [] }: Dataset,
  corrects: boolean,
): Promise<void> {
  await sql.each(bibliography, ({ key, entry }) => {
    const kept = sql.value<string>('SELECT entry FROM bibliography WHERE citation_key = ?', key)
    if (!kept) sql.run('INSERT INTO bibliography (citation_key, entry) VALUES (?, ?)', key, entry)
    else if (corrects && kept !== entry)
      sql.run('UPDATE bibliography SET entry = ? WHERE citation_key = ?', entry, key)
  })
}

/** The project's id for each of the dataset's languages. Those not `known` are found by name, or else added. */
export function joinLanguages(
  sql: Sql,
  dataset: Dataset,
  known: readonly (number | undefined)[] = [],
): number[] {
  const present = languagesOf(sql)
  const spacing = dataset.languages.map(() => 0)
  for (const { language, text, segments } of dataset.forms) {
    if (segments.length > 1) spacing[language]! += text.split(' ').length === segments.length ? 1 : -1
  }
  const ids = dataset.languages.map(
    (language, index) =>
      known[index] ??
      languageNamed(present, language.name)?.id ??
      addLanguage(sql, language, spacing[index]! > 0),
  )
  // A source's tree places only the languages that the linguist has not placed.
  const family = familyOf(sql)
  const parents = dataset.languages.flatMap(({ parent }, index): [number, number][] => {
    const [child, above] = [ids[index], ids[parent ?? -1]]
    const isFree =
      child &&
      above &&
      !(family.hasTree && (family.parentOf(child) !== null || family.descends(above, child)))
    return isFree ? [[child, above]] : []
  })
  if (dataset.target !== null && ids[dataset.target]) setTarget(sql, ids[dataset.target]!)
  if (parents.length > 0) placeLanguages(sql, new Map(parents), true)
  return ids
}

/** Answers with the forms' ids. `languages` has the id of each of their languages. */
export async function addForms(
  sql: Sql,
  forms: readonly DatasetForm[],
  languages: readonly number[],
): Promise<number[]> {
  const ids = await insertAll(sql, formColumns, forms, (form) => formValues(form, languages[form.language]!))
  const transcription = sql.value('SELECT transcription_id FROM project')
  await insertAll(sql, 'transcripts (form_id, transcription_id, text, segments)', forms, (form, index) => [
    ids[index],
    transcription,
    form.text,
    packed(form.segments),
  ])
  return ids
}

/** Adds sets without their members, and answers with their ids. */
export async function addSets(sql: Sql, sets: readonly DatasetSet[]): Promise<number[]> {
  const ids = await insertAll(sql, 'sets (code, gloss, note, deferred, extra)', sets, (set) => [
    set.code,
    set.gloss ?? '',
    set.note ?? '',
    Number(set.deferred ?? false),
    packedExtra(set.extra),
  ])
  const split = sql.value('SELECT split_id FROM project')
  const parts = sets.flatMap(({ part }, index) => (part ? [[ids[index], split, part]] : []))
  await insertAll(sql, 'parts (set_id, split_id, part)', parts, (row) => row)
  return ids
}

/** Here `set` and `form` are ids. */
export async function addMembers(
  sql: Sql,
  members: readonly { set: number; form: number; member: DatasetMember }[],
): Promise<void> {
  const ids = await insertAll(
    sql,
    'memberships (set_id, form_id, morpheme, doubtful, exception, status)',
    members,
    ({ set, form, member }) => [
      set,
      form,
      member.morpheme ?? null,
      Number(member.doubtful ?? false),
      member.exception ?? null,
      member.status ?? 'accepted',
    ],
  )
  const transcription = sql.value('SELECT transcription_id FROM project')
  const alignments = members.flatMap(({ member: { alignment } }, index) =>
    alignment ? [[ids[index], transcription, packed(alignment)]] : [],
  )
  await insertAll(sql, 'alignments (membership_id, transcription_id, columns)', alignments, (row) => row)
}

/** Inserts many rows per statement, since the history's triggers make each statement costly. Answers with their ids. */
async function insertAll<Item>(
  sql: Sql,
  table: string,
  items: readonly Item[],
  valuesOf: (item: Item, index: number) => unknown[],
): Promise<number[]> {
  const ids: number[] = []
  let rows: unknown[][] = []
  await sql.each(items, (item, index) => {
    rows.push(valuesOf(item, index))
    if (rows.length < rowsPerStatement && index < items.length - 1) return
    const blanks = `(${rows[0]!.map(() => '?')})`
    const last = sql.insert(
      `INSERT INTO ${table} VALUES ${rows.map(() => blanks)}`,
      ([] as unknown[]).concat(...rows),
    )
    for (let id = last - rows.length + 1; id <= last; id++) ids.push(id)
    rows = []
  })
  return ids
}
