import { isDeepStrictEqual } from 'node:util'
import { Mutex } from 'async-mutex'
import { cached } from '../../../core/cache.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import { levels } from '../../../core/finds/chance.ts'
import type { HeldSet, News } from '../../../core/finds/holdings.ts'
import type { FindList, FindQuery } from '../../../shared/finds/contract.ts'
import { findingDismissalTest } from '../../project/dismissals.ts'
import type { Project } from '../../project/project.ts'
import { inOneSet } from '../../project/queries/order.ts'
import { familyOf } from '../../project/queries/summary.ts'
import type { Sql } from '../../project/sql.ts'
import { StaleSets } from '../../project/stale-sets.ts'
import type { Input, Output } from '../../workers/services.ts'
import type { Worker } from '../../workers/worker.ts'
import { heldForms, heldSets, searchedNode } from './holdings.ts'

/** A project's search worker, and what it has been sent. */
interface Sent {
  worker: Worker<'finds'>
  stale: StaleSets
  node?: ProtoNode
  revision?: number
  formsRevision?: number
}

const linkOf = cached<Project, [], { lock: Mutex; sent?: Sent }>(() => ({ lock: new Mutex() }))

/** Null if nothing has changed. */
async function newsFor(sql: Sql, sent: Sent): Promise<News | null> {
  if (sent.revision === sql.revisions.latest) return null
  const node = searchedNode(familyOf(sql))
  const isMoved = !isDeepStrictEqual(node, sent.node)
  const formsRevision = sql.revisions.of('forms', 'transcripts', 'transcriptions', 'project')
  const forms = isMoved || formsRevision !== sent.formsRevision ? await heldForms(sql, node) : undefined
  if (isMoved) sent.stale.reset()
  const [sets, gone]: [HeldSet[], number[]] = [[], []]
  for (let ids; (ids = sent.stale.take(sql)).length > 0; await sql.pause()) {
    const found = heldSets(sql, node, ids)
    sets.push(...found)
    gone.push(...ids.filter((id) => !found.some(({ set }) => set === id)))
  }
  const refusals = sql
    .all<{ one: number; other: number }>(
      `SELECT form_id AS one, other_id AS other FROM refusals WHERE NOT ${inOneSet}`,
    )
    .map(({ one, other }) => [one, other] as const)
  Object.assign(sent, { node, formsRevision, revision: sql.revisions.latest })
  return { forms, sets, gone, refusals }
}

/** Asks about missing cognates, once the worker has been sent what changed. Work that holds the project's lock must not wait for this. */
export function askFinds<Name extends 'list' | 'rankAll'>(
  project: Project,
  question: Name,
  input: Input<'finds', Name>,
): Promise<Output<'finds', Name>> {
  const link = linkOf(project)
  return link.lock.runExclusive(async () => {
    if (!link.sent?.worker.staysOn())
      link.sent = { worker: project.pool.start('finds', project.closing), stale: new StaleSets() }
    const { sent } = link
    const news = await project.read((sql) => newsFor(sql, sent))
    if (news) await sent.worker.call('update', news)
    return sent.worker.call(question, input)
  })
}

/** The answer to a search, or the share that is done. Sets that the linguist has left apart under Check sets stay apart. */
export async function listFinds(project: Project, query: FindQuery): Promise<FindList | number> {
  const list = await askFinds(project, 'list', query)
  if (typeof list === 'number' || query.refused) return list
  const apart = await project.read((sql) => {
    const isDismissed = findingDismissalTest(sql)
    return list.finds.filter(
      ({ set, twin }) => twin && isDismissed({ kind: 'together', sets: [set.id, twin.id] }),
    )
  })
  return {
    ...list,
    finds: list.finds.filter((find) => !apart.includes(find)),
    total: list.total - apart.length,
    likely: list.likely - apart.filter(({ chance }) => chance <= levels.likely).length,
  }
}
