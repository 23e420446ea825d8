import { readAlignment } from '../../../core/alignment/notation.ts'
import type { MemberWord, SetWords } from '../../../core/alignment/sets.ts'
import type { ProtoformStatus } from '../../../core/lexicon/dataset.ts'
import { cognatePart, isInherited } from '../../../core/lexicon/evidence.ts'
import { inList, type Sql, unpacked } from '../sql.ts'
import { standing } from './order.ts'
import { targetOf } from './summary.ts'

const setsPerBatch = 256

const setsOfForm = (form: string): string => `SELECT set_id FROM memberships WHERE form_id = ${form}`
const setOfMember = (member: string): string => `SELECT set_id FROM memberships WHERE id = ${member}`

/** For each change to the tables, the sets whose alignment it may touch. */
const touching = {
  'INSERT ON sets': 'SELECT new.id',
  'DELETE ON sets': 'SELECT old.id',
  'INSERT ON memberships': 'SELECT new.set_id',
  'UPDATE ON memberships': 'SELECT old.set_id UNION SELECT new.set_id',
  'DELETE ON memberships': 'SELECT old.set_id',
  'UPDATE OF language_id, loan ON forms': setsOfForm('new.id'),
  'INSERT ON transcripts': setsOfForm('new.form_id'),
  'UPDATE ON transcripts': setsOfForm('new.form_id'),
  'DELETE ON transcripts': setsOfForm('old.form_id'),
  'INSERT ON alignments': setOfMember('new.membership_id'),
  'UPDATE ON alignments': setOfMember('new.membership_id'),
  'DELETE ON alignments': setOfMember('old.membership_id'),
  'UPDATE OF target_id, transcription_id ON project': 'SELECT id FROM sets',
}

/** The list of touched sets lives in memory while the project is open, and starts with all of them. */
function watchSets(sql: Sql): void {
  if (sql.value(`SELECT 1 FROM temp.sqlite_schema WHERE name = 'unaligned'`)) return
  sql.run('CREATE TEMP TABLE unaligned AS SELECT id FROM sets')
  for (const [event, sets] of Object.entries(touching)) {
    sql.run(
      `CREATE TEMP TRIGGER "align ${event}" AFTER ${event.replace('ON ', 'ON main.')} BEGIN INSERT INTO unaligned ${sets}; END`,
    )
  }
}

type MemberRow = [
  set: number,
  member: number,
  language: number,
  segments: string,
  loan: number,
  morpheme: number | null,
  doubtful: number,
  exception: string | null,
  status: ProtoformStatus,
  alignment: string | null,
]

function wordOf(row: MemberRow): MemberWord {
  const [, member, language, stored, loan, morpheme, doubtful, exception, status, alignment] = row
  const segments = unpacked(stored)
  const form = { language, segments, loan: loan === 1 }
  return {
    member,
    language,
    regular: !doubtful && isInherited({ form, morpheme, doubtful: false, exception, status }),
    segments: cognatePart(segments, morpheme),
    kept: alignment === null ? null : readAlignment(unpacked(alignment), segments, morpheme),
  }
}

/** What there is to align in each of these sets; null for one that is gone. */
export function wordsOfSets(sql: Sql, ids: readonly number[]): Map<number, SetWords | null> {
  const list = JSON.stringify(ids)
  const target = targetOf(sql)
  const present = new Set(sql.column<number>(`SELECT id FROM sets WHERE id IN ${inList}`, list))
  // The rows cross from SQLite as one value, which is quicker than row by row.
  const rows = sql.value<string>(
    `SELECT json_group_array(
       json_array(set_id, members.id, language_id, segments, loan, morpheme, doubtful, exception, status, columns)
       ORDER BY language_id, NOT ${standing}, status = 'draft', preferred DESC, members.id)
     FROM members
     LEFT JOIN alignments ON membership_id = members.id AND transcription_id = (SELECT transcription_id FROM project)
     WHERE set_id IN ${inList} AND (language_id IS NOT ? OR status = 'accepted')`,
    list,
    target,
  )
  const members = Map.groupBy(JSON.parse(rows ?? '[]') as MemberRow[], ([set]) => set)
  return new Map(
    ids.map((set) => {
      const words = (members.get(set) ?? []).map(wordOf)
      const daughters = words.filter(({ language }) => language !== target)
      const protoform = words.find(({ language }) => language === target) ?? null
      return [set, present.has(set) ? { set, daughters, protoform } : null]
    }),
  )
}

/** Some of the sets that have been touched since they were last taken; none when all are up to date. */
export function takeTouchedSets(sql: Sql): Map<number, SetWords | null> {
  watchSets(sql)
  const batch = `(SELECT rowid, id FROM unaligned ORDER BY rowid LIMIT ${setsPerBatch})`
  const sets = wordsOfSets(sql, sql.column<number>(`SELECT DISTINCT id FROM ${batch}`))
  sql.run(`DELETE FROM unaligned WHERE rowid IN (SELECT rowid FROM ${batch})`)
  return sets
}
