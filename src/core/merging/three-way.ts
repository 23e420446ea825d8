import type { LogStep } from './log.ts'

/** What one side holds in one unit. */
export interface Version {
  /** The unit's columns as a JSON list; null if the row is absent. */
  value: string | null
  withoutNotes: string | null
  lacksNotes: boolean
  /** Whether this side has written the unit, or made its row, since the two parted. */
  isEdited: boolean
  isNew: boolean
  /** The step that it stems from. */
  step: LogStep
  /** Whether this side's edits began with that value, which is then the common ancestor's. */
  startedFrom(value: string | null): boolean
}

function isChanged(own: Version, other: Version): boolean {
  if (!(own.isEdited || own.isNew) || other.startedFrom(own.value)) return false
  return own.isNew || !own.startedFrom(own.value)
}

/** Whether one version only lacks something that the other has. */
function saysLess(own: Version, other: Version): boolean {
  if (own.isEdited || other.value === null) return false
  const theirs = JSON.parse(other.value) as unknown[]
  return (JSON.parse(own.value ?? '[]') as unknown[]).every(
    (cell, at) => cell === theirs[at] || cell === '' || cell === null,
  )
}

/**
 * The three-way merge of two versions that differ (Khanna, Kunal & Pierce 2007, "A formal investigation of diff3").
 * It answers with the one that holds, or with null if both sides have changed it. The order of the two does not matter.
 */
export function prevailing(one: Version, other: Version): Version | null {
  const both = [
    [one, other],
    [other, one],
  ] as const
  const stripped = both.find(([own, rival]) => own.lacksNotes && own.value === rival.withoutNotes)
  if (stripped) return stripped[1]
  const changed = both.filter(([own, rival]) => isChanged(own, rival))
  if (changed.length === 1) {
    const [own, rival] = changed[0]!
    // Someone who never saw the notes has not decided against them.
    const hidesNotes = own.lacksNotes && rival.value !== rival.withoutNotes && !own.startedFrom(rival.value)
    return hidesNotes ? null : own
  }
  const poorer = both.filter(([own, rival]) => saysLess(own, rival))
  return poorer.length === 1 ? poorer[0]![1] : null
}

/** Orders steps by their time, in the same way in every copy. */
export function isLater(one: LogStep, other: LogStep): boolean {
  return one.time === other.time ? one.uid > other.uid : one.time > other.time
}
