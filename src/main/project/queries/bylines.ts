import { idKey } from '../../../core/merging/tables.ts'
import type { Byline } from '../../../shared/merging/contract.ts'
import { bylineOf, lastWriter } from '../log/reading.ts'
import type { Sql } from '../sql.ts'

/** Who last changed a note. Null for an empty or imported one, and for an author without a name. */
export function noteByline(sql: Sql, table: 'sets' | 'forms', id: number): Byline | null {
  const mayHaveOne = sql.value(`SELECT 1 FROM ${table}, authors WHERE ${table}.id = ? AND note <> ''`, id)
  const writer = mayHaveOne ? lastWriter(sql, table, idKey(id), 'note') : null
  const byline = writer && bylineOf(sql, writer)
  return byline?.author ? byline : null
}
