// Every place in a project that can cite a work.
import {
  type Citation,
  citationsIn,
  citationsInProse,
  formatCitation,
  type KeyFinder,
} from '../../../core/bibliography/citations.ts'
import { sourcesIn } from '../../../core/sources/names.ts'
import type { Use } from '../../../shared/bibliography/contract.ts'
import { inList, type Sql } from '../sql.ts'

interface Place {
  table: string
  /** SQL for the text of a row, and for storing another. */
  text: string
  assignment: string
  /** SQL for the id of the row's set, and for what the user calls the row. */
  set: string
  name: string
  isProse?: boolean
}

const column = (name: string): Pick<Place, 'text' | 'assignment'> => ({
  text: name,
  assignment: `${name} = ?`,
})
/** CLDF gives sets and languages a source, which is one of their kept columns. */
const kept = { text: `extra ->> 'Source'`, assignment: `extra = json_set(extra, '$.Source', ?)` }
const formName = (id: string): string =>
  `(SELECT name || ' ' || text FROM all_entries JOIN languages ON languages.id = language_id WHERE all_entries.id = ${id})`

const places: readonly Place[] = [
  {
    table: 'forms',
    ...column('source'),
    set: '(SELECT set_id FROM memberships WHERE form_id = forms.id)',
    name: formName('forms.id'),
  },
  {
    table: 'memberships',
    ...column('judgement_source'),
    set: 'set_id',
    name: `${formName('memberships.form_id')} || ' (cognacy)'`,
  },
  { table: 'sets', ...kept, set: 'id', name: `'Set ' || code` },
  {
    table: 'sets',
    ...column('commentary'),
    set: 'id',
    name: `'The commentary on set ' || code`,
    isProse: true,
  },
  { table: 'languages', ...kept, set: 'NULL', name: `'The language ' || name` },
  {
    table: 'book_settings',
    text: `iif(name = 'introduction', value, '')`,
    assignment: 'value = ?',
    set: 'NULL',
    name: `'The introduction'`,
    isProse: true,
  },
]

interface Citing {
  place: Place
  text: string
  /** The rows that have this text, as a JSON list. */
  rows: string
  count: number
  citations: Citation[]
}

async function eachCiting(sql: Sql, keyOf: KeyFinder, visit: (citing: Citing) => void): Promise<void> {
  for (const place of places) {
    const groups = sql.all<Pick<Citing, 'text' | 'rows' | 'count'>>(
      `SELECT ${place.text} AS text, json_group_array(id) AS rows, count(*) AS count FROM ${place.table}
       WHERE ${place.text} <> '' GROUP BY 1 ORDER BY min(id)`,
    )
    await sql.each(groups, (group) => {
      const citations = place.isProse
        ? citationsInProse(group.text, keyOf).filter((piece) => typeof piece !== 'string')
        : citationsIn(group.text, keyOf)
      visit({ ...group, place, citations })
    })
  }
}

/** By key, or by its own name where a work has no entry. */
export async function countCitations(sql: Sql, keyOf: KeyFinder): Promise<Map<string, number>> {
  const counts = new Map<string, number>()
  await eachCiting(sql, keyOf, ({ citations, count }) => {
    for (const name of citations.map(({ work }) => keyOf(work) ?? work))
      if (name !== '') counts.set(name, (counts.get(name) ?? 0) + count)
  })
  return counts
}

const mostUses = 200

export async function usesOf(sql: Sql, keyOf: KeyFinder, name: string): Promise<Use[]> {
  const uses: Use[] = []
  await eachCiting(sql, keyOf, ({ place, rows, citations }) => {
    for (const { pages } of citations.filter(({ work }) => (keyOf(work) ?? work) === name))
      uses.push(
        ...sql.all<Use>(
          `SELECT ${place.set} AS "set", ${place.name} AS place, ? AS pages FROM ${place.table} WHERE id IN ${inList} LIMIT ?`,
          ...[pages, rows, mostUses - uses.length],
        ),
      )
  })
  return uses
}

/** Has what cites `name`, a key or a work without an entry, cite `key` with the same pages. */
export async function redirect(sql: Sql, keyOf: KeyFinder, name: string, key: string): Promise<void> {
  const isMeant = ({ work }: Citation): boolean => (keyOf(work) ?? work) === name
  const moved = ({ pages }: Citation): string => formatCitation({ work: key, pages })
  const sourceNames = new Set<string>()
  await eachCiting(sql, keyOf, ({ place, text, rows, citations }) => {
    if (!citations.some(isMeant)) return
    let rewritten: string
    if (place.isProse) {
      rewritten = citationsInProse(text, keyOf)
        .map((piece) =>
          typeof piece === 'string' ? piece : `@${isMeant(piece) ? moved(piece) : formatCitation(piece)}`,
        )
        .join('')
    } else {
      const all = citationsIn(text, keyOf)
      for (const each of all.filter(isMeant)) sourceNames.add(sourcesIn(each.text)[0]!)
      rewritten = all
        .map((each) => (isMeant(each) ? moved(each) : each.text))
        .join(text.includes('; ') ? '; ' : ';')
    }
    sql.run(`UPDATE ${place.table} SET ${place.assignment} WHERE id IN ${inList}`, rewritten, rows)
  })
  for (const old of sourceNames) renameSource(sql, old, sourcesIn(key)[0]!)
}

/** A source keeps its profiles, and stays out of the analysis if it was. */
function renameSource(sql: Sql, from: string, to: string): void {
  if (from === to) return
  for (const [table, others] of [
    ['source_profiles', 'language_id, transcription_id, rules'],
    ['excluded_sources', 'language_id'],
  ]) {
    sql.run(
      `INSERT INTO ${table} (source, ${others}) SELECT ?, ${others} FROM ${table} WHERE source = ? ON CONFLICT DO NOTHING`,
      ...[to, from],
    )
    sql.run(`DELETE FROM ${table} WHERE source = ?`, from)
  }
}
