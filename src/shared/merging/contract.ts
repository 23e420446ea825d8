import { z } from 'zod'
import type { DisagreementKind } from '../../core/merging/merged-tables.ts'
import type { ImportDiff } from '../import/merging.ts'
import { nothing, request } from '../request.ts'

export const longestName = 100

/** Who did something, and when. `author` is null for someone who has given no name. */
export interface Byline {
  authorId: string
  author: string | null
  /** An ISO 8601 time. */
  time: string
}

/** One side of a disagreement. */
export interface OptionView extends Byline {
  text: string
  /** Set if it removes the thing. It then has no text. */
  deletes?: true
  /** The title of the set that it makes this one a part of. It then has no text. */
  mergedInto?: string
  /** For an alignment that was kept, the language of each line. */
  languages?: string[]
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
  /** What its two texts are compared by. */
  unit: 'letter' | 'word' | 'line'
  /** The first is in force while it waits. */
  options: [OptionView, OptionView]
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

/** A project that is no copy of the open one can only be imported, which does `diff`. */
export type MergePreview = { report: MergeReport } | { diff: ImportDiff }

/** The steps that a merge has brought, newest first. `earlier` counts those that are left out. */
export interface MergedSteps {
  steps: (Byline & { label: string })[]
  earlier: number
}

export const mergeRequests = {
  /** Answers with the file's name, or null if the user cancelled. `offered` takes the file that was dropped. */
  'merge.choose': request(z.enum(['file', 'offered'])).answers<string | null>(),
  /** Reads the chosen file. Nothing is stored. */
  'merge.preview': request(nothing).answers<MergePreview>(),
  /** Merges or imports what was read. If that changes anything, it is one step of the history. */
  'merge.commit': request(nothing).answers<MergePreview & { isStep: boolean }>(),
  'merge.end': request(nothing).answers<void>(),
  /** The edit `settle` ends them. */
  'merge.disagreements': request(nothing).answers<DisagreementView[]>(),
  'merge.countDisagreements': request(nothing).answers<number>(),
  /** For the merge that is this step of the history. */
  'merge.steps': request(z.int().positive()).answers<MergedSteps>(),
  /** Names the user in all that they have done and will do on this computer. */
  'author.set': request(z.string().trim().min(1).max(longestName)).answers<void>(),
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
