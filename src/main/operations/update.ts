import { UserError } from '../../core/errors.ts'
import { canUpdate } from '../jobs/systems.ts'
import {
  currentModel,
  exposuresOf,
  listModels,
  saveModel,
  unseenProtoforms,
  weightsOf,
} from '../project/models.ts'
import type { Project } from '../project/project.ts'
import type { Sql } from '../project/sql.ts'
import type { ModelView } from '../../shared/training.ts'
import type { JobContext } from './job.ts'
import { storedParts, studyOf, without } from './study.ts'
import { buildModel, teachesProtoform } from './train.ts'

function updatable(sql: Sql): ModelView | undefined {
  const current = currentModel(sql)?.id
  return listModels(sql).find(({ id, settings }) => id === current && canUpdate(settings))
}

/** How many sets have gained a protoform since the current model learned. Null if it cannot be updated. */
export function newsFor(sql: Sql): number | null {
  const model = updatable(sql)
  return model ? unseenProtoforms(sql, model.id) : null
}

/**
 * Folds today's sets into the current model, and stores the result beside it. The same sets are held out as before,
 * so that the scores stay honest and can be compared. Answers with the new model's id.
 */
export async function updateModel(project: Project, job: JobContext): Promise<number> {
  const study = await studyOf(project)
  const { model, from, exposures } = await project.read((sql) => {
    const found = updatable(sql)
    if (!found)
      throw new UserError('Only a trained model of the system urform can be updated. Train one first.')
    return { model: found, from: weightsOf(sql, found.id).weights, exposures: exposuresOf(sql, found.id) }
  })
  const parts = storedParts(study.sets)
  if ([...parts.dev, ...parts.test].some(({ id }) => exposures.get(id) === 'trained'))
    throw new UserError('This model learned from sets that are now dev or test sets. Train a new one.')
  const held = parts.train.filter(({ id }) => exposures.get(id) === 'heldOut')
  const train = without(parts.train, held)
  const asked = without(study.sets, train.filter(teachesProtoform))
  const updated = await buildModel(
    study,
    { train, dev: [...parts.dev, ...held], asked, from },
    { ...model.settings, device: model.settings.device === 'cpu' ? 'cpu' : 'auto' },
    job,
  )
  // What the old model learned and today's sets no longer teach, the new one may still remember.
  const remembered = [...exposures].filter(([, exposure]) => exposure === 'trained')
  return project.store((sql) =>
    saveModel(sql, {
      ...updated,
      report: { ...updated.report, updates: (model.updates ?? 0) + 1 },
      exposures: new Map([...updated.exposures, ...remembered]),
    }),
  )
}
