import { Replica } from '../../src/main/analysis/replica.ts'
import type { Project } from '../../src/main/project/project.ts'
import { keptRows } from '../../src/main/project/queries/kept-rows.ts'
import { bareSets } from '../../src/main/project/queries/sets.ts'
import { familyOf } from '../../src/main/project/queries/summary.ts'

/** What an analysis worker would hold of a project, for a benchmark to look into. */
export function replicaOf(project: Project): Promise<Replica> {
  return project.read((sql) => {
    const [replica, ids] = [new Replica(), sql.column<number>('SELECT id FROM sets')]
    const settings = { node: project.node, tree: familyOf(sql), postulates: [], laws: new Map() }
    replica.update({
      ids,
      sets: bareSets(sql, project.node, ids),
      kept: keptRows(sql, project.node, ids),
      settings,
    })
    return replica
  })
}
