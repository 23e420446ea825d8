import { promisify } from 'node:util'
import { deflate, inflate } from 'node:zlib'
import type { Dataset } from '../../../core/dataset.ts'
import type { Sql } from '../sql.ts'

/** A dataset, with the id that each of its parts has or had in the project; 0 for one that never had any. */
export interface Placed {
  dataset: Dataset
  languages: number[]
  forms: number[]
  sets: number[]
}

/** What is known of a source besides its data. */
export interface Provenance {
  name: string
  /** A hash of its path, which tells a file from a namesake without naming the user's folders. */
  location: string
  /** Its kind of table. Two sources of different kinds hold different things, so neither corrects the other. */
  shape: string
  /** Whether its sets have IDs of their own, and not just row numbers. */
  hasIds: boolean
  /** Whether it has the columns that Urform adds to an export. */
  isExport: boolean
}

/** What an import brought, exactly as its source had it. */
export interface Baseline extends Placed, Provenance {
  id: number
}

/** The latest comes first. */
export function baselinesOf(sql: Sql): Promise<Baseline[]> {
  const rows = sql.all<{ id: number; baseline: string }>('SELECT id, baseline FROM imports ORDER BY id DESC')
  return Promise.all(
    rows.map(async ({ id, baseline }) => {
      const json = await promisify(inflate)(Buffer.from(baseline, 'base64'))
      return { ...(JSON.parse(json.toString()) as Baseline), id }
    }),
  )
}

/** Stores a baseline, in place of the one with the id `replaced` if that is given. */
export async function saveBaseline(
  sql: Sql,
  baseline: Placed & Provenance,
  replaced?: number,
): Promise<void> {
  const bytes = await promisify(deflate)(JSON.stringify(baseline), { level: 1 })
  sql.run('DELETE FROM imports WHERE id = ?', replaced ?? null)
  sql.run('INSERT INTO imports (name, baseline) VALUES (?, ?)', baseline.name, bytes.toString('base64'))
}
