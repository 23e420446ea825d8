import { mergeAlignments } from './alignments.ts'
import { contestDeletions } from './deletions.ts'
import { mergeDerived } from './derived.ts'
import { type Branch, RowMatching } from './identities.ts'
import { ancestorsOf, type Copy, type Log, type LogEntry, olderStepMark } from './log.ts'
import { MergedTables } from './merged-tables.ts'
import { separateNamesakes, settleOrder } from './ordering.ts'
import { findRivals } from './rivals.ts'
import { Side } from './side.ts'
import { differingUnits, type Row } from './tables.ts'
import { breakCycles } from './tree.ts'
import { mergeUnits } from './units.ts'

export interface RowChange {
  table: string
  before: Row | undefined
  after: Row | undefined
}

/** What merging their copy does to mine, in my ids. */
export interface MergePlan {
  changes: RowChange[]
  /** What I learn of their log. */
  gained: Log
  /** What the merge writes of itself, to be logged under the step that joins the two. */
  repairs: Omit<LogEntry, 'step'>[]
  /** The last steps of those sides that have any of their own. */
  heads: string[]
  lacksNotes: boolean
}

function branchOf(copy: Copy, other: Copy): Branch {
  const theirs = new Set(other.steps.map(({ uid }) => uid))
  const common = ancestorsOf(
    copy.steps,
    copy.steps.flatMap(({ uid }) => (theirs.has(uid) ? uid : [])),
  )
  return { copy, own: new Set(copy.steps.flatMap(({ uid }) => (common.has(uid) ? [] : uid))) }
}

/**
 * Merges two copies of a project against what both have seen. The outcome is the same whichever of them is mine.
 * `highest` is the last id that each of my tables has given out. Null if they are not copies of one project.
 */
export function planMerge({
  mine,
  theirs,
  highest,
}: {
  mine: Copy
  theirs: Copy
  highest: Record<string, number>
}): MergePlan | null {
  const branches = [branchOf(mine, theirs), branchOf(theirs, mine)] as const
  const areStrangers = branches[0].own.size === mine.steps.length
  if (areStrangers && ![mine, theirs].every(({ steps }) => steps[0]!.uid.startsWith(olderStepMark)))
    return null
  const matching = new RowMatching(...branches, highest)
  if (
    areStrangers &&
    2 * matching.sharedForms <= Math.max(mine.tables.forms!.length, theirs.tables.forms!.length)
  )
    return null

  const [own, other] = [new Side(branches[0]), new Side(branches[1], matching.idOf)]
  const merged = new MergedTables(own, other, matching)
  const deletions = mergeUnits(merged)
  mergeDerived(merged)
  contestDeletions(merged, deletions)
  breakCycles(merged)
  mergeAlignments(merged)
  findRivals(merged)
  settleOrder(merged, own)
  separateNamesakes(merged, own)
  merged.queueDisagreements()

  const changes = Object.entries(merged.rows).flatMap(([table, rows]) =>
    // A form's first transcript is how it was entered, so new rows keep their order.
    [...new Set([...own.rows[table]!.keys(), ...other.rows[table]!.keys(), ...rows.keys()])].flatMap(
      (key): RowChange | [] => {
        const [before, after] = [own.rows[table]!.get(key), rows.get(key)]
        return differingUnits(table, before, after).length > 0 ? { table, before, after } : []
      },
    ),
  )
  const repairs = [...new Map(merged.repaired.map((each) => [each.join(''), each])).values()].flatMap(
    ([table, key]) => {
      const [before, after] = [own.rows[table]!.get(key), merged.rows[table]!.get(key)]
      const units = new Set(
        [before, other.rows[table]!.get(key)].flatMap((row) => differingUnits(table, row, after)),
      )
      return units.size > 0 ? { table, key, units: [...units], before: before ?? null } : []
    },
  )
  const isGained = ({ uid }: { uid: string }): boolean => branches[1].own.has(uid)
  return {
    changes,
    repairs,
    gained: {
      steps: theirs.steps.filter(isGained),
      entries: other.entries.filter(({ step }) => isGained({ uid: step })),
      identities: matching.gained,
    },
    heads: branches.flatMap(({ copy, own }) => (own.size > 0 ? copy.steps.at(-1)!.uid : [])),
    lacksNotes: mine.lacksNotes && theirs.lacksNotes,
  }
}
