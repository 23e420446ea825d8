import { sameWord } from '../../../core/lexicon/evidence.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import { mostInformativeFirst } from '../../../core/review/informative.ts'
import {
  confidenceBands,
  type QueueCounts,
  type QueueName,
  type QueueQuery,
  type Standing,
} from '../../../shared/review/contract.ts'
import { auditedCount, suspects } from '../../project/audits.ts'
import type { Project } from '../../project/project.ts'
import { searchSets } from '../../project/queries/lexicon.ts'
import { standingsOf } from '../../project/queries/queue.ts'
import type { Sql } from '../../project/sql.ts'
import { corpusOf } from '../training/corpus.ts'
import { askAnalysis } from '../workspace/analysis.ts'
import { type Prediction, predictionsFor } from './predictions.ts'

export function queueCounts(sql: Sql, node: ProtoNode): Omit<QueueCounts, 'fitting'> {
  const rows = standingsOf(sql, node)
  const counts = { open: 0, ungrounded: 0, draft: 0, deferred: 0, decided: 0, imported: 0 }
  for (const { standing } of rows) counts[standing]++
  const waiting = counts.open + counts.draft
  return {
    ...counts,
    waiting,
    all: rows.length,
    suspect: suspects(sql, node).length,
    audited: auditedCount(sql, node),
  }
}

/** The ids of the sets that match, in the order asked for. */
export async function reviewQueue(project: Project, node: ProtoNode, query: QueueQuery): Promise<number[]> {
  let ids = await project.read((sql) =>
    withReflex(sql, searchSets(sql, named(sql, node, query.queue), query.search), query.language),
  )
  if (query.proto !== '') {
    const [proto, reflex] = [query.proto.replace(/^\*/, ''), query.reflex].map((sound) => sound.normalize())
    const wanted = {
      proto: proto ?? '',
      language: query.language ?? undefined,
      reflex: reflex === '∅' ? '' : reflex || undefined,
    }
    const found = new Set(await askAnalysis(project, node, 'setsWithCorrespondence', wanted))
    ids = ids.filter((id) => found.has(id))
  }
  const order = query.queue === 'suspect' ? 'lexicon' : query.order
  if (query.confidence !== 'any' || query.disagreement !== 'any' || order === 'confident') {
    const evenIfLearned = query.disagreement !== 'any'
    const predictions = (await predictionsFor(project, node, ids, { evenIfLearned })).filter((prediction) =>
      matches(prediction, query),
    )
    if (order === 'confident')
      predictions.sort((one, other) => (other.confidence ?? -1) - (one.confidence ?? -1))
    ids = predictions.map(({ set }) => set.id)
  }
  if (order === 'irregular') {
    const regularity = await askAnalysis(project, node, 'regularityOf')
    return ids.sort((one, other) => (regularity.get(one) ?? 2) - (regularity.get(other) ?? 2))
  }
  return order === 'informative' ? informativeFirst(project, node, ids) : ids
}

function named(sql: Sql, node: ProtoNode, queue: QueueName): number[] {
  if (queue === 'suspect') return suspects(sql, node)
  const belongs = (standing: Standing): boolean =>
    queue === 'waiting' ? standing === 'open' || standing === 'draft' : queue === 'all' || standing === queue
  return standingsOf(sql, node).flatMap(({ id, standing }) => (belongs(standing) ? [id] : []))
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

function matches({ own, first, confidence }: Prediction, query: QueueQuery): boolean {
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
async function informativeFirst(project: Project, node: ProtoNode, ids: number[]): Promise<number[]> {
  const { sets } = await corpusOf(project, node)
  const listed = new Set(ids)
  const waiting = sets.filter(({ id, settled }) => listed.has(id) && !settled)
  const ordered = mostInformativeFirst(
    waiting,
    sets.filter(({ settled }) => settled),
  )
  return [...new Set([...ordered.map(({ id }) => id), ...ids])]
}
