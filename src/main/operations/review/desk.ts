import { cognatePart } from '../../../core/lexicon/evidence.ts'
import { PositedSystem } from '../../../core/correspondences/posited-system.ts'
import type { Spawn } from '../../jobs/protocol.ts'
import type { Project } from '../../project/project.ts'
import { standing } from '../../project/queries/order.ts'
import { type Sql, unpacked } from '../../project/sql.ts'
import { type Study, studyOf } from '../training/study.ts'
import { Adviser } from './adviser.ts'
import { LiveModel } from './live-model.ts'

/** What review keeps at hand for an open project. `onChange` hears when the live model has been refitted. */
export class ReviewDesk {
  readonly project: Project
  readonly adviser: Adviser
  readonly liveModel: LiveModel
  readonly study: () => Promise<Study>
  readonly positedSystem: () => Promise<PositedSystem>

  constructor(project: Project, spawn: Spawn, onChange: () => void) {
    this.project = project
    this.adviser = new Adviser(project, spawn)
    this.liveModel = new LiveModel(project, spawn, onChange)
    this.study = untilChanged(project, () => studyOf(project))
    this.positedSystem = untilChanged(project, () => project.read(positedSystemOf))
  }

  close(): void {
    this.adviser.stop()
    this.liveModel.stop()
  }
}

/** Remembers a result for as long as the linguist's data stays as it is. */
function untilChanged<Value>(project: Project, compute: () => Promise<Value>): () => Promise<Value> {
  let kept: { edition: string; value: Promise<Value> } | undefined
  return async () => {
    const edition = await project.read(editionOf)
    if (kept?.edition !== edition) kept = { edition, value: compute() }
    return kept.value
  }
}

/** Every edit, undo and redo changes the last step in force, and no step's id is used twice. */
function editionOf(sql: Sql): string {
  return String(sql.value('SELECT max(id) FROM steps WHERE NOT undone'))
}

function positedSystemOf(sql: Sql): PositedSystem {
  const system = new PositedSystem()
  const protoforms = sql.all<{ set_id: number; segments: string; morpheme: number | null }>(
    `SELECT set_id, segments, morpheme FROM members
     WHERE language_id = (SELECT target_id FROM project) AND ${standing}`,
  )
  for (const { set_id, segments, morpheme } of protoforms)
    system.add(set_id, cognatePart(unpacked(segments), morpheme))
  return system
}
