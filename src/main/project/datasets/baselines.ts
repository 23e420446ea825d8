import { hash } from 'node:crypto'
import { promisify } from 'node:util'
import { deflate, inflate } from 'node:zlib'
import type { Columns, Dataset } from '../../../core/lexicon/dataset.ts'
import type { ReadOptions } from '../../../shared/import/preview.ts'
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
  /** The `marksOf` the source and of its earlier versions, which no output may replace. */
  marks?: string[]
  /** Its kind of table. Two sources of different kinds hold different things, so neither corrects the other. */
  shape: string
  /** Whether its sets have IDs of their own, and not just row numbers. */
  hasIds: boolean
  /** Whether Urform wrote it. */
  isExport: boolean
  /** Of an export: the `versionOf` the project in its stamp, and a hash of its bytes. */
  version?: string
  fingerprint?: string
  /** Unknown for a project as a source, and for an import into a file of format 1. */
  columns?: Columns
  /** How it was read. The indexes in the options are those of the headers. */
  recipe?: { options: ReadOptions; headers: string[] }
}

/** What an import brought, exactly as its source had it, and then what is left over from its earlier versions. */
export interface Baseline extends Placed, Provenance {
  id: number
  /** The source without those leftovers: its `digestOf`, and the number of its forms. */
  own?: { digest: string; forms: number }
  /** Set for an export of this project that came back, which is no source. `edits` are known if its version is. */
  returned?: { edits?: [place: string, value: string][] }
}

export function digestOf({ languages, forms, sets }: Dataset): string {
  // Without the tree, which the digests of earlier versions did not have.
  return hash('sha256', JSON.stringify([languages.map(({ name, extra }) => ({ name, extra })), forms, sets]))
}

/** Whether a baseline's source had exactly this data. */
export function isOfSource({ own, dataset: stored }: Baseline, dataset: Dataset): boolean {
  const count = own?.forms ?? stored.forms.length
  return count === dataset.forms.length && (own?.digest ?? digestOf(stored)) === digestOf(dataset)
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
  baseline: Omit<Baseline, 'id'>,
  replaced?: number,
): Promise<void> {
  const bytes = await promisify(deflate)(JSON.stringify(baseline), { level: 1 })
  sql.run('DELETE FROM imports WHERE id = ?', replaced ?? null)
  sql.run('INSERT INTO imports (name, baseline) VALUES (?, ?)', baseline.name, bytes.toString('base64'))
}
