import { UserError } from '../../../core/errors.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import type { ModelNews, ModelView } from '../../../shared/training/contract.ts'
import { isStillTaught } from '../../project/exposures.ts'
import { newsFor } from '../../project/model-news.ts'
import { currentModel, listModels, saveModel, weightsOf } from '../../project/models.ts'
import type { Project } from '../../project/project.ts'
import type { Sql } from '../../project/sql.ts'
import { canUpdate } from '../../workers/systems.ts'
import { holdsOnlyPresent } from '../sharing/fingerprint.ts'
import type { JobContext } from '../workspace/job.ts'
import { corpusOf, isScorable, storedParts } from './corpus.ts'
import { fewestToHoldOut } from './tested-run.ts'
import { buildModel, teachesProtoform } from './train.ts'

/** The current model, unless that is the live one, which keeps itself up to date. */
function trainedModel(sql: Sql, node: ProtoNode): ModelView | undefined {
  const current = currentModel(sql, node)?.id
  return listModels(sql).find(({ id, live }) => id === current && !live)
}

/** What an update would change in the current model, and whether it would be brief. Null if there is none to update. */
export function pendingUpdate(sql: Sql, node: ProtoNode): (ModelNews & { brief: boolean }) | null {
  const model = trainedModel(sql, node)
  if (!model) return null
  const news = newsFor(sql, node, model.id)
  return { ...news, brief: canUpdate(model.settings) && news.changed === 0 && !news.outOfDate }
}

/**
 * Brings the current model up to today's sets, and stores the result beside it. Answers with the new model's id.
 * A network cannot be made to forget, so it goes on from its weights only if all that it learned still holds.
 * One that could not be tested before, and now can, is trained anew too.
 */
export async function updateModel(project: Project, node: ProtoNode, job: JobContext): Promise<number> {
  const corpus = await corpusOf(project, node)
  const taught = new Map(
    storedParts(corpus.sets)
      .train.filter(teachesProtoform)
      .map((set) => [set.id, set]),
  )
  const canBeTested = [...taught.values()].filter(isScorable).length >= fewestToHoldOut
  const { model, from, holds } = await project.read((sql) => {
    const model = trainedModel(sql, node)
    if (!model) throw new UserError('There is no trained model in use to update. Train one first.')
    const holds = isStillTaught(sql, model.id, taught)
    const goesOn = canUpdate(model.settings) && holds && (model.heldOut !== null || !canBeTested)
    return { model, holds, from: goesOn ? weightsOf(sql, model.id).weights : undefined }
  })
  if (!holds)
    job.note('The model is trained anew, so that no form that you have since changed or removed stays in it.')
  const device = model.settings.device === 'cpu' ? 'cpu' : 'auto'
  const updated = await buildModel(corpus, { from }, { ...model.settings, top: model.top, device }, job)
  if (from) {
    updated.report.updates = (model.updates ?? 0) + 1
    // The earlier weights may hold a reflex that has since been changed in a set without a protoform.
    if (!(await project.read(holdsOnlyPresent, model, corpus))) delete updated.report.fingerprint
    // It has learned the sets that it was tested on, so only dev sets can test it again.
    const { heldOut, beamAccuracy, calibration } = model
    if ((updated.report.heldOut?.count ?? 0) < (heldOut?.count ?? 0))
      Object.assign(updated.report, { heldOut, beamAccuracy, calibration, testedEarlier: true })
  }
  return project.store(saveModel, updated)
}
