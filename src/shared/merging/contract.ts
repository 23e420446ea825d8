import { z } from 'zod'
import type { DisagreementKind } from '../../core/merging/merged-tables.ts'
import type { ImportDiff } from '../import/merging.ts'
import { nothing, request } from '../request.ts'

/** Who did something, and when. `author` is null for someone who has given no name. */
export interface Byline {
  author: string | null
  /** An ISO 8601 time. */
  time: string
}

export interface DisagreementView {
  id: number
  kind: DisagreementKind
  /** The set to look at, if it concerns one. */
  set: number | null
  /** Such as `12 ‘night’, Italian`. */
  place: string
  /** Such as `note` or `sound laws`. */
  subject: string
  /** The first is in force while it waits. In a deletion the second deletes, and has no text. */
  options: [Byline & { text: string }, Byline & { text: string }]
  canKeepBoth: boolean
}

/** What merging a copy does. */
export interface MergeReport {
  /** The names of those whose steps it brings. */
  authors: string[]
  steps: number
  /** Only the kinds of thing that change, such as `sets` or `sound laws`. */
  changes: { things: string; added: number; changed: number; removed: number }[]
  /** How many more will wait. */
  disagreements: number
}

/** A project that is no copy of the open one can only be imported, which would do `diff`. */
export type MergePreview = { name: string } & ({ report: MergeReport } | { diff: ImportDiff })

export const mergeRequests = {
  /** Null if the user cancelled. Nothing is stored. */
  'merge.choose': request(nothing).answers<MergePreview | null>(),
  /** Merges or imports the chosen file, as one step of the history. */
  'merge.commit': request(nothing).answers<MergePreview>(),
  /** The edit `settle` ends them. */
  'merge.disagreements': request(nothing).answers<DisagreementView[]>(),
  /** Names the user in all that they have done and will do on this computer. */
  'author.set': request(z.string().trim().min(1).max(100)).answers<void>(),
}

/** A phrase for each kind of thing, such as "forms: 2 added, 1 changed". */
export function describeChanges({ changes }: MergeReport): string[] {
  return changes.map(({ things, ...counts }) => {
    const parts = Object.entries(counts).flatMap(([what, count]) =>
      count > 0 ? `${count.toLocaleString('en')} ${what}` : [],
    )
    return `${things}: ${parts.join(', ')}`
  })
}
