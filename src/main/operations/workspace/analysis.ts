import { Mutex } from 'async-mutex'
import { cached } from '../../../core/cache.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import type { Settings } from '../../analysis/replica.ts'
import { lawTexts } from '../../project/laws.ts'
import { postulatesOf } from '../../project/patterns.ts'
import type { Project } from '../../project/project.ts'
import { keptRows } from '../../project/queries/alignments.ts'
import { bareSets } from '../../project/queries/sets.ts'
import type { Sql } from '../../project/sql.ts'
import { StaleSets } from '../../project/stale-sets.ts'
import type { Input, Output, Task } from '../../workers/services.ts'
import type { Worker } from '../../workers/worker.ts'

const settingsOf = cached(
  (sql: Sql, node: ProtoNode): Settings => ({
    node,
    postulates: postulatesOf(sql, node),
    laws: lawTexts(sql, node),
  }),
  (sql, node) => [node, sql.revisions.of('project', 'patterns', 'laws')],
)

/** A project's analysis worker, with what it has been sent. */
interface Link {
  lock: Mutex
  stale: StaleSets
  worker?: Worker<'analysis'>
  sent?: Settings
}

const linkOf = cached<Project, [], Link>(() => ({ lock: new Mutex(), stale: new StaleSets() }))

/** The input of a question, if it takes one. */
export type Asked<Name extends Task<'analysis'>> =
  undefined extends Input<'analysis', Name> ? [] : [Input<'analysis', Name>]

/**
 * Asks about a node's alignments, correspondences or sound laws. A worker answers, once it has been sent what changed
 * since the last question. Work that holds the project's lock must not wait for this.
 */
export function askAnalysis<Name extends Task<'analysis'>>(
  project: Project,
  node: ProtoNode,
  question: Name,
  ...[input]: Asked<Name>
): Promise<Output<'analysis', Name>> {
  const link = linkOf(project)
  return link.lock.runExclusive(async () => {
    if (!link.worker?.alive)
      [link.worker, link.sent] = [project.pool.start('analysis', project.closing), undefined]
    if (link.sent?.node !== node) link.stale.reset()
    for (;;) {
      const { ids, settings, ...rest } = await project.read((sql) => {
        const ids = link.stale.take(sql)
        return {
          ids,
          sets: bareSets(sql, node, ids),
          kept: keptRows(sql, node, ids),
          settings: settingsOf(sql, node),
        }
      })
      const isNew = settings !== link.sent
      if (ids.length === 0 && !isNew) return link.worker.call(question, input as Input<'analysis', Name>)
      await link.worker.call('update', { ids, ...rest, ...(isNew && { settings }) })
      link.sent = settings
    }
  })
}
