import { UserError } from '../../core/errors.ts'
import { correspondence } from './correspondence/system.ts'
import { crf } from './crf/learner.ts'
import { editLstm } from './edit-lstm/system.ts'
import { flanT5 } from './flan-t5/learner.ts'
import { predictorOf, systemOf } from './pairing/adapters.ts'
import { aroraGru, baselineGru, gru, gruBeam } from './recurrent/learners.ts'
import { aroraTransformer, kimPredictor, kimTransformer } from './transformers/learners.ts'
import type { Learner, ReflexPredictor, System } from './types.ts'
import { ensembleCosts } from './urform/costs.ts'
import { urform } from './urform/system.ts'

const reranked: System = {
  ...systemOf(gruBeam),
  name: 'reranked',
  description:
    'Lu, Wang & Mortensen 2024: the candidates of gru-bs, reranked by how many reflexes each predicts exactly.',
  predictor: aroraTransformer.name,
}

/** The systems on offer, the default first. Each loads its code only when it trains or loads a model. */
export const systems: readonly System[] = [
  urform,
  correspondence,
  systemOf(gru),
  systemOf(gruBeam),
  systemOf(kimTransformer),
  reranked,
  systemOf(crf),
  editLstm,
  systemOf(flanT5),
]

/** The reflex predictors, any of which can rerank the candidates of any system. */
export const predictors: readonly Learner<ReflexPredictor>[] = [
  baselineGru,
  aroraGru,
  kimPredictor,
  aroraTransformer,
  predictorOf(urform, 'That of the default system.'),
  predictorOf(correspondence, 'The counted correspondences.'),
]

/** Those of the default system's networks stand for any that are not known. */
export const usualCosts = ensembleCosts

export const findSystem = (name: string): System => find(systems, name, 'system')
export const findPredictor = (name: string): Learner<ReflexPredictor> =>
  find(predictors, name, 'reflex predictor')

function find<Item extends { name: string }>(items: readonly Item[], name: string, kind: string): Item {
  const found = items.find((each) => each.name === name)
  if (found) return found
  throw new UserError(
    `There is no ${kind} called "${name}". The ${kind}s are: ${items.map((each) => each.name).join(', ')}.`,
  )
}
