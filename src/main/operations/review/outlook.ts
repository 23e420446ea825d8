import { setImmediate } from 'node:timers/promises'
import type { Word } from '../../../core/cognates.ts'
import { chanceOf } from '../../../core/confidence.ts'
import { evidenceOf, protoformsAmong, sameWord } from '../../../core/evidence.ts'
import type { SetView } from '../../../shared/lexicon.ts'
import type { BulkChoice } from '../../../shared/review.ts'
import {
  calibrationOf,
  currentModel,
  exposureOf,
  type StoredCandidate,
  storedProposal,
} from '../../project/models.ts'
import type { Project } from '../../project/project.ts'
import { bareSets, evidenceHash } from '../../project/queries/sets.ts'
import { targetOf } from '../../project/queries/summary.ts'
import type { Sql } from '../../project/sql.ts'

/** A set beside what the current model has proposed for it, as far as that is stored and not stale. */
export interface Outlook {
  set: SetView
  /** Its preferred protoform, else its draft. */
  own: { segments: Word; draft: boolean } | null
  /** The model's first candidate, and its best one that was not rejected. */
  first: StoredCandidate | null
  best: StoredCandidate | null
  /** In `first`. Null if it is unknown, or if the model learned the set. */
  confidence: number | null
}

const pageSize = 256

export async function outlooksOf(project: Project, ids: readonly number[]): Promise<Outlook[]> {
  const outlooks: Outlook[] = []
  for (let start = 0; start < ids.length; start += pageSize) {
    outlooks.push(...(await project.read((sql) => page(sql, ids.slice(start, start + pageSize)))))
    await setImmediate()
  }
  return outlooks
}

/** What accepting in bulk would do to those of the sets that wait for a decision. */
export async function bulkChoices(project: Project, ids: readonly number[]): Promise<BulkChoice[]> {
  return (await outlooksOf(project, ids)).flatMap(({ set, own, first, best, confidence }) => {
    const segments = (own ?? best)?.segments
    if (!segments || set.deferred || own?.draft === false) return []
    const isFirst = first !== null && sameWord(first.segments, segments)
    return [
      {
        set: set.id,
        name: set.gloss || set.code,
        segments,
        draft: own !== null,
        confidence: isFirst ? confidence : null,
      },
    ]
  })
}

function page(sql: Sql, ids: readonly number[]): Outlook[] {
  const target = targetOf(sql)
  const model = currentModel(sql)
  const calibration = model && calibrationOf(sql, model.id)
  return bareSets(sql, ids).map((set) => {
    const protoforms = protoformsAmong(set.members, target)
    const own = protoforms.find(({ status }) => status !== 'rejected')
    const rejected = protoforms.filter(({ status }) => status === 'rejected')
    const stored = model && storedProposal(sql, model.id, set.id)
    const ranking =
      stored && stored.evidence === evidenceHash(evidenceOf(set.members, target)) ? stored.candidates : []
    const known =
      model && calibration && ranking.length > 0 && exposureOf(sql, model.id, set.id) !== 'trained'
    return {
      set,
      own: own ? { segments: own.segments, draft: own.status === 'draft' } : null,
      first: ranking[0] ?? null,
      best:
        ranking.find(({ segments }) => !rejected.some((form) => sameWord(form.segments, segments))) ?? null,
      confidence: known ? chanceOf(calibration, ranking) : null,
    }
  })
}
