import type { LogStep } from './log.ts'
import { changeTo, type MergedTables } from './merged-tables.ts'
import { idKey, type Row, rowOfKey, wholeRow } from './tables.ts'
import { isLater, prevailing } from './three-way.ts'

const table = 'alignments'

/** Where a row has its sounds. That stays the same when a form is corrected, which is no change to the alignment. */
const layoutOf = (row: Row | undefined): string | undefined =>
  row && String(row.columns).replace(/[^ .]+/g, (token) => (/^[-()]$/.test(token) ? token : 'x'))

/** The rows of an alignment mean something only together. Where both sides have changed a set's, one side's stands whole. */
export function mergeAlignments(merged: MergedTables): void {
  const { sides, rows } = merged
  const setOf = (key: string): string | undefined => {
    const { membership_id: member, transcription_id: transcription, node_id: node } = rowOfKey(table, key)
    const [set, ...elsewhere] = [merged, ...sides].map(
      ({ rows }) => rows.memberships!.get(idKey(member))?.set_id,
    )
    const isShared =
      set !== undefined &&
      elsewhere.every((each) => each === set) &&
      rows.transcriptions!.has(idKey(transcription))
    return isShared ? `${set} ${transcription} ${node}` : undefined
  }
  const differing = [...new Set(sides.flatMap((side) => [...side.rows[table]!.keys()]))].filter(
    (key) => layoutOf(sides[0].rows[table]!.get(key)) !== layoutOf(sides[1].rows[table]!.get(key)),
  )
  for (const [group, keys] of Map.groupBy(differing, setOf)) {
    if (!group) continue
    const steps: (LogStep | undefined)[] = []
    for (const key of keys) {
      const versions = [
        sides[0].version(table, key, wholeRow),
        sides[1].version(table, key, wholeRow),
      ] as const
      const taken = prevailing(...versions)
      versions.forEach((version, at) => {
        if ((taken ?? version) === version && (!steps[at] || isLater(version.step, steps[at])))
          steps[at] = version.step
      })
    }
    if (!steps[0] || !steps[1]) continue
    const index = Number(isLater(steps[1], steps[0]))
    for (const key of keys) merged.repair(table, key, sides[index]!.rows[table]!.get(key))
    const [set, transcription, node] = group.split(' ').map(Number)
    const stances = [index, 1 - index].map((at) => {
      // Every row is given, so that the choice is whole even after later edits.
      const own = sides[at]!.rows[table]!
      const members = [...rows.memberships!.values()].filter(({ set_id }) => set_id === set)
      const all = members.map(({ id }) => JSON.stringify([id, transcription, node]))
      return {
        step: steps[at]!,
        changes: at === index ? [] : all.map((key) => changeTo(table, key, wholeRow, own.get(key))),
      }
    })
    merged.disagree(
      'alignment',
      [
        'sets',
        idKey(set),
        merged.matching.nameOf('transcriptions', idKey(transcription)) +
          merged.matching.nameOf('languages', idKey(node)),
      ],
      [stances[0]!, stances[1]!],
    )
  }
}
