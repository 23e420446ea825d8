import { cached } from '../../../core/cache.ts'
import { haystacks, isBlank, needleFor, textSeparator } from '../../../core/lexicon/searching.ts'
import type { LexiconQuery } from '../../../shared/lexicon/contract.ts'
import type { Project } from '../project.ts'
import { inList, type Sql } from '../sql.ts'
import { StaleSets } from '../stale-sets.ts'
import { type Findings, WordIndex } from './word-index.ts'

type Search = Pick<LexiconQuery, 'search' | 'match' | 'language'>

/**
 * The index lives in memory while the project is open. It has a row for each language of a set, and under language 0
 * one for the set's code, glosses, concepts, notes and sources. `words` has the segments of its forms.
 */
const indexOf = cached((sql: Sql) => {
  sql.run(
    `CREATE TEMP TABLE haystacks (set_id INTEGER, language_id INTEGER, loose, exact, PRIMARY KEY (set_id, language_id)) WITHOUT ROWID`,
  )
  sql.run(
    `CREATE TEMP TABLE words (set_id INTEGER, language_id INTEGER, segments, PRIMARY KEY (set_id, language_id, segments)) WITHOUT ROWID`,
  )
  sql.run('CREATE INDEX temp.words_by_segments ON words (segments)')
  return new StaleSets()
})

/** Brings some of the stale sets up to date. Tells whether there were any. */
function indexBatch(sql: Sql): boolean {
  const ids = JSON.stringify(indexOf(sql).take(sql))
  if (ids === '[]') return false
  const rows = sql.all<{ id: number; language: number; text: string }>(
    `SELECT set_id AS id, language_id AS language, group_concat(text, @between) AS text
     FROM all_members WHERE set_id IN ${inList} GROUP BY set_id, language_id
     UNION ALL
     SELECT id, 0, concat_ws(@between, code, gloss, note, commentary,
       (SELECT group_concat(DISTINCT nullif(concat_ws(@between, nullif(forms.gloss, ''), concept, nullif(forms.note, ''), nullif(source, ''), judgement_source, preform, donor, source_form, stratum), ''))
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
  return true
}

/** Updates the index in small parts between other work, so that a search need not. Ends early if the project closes. */
export async function prepareSearch(project: Project): Promise<void> {
  while (await project.read(indexBatch).catch(() => false));
}

const inLanguage = 'language_id = coalesce(?, language_id)'

const wordIndexOf = cached(
  (sql: Sql, language: number | null) =>
    new WordIndex(sql.column<string>(`SELECT DISTINCT segments FROM words WHERE ${inLanguage}`, language)),
  (sql, language) => [language, sql.revisions.of('project', 'memberships', 'forms', 'transcripts', 'tones')],
)

function findWords(sql: Sql, { search, language }: Search): Findings {
  return wordIndexOf(sql, language ?? null).find(search)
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
