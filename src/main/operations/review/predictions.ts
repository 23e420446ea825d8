import { Cancelled, UserError } from '../../../core/errors.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import { isStanding } from '../../../core/lexicon/dataset.ts'
import { evidenceOf, protoformsAmong, sameWord } from '../../../core/lexicon/evidence.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import { chanceOf } from '../../../core/review/confidence.ts'
import { overlongReflex } from '../../../core/training/word-length.ts'
import type { SetView } from '../../../shared/lexicon/contract.ts'
import type { BulkChoice } from '../../../shared/review/contract.ts'
import { exposureOf } from '../../project/exposures.ts'
import { followsOldProtoforms, revisionSince } from '../../project/model-news.ts'
import { calibrationOf, currentModel, type StoredCandidate, storedProposal } from '../../project/models.ts'
import type { Project } from '../../project/project.ts'
import { cognateTest } from '../../project/queries/queue.ts'
import { bareSets, evidenceHash } from '../../project/queries/sets.ts'
import { loadModel } from './loaded-model.ts'
import { proposeAnew } from './proposals.ts'

/** A set beside what the current model has proposed for it, unless that is stale. */
export interface Prediction {
  set: SetView
  /** Its preferred protoform, else its draft. */
  own: { segments: Word; draft: boolean } | null
  /** The model's first candidate, and its best one that the linguist has not ruled out. */
  first: StoredCandidate | null
  best: StoredCandidate | null
  /** In `first`. Null if it is unknown, if the set has no cognate, or if the model learned the set or is out of date. */
  confidence: number | null
}

/** Small enough that a set can be opened in between. */
const pageSize = 64

/**
 * Sets that the model has not proposed for yet are proposed for first, so that none is missed. One whose protoform it
 * learned gets proposals only if `evenIfLearned`.
 */
export async function predictionsFor(
  project: Project,
  node: ProtoNode,
  ids: readonly number[],
  { evenIfLearned = false } = {},
): Promise<Prediction[]> {
  const { model, calibration, hasCognates } = await project.read((sql) => {
    const model = currentModel(sql, node)
    const isTrusted = model && !revisionSince(sql, model.id).outOfDate
    return {
      model,
      calibration: isTrusted ? calibrationOf(sql, model.id) : null,
      hasCognates: cognateTest(sql),
    }
  })
  const predictions: Prediction[] = []
  for (let start = 0; start < ids.length; start += pageSize) {
    const page = await project.read((sql) =>
      bareSets(sql, node, ids.slice(start, start + pageSize)).map((set) => {
        const evidence = evidenceOf(set.members, node)
        const stored = model && storedProposal(sql, model.id, set.id)
        const isFresh = stored?.evidence === evidenceHash(evidence) && !overlongReflex(evidence)
        const isLearned = model !== undefined && exposureOf(sql, model.id, set.id) === 'trained'
        // A trained model's stale proposals stay until the linguist asks for new ones.
        const isWanted = (!stored || (!isFresh && model?.fittedTo !== null)) && (evenIfLearned || !isLearned)
        return { id: set.id, set, evidence, ranking: isFresh ? stored.candidates : [], isLearned, isWanted }
      }),
    )
    const wanted = page.filter(({ isWanted, evidence }) => isWanted && evidence.reflexes.length > 0)
    const loaded = model && wanted.length > 0 && (await loadModel(project, model).catch(unlessUnusable))
    if (loaded) {
      const proposals = await proposeAnew(project, node, loaded, model, wanted)
      wanted.forEach((each, index) => (each.ranking = proposals[index]!.candidates))
    }
    for (const { set, ranking, isLearned } of page) {
      const isKnown = calibration && ranking.length > 0 && !isLearned && hasCognates(set.id)
      const confidence = isKnown ? chanceOf(calibration, ranking) : null
      predictions.push({ ...formsOf(set, node, ranking), confidence })
    }
  }
  return predictions
}

/** What accepting in bulk would do to those of the sets that wait for a decision. A model that is out of date has no say. */
export async function bulkChoices(
  project: Project,
  node: ProtoNode,
  ids: readonly number[],
): Promise<BulkChoice[]> {
  const isRevised = await project.read((sql) => {
    const model = currentModel(sql, node)
    return model !== undefined && followsOldProtoforms(sql, model.id)
  })
  return (await predictionsFor(project, node, ids)).flatMap(({ set, own, first, best, confidence }) => {
    const segments = (own ?? (isRevised ? null : best))?.segments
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

function formsOf(set: SetView, node: ProtoNode, ranking: StoredCandidate[]): Omit<Prediction, 'confidence'> {
  const protoforms = protoformsAmong(set.members, node)
  const own = protoforms.find(isStanding)
  const ruledOut = protoforms.filter((protoform) => !isStanding(protoform))
  return {
    set,
    own: own ? { segments: own.segments, draft: own.status === 'draft' } : null,
    first: ranking[0] ?? null,
    best: ranking.find(({ segments }) => !ruledOut.some((form) => sameWord(form.segments, segments))) ?? null,
  }
}

/** A model whose weights are gone still has the proposals that it stored. */
function unlessUnusable(error: unknown): null {
  if (!(error instanceof UserError) || error instanceof Cancelled) throw error
  return null
}
