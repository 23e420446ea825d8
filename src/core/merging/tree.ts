import { changeTo, type MergedTables, type Stance } from './merged-tables.ts'
import { idKey, type Row } from './tables.ts'
import type { Version } from './three-way.ts'

/** The first change to a tree hangs all other languages from the proto-language. That is no choice of a parent, and yields to one. */
export function placing({ sides }: MergedTables, versions: readonly [Version, Version]): Version | null {
  const isIdle = (index: number): boolean =>
    versions[index]!.value === idKey(sides[index]!.rows.project!.values().next().value?.target_id) &&
    versions[index]!.startedFrom(idKey(null))
  return isIdle(0) === isIdle(1) ? null : versions[isIdle(0) ? 1 : 0]
}

/** Each side's tree has no cycle, but their moves together may make one. The earlier move then waits as a disagreement. */
export function breakCycles(merged: MergedTables): void {
  const {
    sides,
    rows: { languages },
  } = merged
  const parentIn = (rows: Map<string, Row>, key: string): Row[string] => rows.get(key)?.parent_id ?? null
  const names = [...languages!.keys()]
    .map((key) => [merged.matching.nameOf('languages', key), key] as const)
    .sort()
  for (const [, start] of names) {
    const cycle = [start]
    for (
      let parent;
      (parent = parentIn(languages!, cycle.at(-1)!)) !== null && !cycle.includes(idKey(parent));
    )
      cycle.push(idKey(parent))
    if (idKey(parentIn(languages!, cycle.at(-1)!)) !== start) continue
    // The later side's tree holds for these languages, and a language that only the other has is cut loose.
    const [earlier, later] = sides
    const moved = cycle.filter((key) => parentIn(languages!, key) !== parentIn(later.rows.languages!, key))
    const stances = [later, earlier].map((side): Stance => ({
      step: side.version(
        'languages',
        (side === earlier ? moved : cycle.filter((key) => !moved.includes(key)))[0] ?? start,
        'parent_id',
      ).step,
      changes:
        side === later
          ? []
          : [...moved, ...cycle.filter((key) => !moved.includes(key))].flatMap((key) =>
              side.rows.languages!.has(key)
                ? changeTo('languages', key, 'parent_id', side.rows.languages!.get(key))
                : [],
            ),
    }))
    for (const key of moved) {
      const parent = parentIn(later.rows.languages!, key)
      merged.repair('languages', key, {
        ...languages!.get(key),
        parent_id: languages!.has(idKey(parent)) ? parent : null,
      })
    }
    merged.disagree('value', ['languages', moved[0]!, 'parent_id'], [stances[0]!, stances[1]!])
    return breakCycles(merged)
  }
}
