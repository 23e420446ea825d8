import { setImmediate } from 'node:timers/promises'
import { haystacks, isBlank, needleFor, textSeparator } from '../../../core/lexicon/searching.ts'
import type { LexiconQuery } from '../../../shared/lexicon/contract.ts'
import type { Project } from '../project.ts'
import { inList, type Sql } from '../sql.ts'
import { type Findings, Vocabulary } from './vocabulary.ts'

type Search = Pick<LexiconQuery, 'search' | 'match' | 'language'>

/** The words that were last searched by their segments. They hold until the index changes. */
const vocabularies = new WeakMap<Sql, { language: number | undefined; vocabulary: Vocabulary }>()

const setsPerBatch = 250

const setsOfForm = (form: string): string => `SELECT set_id FROM memberships WHERE form_id = ${form}`

/** For each change to a table, the sets that it puts out of date. */
const outdating = {
  'INSERT ON sets': 'SELECT new.id',
  'UPDATE ON sets': 'SELECT new.id',
  'DELETE ON sets': 'SELECT old.id',
  'INSERT ON memberships': 'SELECT new.set_id',
  'UPDATE ON memberships': 'SELECT old.set_id UNION SELECT new.set_id',
  'DELETE ON memberships': 'SELECT old.set_id',
  'UPDATE ON forms': setsOfForm('new.id'),
  'INSERT ON transcripts': setsOfForm('new.form_id'),
  'UPDATE ON transcripts': setsOfForm('new.form_id'),
  'DELETE ON transcripts': setsOfForm('old.form_id'),
  'UPDATE ON project': 'SELECT id FROM sets WHERE old.transcription_id <> new.transcription_id',
}

/**
 * The index lives in memory while the project is open. It has a row for each language of a set, and under language 0
 * one for the set's code, glosses, notes and sources. `words` has the segments of its forms. Triggers list the sets
 * that must be indexed anew.
 */
function createIndex(sql: Sql): void {
  if (sql.value(`SELECT 1 FROM temp.sqlite_schema WHERE name = 'haystacks'`)) return
  sql.run(
    `CREATE TEMP TABLE haystacks (set_id INTEGER, language_id INTEGER, loose, exact, PRIMARY KEY (set_id, language_id)) WITHOUT ROWID`,
  )
  sql.run(
    `CREATE TEMP TABLE words (set_id INTEGER, language_id INTEGER, segments, PRIMARY KEY (set_id, language_id, segments)) WITHOUT ROWID`,
  )
  sql.run('CREATE INDEX temp.words_by_segments ON words (segments)')
  sql.run('CREATE TEMP TABLE unindexed AS SELECT id FROM sets')
  for (const [event, sets] of Object.entries(outdating)) {
    sql.run(
      `CREATE TEMP TRIGGER "index ${event}" AFTER ${event.replace('ON ', 'ON main.')} BEGIN INSERT INTO unindexed ${sets}; END`,
    )
  }
}

/** Brings some of the outdated sets up to date. Tells whether there were any. */
function indexBatch(sql: Sql): boolean {
  createIndex(sql)
  const batch = `(SELECT rowid, id FROM unindexed ORDER BY rowid LIMIT ${setsPerBatch})`
  const ids = JSON.stringify(idsOf(sql, `SELECT DISTINCT id FROM ${batch}`))
  if (ids === '[]') return false
  const rows = sql.all<{ id: number; language: number; text: string }>(
    `SELECT set_id AS id, language_id AS language, group_concat(text, @between) AS text
     FROM all_members WHERE set_id IN ${inList} GROUP BY set_id, language_id
     UNION ALL
     SELECT id, 0, concat_ws(@between, code, gloss, note,
       (SELECT group_concat(DISTINCT nullif(concat_ws(@between, nullif(forms.gloss, ''), nullif(forms.note, ''), nullif(source, '')), ''))
        FROM memberships JOIN forms ON forms.id = form_id WHERE set_id = sets.id))
     FROM sets WHERE id IN ${inList}`,
    ids,
    ids,
    { between: textSeparator },
  )
  const indexed = rows.map(({ id, language, text }) => {
    const { loose, exact } = haystacks(text)
    return [id, language, loose, exact]
  })
  sql.run(`DELETE FROM haystacks WHERE set_id IN ${inList}`, ids)
  sql.run(
    'INSERT INTO haystacks SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3 FROM json_each(?)',
    JSON.stringify(indexed),
  )
  sql.run(`DELETE FROM words WHERE set_id IN ${inList}`, ids)
  sql.run(
    `INSERT OR IGNORE INTO words SELECT set_id, language_id, segments FROM all_members WHERE set_id IN ${inList}`,
    ids,
  )
  vocabularies.delete(sql)
  sql.run(`DELETE FROM unindexed WHERE rowid IN (SELECT rowid FROM ${batch})`)
  return true
}

/** Updates the index in short turns between other work, so that a search need not. Ends early if the project closes. */
export async function prepareSearch(project: Project): Promise<void> {
  while (await project.read(indexBatch).catch(() => false)) await setImmediate()
}

const inLanguage = 'language_id = coalesce(?, language_id)'

function findWords(sql: Sql, { search, language }: Search): Findings {
  let known = vocabularies.get(sql)
  if (!known || known.language !== language) {
    const words = sql.column<string>(
      `SELECT DISTINCT segments FROM words WHERE ${inLanguage}`,
      language ?? null,
    )
    vocabularies.set(sql, (known = { language, vocabulary: new Vocabulary(words) }))
  }
  return known.vocabulary.find(search)
}

function setsFound(sql: Sql, query: Search): number[] {
  const language = query.language ?? null
  if (query.match === 'segments') {
    const words = JSON.stringify(findWords(sql, query).words)
    return idsOf(
      sql,
      `SELECT set_id AS id FROM words WHERE segments IN ${inList} AND ${inLanguage}`,
      words,
      language,
    )
  }
  const { matching, needle } = needleFor(query.search, query.match)
  return idsOf(
    sql,
    `SELECT set_id AS id FROM haystacks WHERE instr(${matching}, ?) AND ${inLanguage}`,
    needle,
    language,
  )
}

/** Those of `ids` that match, in their order. */
export function matchingSets(sql: Sql, ids: number[], query: Search): number[] {
  if (isBlank(query.search)) return ids
  while (indexBatch(sql));
  const matching = new Set(setsFound(sql, query))
  return ids.filter((id) => matching.has(id))
}

/** Why a search by segments is not in the notation of sound laws, if it is not. */
export function searchProblem(sql: Sql, query: Search): string | null {
  if (query.match !== 'segments' || isBlank(query.search)) return null
  while (indexBatch(sql));
  return findWords(sql, query).problem
}

/** The `id` column of a query's rows. They cross from SQLite as one value, which is quicker than row by row. */
export function idsOf(sql: Sql, rows: string, ...parameters: unknown[]): number[] {
  return JSON.parse(
    sql.value<string>(`SELECT json_group_array(id) FROM (${rows})`, ...parameters) ?? '[]',
  ) as number[]
}
