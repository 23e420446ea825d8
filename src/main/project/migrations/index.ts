import type { Database } from 'better-sqlite3'
import { schema } from './001-schema.ts'
import { log } from './003-log.ts'
import { tree } from './004-tree.ts'
import { concepts } from './005-concepts.ts'
import { judgements } from './006-judgements.ts'
import { affixes } from './007-affixes.ts'
import { loans } from './008-loans.ts'
import { entries } from './009-entries.ts'
import { hypotheses } from './010-hypotheses.ts'
import { tones } from './011-tones.ts'
import { sources } from './012-sources.ts'
import { book } from './013-book.ts'
import { commentary } from './014-commentary.ts'
import { format2 } from './002-format.ts'

/** 'URFM', in the header of every project file. */
export const applicationId = 0x5552464d

/** The SQL that brings a file from format `index` to the next. A released entry never changes. */
export const migrations: readonly string[] = [
  schema,
  format2,
  log,
  tree,
  concepts,
  judgements,
  affixes,
  loans,
  entries,
  hypotheses,
  tones,
  sources,
  book,
  commentary,
]

export function formatOf(database: Database): number {
  return database.pragma('user_version', { simple: true }) as number
}

/** Applies the migrations that are due. Each commits together with its version stamp. */
export function migrate(database: Database, all: readonly string[] = migrations): void {
  for (let format = formatOf(database); format < all.length; format++) {
    database.transaction(() => {
      database.exec(all[format] ?? '')
      database.pragma(`application_id = ${applicationId}`)
      database.pragma(`user_version = ${format + 1}`)
    })()
  }
}
