import { createHash } from 'node:crypto'
import type { CognateSet } from '../../../core/lexicon/cognates.ts'
import { UserError } from '../../../core/errors.ts'
import type { TrainingData } from '../../../core/training/settings.ts'
import { labelled, requireProtoforms } from '../labelled.ts'
import type { LearnerSettings, Monitor } from '../types.ts'
import type { Daughter } from './daughter.ts'
import { fitDaughter, type Pair, searches } from './fit.ts'
import type { Family } from './model.ts'
import { planOf } from './plan.ts'
import { fromBytes, toBytes } from './saved.ts'

/** Trains one CRF for each language that has a form in a set with a protoform. Nothing in it is random. */
export function trainFamily(
  data: TrainingData,
  { effort, options }: Pick<LearnerSettings, 'effort' | 'options'>,
  monitor: Monitor,
): Family {
  requireProtoforms(labelled(data.train).length)
  const plan = planOf(effort, options)
  const { listLength } = plan
  const [train, dev] = [pairsOf(data.train), pairsOf(data.dev)]
  const forms = [...train.values()].reduce((total, { length }) => total + length, 0)
  const daughters = new Map<number, Daughter>()
  const windows: string[] = []
  let done = 0
  for (const [language, pairs] of train) {
    const heldOut = dev.get(language) ?? []
    // The name stands for all that the result depends on, so a checkpoint of other data is never found.
    const name = `crf-${createHash('sha256')
      .update(JSON.stringify([language, plan, pairs, heldOut]))
      .digest('hex')}`
    let daughter = resumed(monitor.checkpoints?.load(name))?.daughters.get(language)
    if (!daughter) {
      daughter = fitDaughter(pairs, heldOut, plan, (fraction) =>
        monitor.progress((done + fraction * pairs.length) / forms),
      )
      monitor.checkpoints?.save(name, toBytes({ daughters: new Map([[language, daughter]]), listLength }))
    }
    daughters.set(language, daughter)
    done += pairs.length
    monitor.progress(done / forms)
    if (searches(plan, heldOut))
      windows.push(`${data.names?.get(language) ?? `language ${language}`} ${daughter.features.window}`)
  }
  if (windows.length > 0) monitor.note(`Windows chosen on the held-out sets: ${windows.join(', ')}.`)
  return { daughters, listLength }
}

/** By language, every form of a set that has a protoform. */
export function pairsOf(sets: readonly CognateSet[]): Map<number, Pair[]> {
  const pairs = new Map<number, Pair[]>()
  for (const { reflexes, protoform } of labelled(sets)) {
    for (const { language, segments } of reflexes) {
      if (segments.length === 0) continue
      if (!pairs.has(language)) pairs.set(language, [])
      pairs.get(language)!.push({ reflex: segments, protoform: protoform! })
    }
  }
  return pairs
}

/** A damaged checkpoint only means training that language again. */
function resumed(checkpoint: Uint8Array | undefined): Family | undefined {
  try {
    return checkpoint && fromBytes(checkpoint)
  } catch (error) {
    if (error instanceof UserError) return undefined
    throw error
  }
}
