import { sameWord } from '../../../core/lexicon/evidence.ts'
import { mostInformativeFirst } from '../../../core/review/informative.ts'
import {
  confidenceBands,
  type QueueCounts,
  type QueueName,
  type QueueQuery,
  type Standing,
} from '../../../shared/review/contract.ts'
import { auditedCount, suspects } from '../../project/audits.ts'
import { searchSets } from '../../project/queries/lexicon.ts'
import { standingsOf } from '../../project/queries/queue.ts'
import type { Sql } from '../../project/sql.ts'
import { regularityOf, setsWithCorrespondence } from '../correspondences/index.ts'
import type { ReviewDesk } from './desk.ts'
import { type Outlook, outlooksOf } from './outlook.ts'

export function queueCounts(sql: Sql): Omit<QueueCounts, 'fitting'> {
  const rows = standingsOf(sql)
  const counts = { open: 0, draft: 0, deferred: 0, decided: 0, imported: 0 }
  for (const { standing } of rows) counts[standing]++
  const waiting = counts.open + counts.draft
  return { ...counts, waiting, all: rows.length, suspect: suspects(sql).length, audited: auditedCount(sql) }
}

/** The ids of the sets that match, in the order asked for. */
export async function reviewQueue(desk: ReviewDesk, query: QueueQuery): Promise<number[]> {
  const { project } = desk
  let ids = await project.read((sql) =>
    withReflex(sql, searchSets(sql, named(sql, query.queue), query.search), query.language),
  )
  if (query.proto !== '') {
    const [proto, reflex] = [query.proto.replace(/^\*/, ''), query.reflex].map((sound) => sound.normalize())
    const wanted = {
      proto: proto ?? '',
      language: query.language ?? undefined,
      reflex: reflex === '∅' ? '' : reflex || undefined,
    }
    const found = new Set(await setsWithCorrespondence(project, wanted))
    ids = ids.filter((id) => found.has(id))
  }
  const order = query.queue === 'suspect' ? 'lexicon' : query.order
  if (query.confidence !== 'any' || query.disagreement !== 'any' || order === 'confident') {
    const evenIfLearned = query.disagreement !== 'any'
    const outlooks = (await outlooksOf(desk, ids, { evenIfLearned })).filter((outlook) =>
      matches(outlook, query),
    )
    if (order === 'confident')
      outlooks.sort((one, other) => (other.confidence ?? -1) - (one.confidence ?? -1))
    ids = outlooks.map(({ set }) => set.id)
  }
  if (order === 'irregular') {
    const regularity = await regularityOf(project)
    return ids.sort((one, other) => (regularity.get(one) ?? 2) - (regularity.get(other) ?? 2))
  }
  return order === 'informative' ? informativeFirst(desk, ids) : ids
}

function named(sql: Sql, queue: QueueName): number[] {
  if (queue === 'suspect') return suspects(sql)
  const belongs = (standing: Standing): boolean =>
    queue === 'waiting' ? standing === 'open' || standing === 'draft' : queue === 'all' || standing === queue
  return standingsOf(sql).flatMap(({ id, standing }) => (belongs(standing) ? [id] : []))
}

function withReflex(sql: Sql, ids: number[], language: number | null): number[] {
  if (language === null) return ids
  const found = new Set(
    sql.column<number>(
      'SELECT set_id FROM forms JOIN memberships ON form_id = forms.id WHERE language_id = ?',
      language,
    ),
  )
  return ids.filter((id) => found.has(id))
}

function matches({ own, first, confidence }: Outlook, query: QueueQuery): boolean {
  const { high, low } = confidenceBands
  const band =
    confidence === null ? null : confidence >= high ? 'high' : confidence < low ? 'low' : 'middling'
  const disagreements = {
    any: true,
    protoform: own !== null && first !== null && !sameWord(own.segments, first.segments),
    reranking: first !== null && first.beamRank > 1,
  }
  return (query.confidence === 'any' || band === query.confidence) && disagreements[query.disagreement]
}

/** Sets that have a protoform can teach nothing more, and follow in the order of the lexicon. */
async function informativeFirst(desk: ReviewDesk, ids: number[]): Promise<number[]> {
  const { sets } = await desk.study()
  const listed = new Set(ids)
  const waiting = sets.filter(({ id, settled }) => listed.has(id) && !settled)
  const ordered = mostInformativeFirst(
    waiting,
    sets.filter(({ settled }) => settled),
  )
  return [...new Set([...ordered.map(({ id }) => id), ...ids])]
}
