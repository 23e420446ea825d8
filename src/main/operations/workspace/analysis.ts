import { isDeepStrictEqual } from 'node:util'
import { Mutex } from 'async-mutex'
import { cached } from '../../../core/cache.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import type { Settings } from '../../analysis/replica.ts'
import { lawTexts } from '../../project/laws.ts'
import { postulatesOf } from '../../project/patterns.ts'
import type { Project } from '../../project/project.ts'
import { keptRows } from '../../project/queries/kept-rows.ts'
import { bareSets } from '../../project/queries/sets.ts'
import { familyOf } from '../../project/queries/summary.ts'
import type { Sql } from '../../project/sql.ts'
import { StaleSets } from '../../project/stale-sets.ts'
import type { Input, Output, Task } from '../../workers/services.ts'
import type { Worker } from '../../workers/worker.ts'

/** Without the names, so that renaming a language sets off no new analysis. */
function treeOf(sql: Sql): Settings['tree'] {
  const { languages, target } = familyOf(sql)
  return {
    languages: languages.map(({ id, parent, reconstructed, excluded }) => ({
      id,
      parent,
      reconstructed,
      excluded,
    })),
    target,
  }
}

const settingsOf = cached(
  (sql: Sql, node: ProtoNode): Settings => ({
    node,
    tree: treeOf(sql),
    postulates: postulatesOf(sql, node),
    laws: lawTexts(sql, node),
  }),
  (sql, node) => [node, sql.revisions.of('project', 'patterns', 'laws')],
)

/** What a worker has been sent of one node. */
interface Sent {
  stale: StaleSets
  settings?: Settings
}

/** A project's analysis worker, with the nodes that it holds by their scopes. The one last asked about comes last. */
interface Link {
  lock: Mutex
  worker?: Worker<'analysis'>
  nodes: Map<number, Sent>
}

/** Aligning a node's sets takes seconds, so those of the last few are kept for the linguist's return. */
const keptNodes = 4

const linkOf = cached<Project, [], Link>(() => ({ lock: new Mutex(), nodes: new Map() }))

async function turnTo({ worker, nodes }: Link, { scope }: ProtoNode): Promise<Sent> {
  const sent = nodes.get(scope) ?? { stale: new StaleSets() }
  if ([...nodes.keys()].at(-1) === scope) return sent
  nodes.delete(scope)
  nodes.set(scope, sent)
  if (nodes.size > keptNodes) nodes.delete(nodes.keys().next().value!)
  await worker!.call('turnTo', { scope, kept: [...nodes.keys()] })
  return sent
}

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
    if (!link.worker?.staysOn()) {
      link.worker = project.pool.start('analysis', project.closing)
      link.nodes.clear()
    }
    const sent = await turnTo(link, node)
    if (!isDeepStrictEqual(sent.settings?.node, node)) sent.stale.reset()
    for (;;) {
      const { ids, settings, ...rest } = await project.read((sql) => {
        const ids = sent.stale.take(sql)
        return {
          ids,
          sets: bareSets(sql, node, ids),
          kept: keptRows(sql, node, ids),
          settings: settingsOf(sql, node),
        }
      })
      const isNew = !isDeepStrictEqual(settings, sent.settings)
      if (ids.length === 0 && !isNew) return link.worker.call(question, input as Input<'analysis', Name>)
      await link.worker.call('update', { ids, ...rest, ...(isNew && { settings }) })
      sent.settings = settings
    }
  })
}
