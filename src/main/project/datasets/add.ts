import { glossOfSenses } from '../../../core/entries/senses.ts'
import { familyIn } from '../../../core/family/dataset-tree.ts'
import { rootName } from '../../../core/family/placement.ts'
import type {
  Dataset,
  DatasetConcept,
  DatasetForm,
  DatasetMember,
  DatasetSet,
} from '../../../core/lexicon/dataset.ts'
import type { Row } from '../../../core/merging/tables.ts'
import type { AffixKind } from '../../../core/morphology/affixes.ts'
import { isBoundary } from '../../../core/phonology/segments.ts'
import { formColumns, formValues, memberColumns, memberValues, packedExtra } from '../edits/forms.ts'
import { addLanguage, setTarget } from '../edits/languages.ts'
import { changeLanguages, placeLanguages } from '../edits/tree.ts'
import { familyOf, languageNamed, languagesOf } from '../queries/summary.ts'
import { packed, type Sql } from '../sql.ts'
import { conceptsIn } from './snapshot.ts'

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

/**
 * A concept that the project has already only has its blanks filled, unless the source `corrects` it. What an export
 * says as it was `exported` is no news.
 */
export async function addConcepts(
  sql: Sql,
  { concepts = [] }: Dataset,
  corrects: boolean,
  exported: readonly DatasetConcept[] = [],
): Promise<void> {
  const byName = (all: readonly DatasetConcept[]): Map<string, DatasetConcept> =>
    new Map(all.map((each) => [each.name, each]))
  const [present, before] = [byName(conceptsIn(sql.all<Row>('SELECT * FROM concepts'))), byName(exported)]
  await sql.each(concepts, ({ name, concepticon, extra = {} }) => {
    const [now, was] = [present.get(name), before.get(name)]
    if (!now) return
    const prevailing = (given?: string, own?: string, earlier?: string): string =>
      given && given !== earlier && (corrects || !own) ? given : (own ?? '')
    const cells = Object.entries(extra)
      .map(([header, cell]) => [header, prevailing(cell, now.extra?.[header], was?.extra?.[header])])
      .filter(([, cell]) => cell !== '')
    sql.run(
      'UPDATE concepts SET concepticon = ?, extra = ? WHERE name = ?',
      prevailing(concepticon, now.concepticon, was?.concepticon),
      packedExtra({ ...now.extra, ...Object.fromEntries(cells) }),
      name,
    )
  })
  await insertAll(
    sql,
    'concepts (name, concepticon, extra)',
    concepts.filter(({ name }) => !present.has(name)),
    ({ name, concepticon = '', extra }) => [name, concepticon, packedExtra(extra)],
  )
}

/** The project's id for each of the dataset's languages. Those not `known` are found by name, or else added.
 * `isNews` tells the languages whose place the source has not given before. */
export function joinLanguages(
  sql: Sql,
  dataset: Dataset,
  known: readonly (number | undefined)[] = [],
  isNews: (language: number) => boolean = () => true,
): number[] {
  const present = languagesOf(sql)
  const spacing = dataset.languages.map(() => 0)
  for (const { language, text, segments } of dataset.forms) {
    if (segments.length > 1) spacing[language]! += text.split(' ').length === segments.length ? 1 : -1
  }
  const before = familyOf(sql)
  const source = familyIn(dataset)
  // A root that its source has not named is the project's own.
  const ownRoot = before.target && (before.ancestorsOf(before.target).at(-1) ?? before.target)
  const isNameless = (index: number): boolean =>
    dataset.languages[index]!.name === rootName &&
    source.hasTree &&
    !dataset.forms.some(({ language }) => language === index)
  const ids = dataset.languages.map(
    (language, index) =>
      known[index] ??
      languageNamed(present, language.name)?.id ??
      (ownRoot && isNameless(index) ? ownRoot : addLanguage(sql, language, spacing[index]! > 0)),
  )
  if (dataset.target !== null && ids[dataset.target]) setTarget(sql, ids[dataset.target]!)
  placeByTree(sql, dataset, ids, isNews)
  return ids
}

/** A source's tree places only the languages that the linguist has not placed. */
function placeByTree(
  sql: Sql,
  { languages }: Dataset,
  ids: readonly number[],
  isNews: (language: number) => boolean,
): void {
  const family = familyOf(sql)
  const parents = new Map<number, number>()
  const parentOf = (id: number): number | null =>
    parents.get(id) ?? (family.hasTree ? family.parentOf(id) : null)
  const descends = (id: number | null, from: number): boolean =>
    id !== null && (id === from || descends(parentOf(id), from))
  for (const [index, { parent }] of languages.entries()) {
    const [child, above] = [ids[index], ids[parent ?? -1]]
    if (child && above && isNews(index) && parentOf(child) === null && !descends(above, child))
      parents.set(child, above)
  }
  if (parents.size === 0) return
  const { target } = family
  if (!family.hasTree) {
    for (const [index, { reconstructed, excluded }] of languages.entries()) {
      if (ids[index] && (reconstructed || excluded))
        changeLanguages(sql, { kind: 'changeLanguages', languages: [ids[index]], reconstructed, excluded })
    }
    // What hung from a proto-language that the source lacks stays below it.
    if (target !== null && !ids.includes(target)) {
      for (const id of [...family.childrenOf(target).map((child) => child.id), ...parents.values()])
        if (!parents.has(id)) parents.set(id, target)
    }
  }
  placeLanguages(sql, parents, true)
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

/**
 * Lists a dictionary's affixes with their languages. Homophones are one affix with the glosses of all, and one that is
 * listed already stays as it is. `languages` has the id of each of their languages.
 */
export async function addAffixes(
  sql: Sql,
  affixes: readonly { kind: AffixKind; form: DatasetForm }[],
  languages: readonly number[],
): Promise<void> {
  const sounds = ({ segments }: DatasetForm): string => packed(segments.filter((token) => !isBoundary(token)))
  const homophones = Map.groupBy(affixes, ({ kind, form }) => `${form.language} ${kind} ${sounds(form)}`)
  await sql.each(homophones.values(), (same) => {
    const { kind, form } = same[0]!
    sql.run(
      `INSERT INTO affixes (language_id, transcription_id, kind, segments, gloss)
       VALUES (?, (SELECT transcription_id FROM project), ?, ?, ?) ON CONFLICT DO NOTHING`,
      ...[languages[form.language], kind, sounds(form), glossOfSenses(same.map((affix) => affix.form))],
    )
  })
}

/** Adds sets without their members, and answers with their ids. */
export async function addSets(sql: Sql, sets: readonly DatasetSet[]): Promise<number[]> {
  const ids = await insertAll(sql, 'sets (code, gloss, note, commentary, deferred, extra)', sets, (set) => [
    set.code,
    set.gloss ?? '',
    set.note ?? '',
    set.commentary || null,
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
  const ids = await insertAll(sql, memberColumns, members, ({ set, form, member }) =>
    memberValues(member, set, form),
  )
  const transcription = sql.value('SELECT transcription_id FROM project')
  const alignments = members.flatMap(({ member: { alignment } }, index) =>
    alignment ? [[ids[index], transcription, packed(alignment)]] : [],
  )
  await insertAll(sql, 'alignments (membership_id, transcription_id, columns)', alignments, (row) => row)
}

/** Inserts many rows per statement, since the history's triggers make each statement costly. Answers with their ids. */
export async function insertAll<Item>(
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
