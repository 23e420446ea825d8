import { z } from 'zod'
import type { CognateSet } from '../../../core/lexicon/cognates.ts'
import type { TrainingData } from '../../../core/training/settings.ts'
import { Checkpoint, jsonFormat } from '../common/checkpoint.ts'
import { labelled, requireProtoforms } from '../common/labelled.ts'
import type { LearnerSettings, Monitor } from '../types.ts'
import type { Daughter, Family } from './daughter.ts'
import { fitDaughter, type Pair, searches } from './fit.ts'
import { planOf } from './plan.ts'
import { savedDaughter } from './saved.ts'

const format = jsonFormat(z.object({ daughter: savedDaughter }))

/** Trains one CRF for each language that has a form in a set with a protoform. Nothing in it is random. */
export function trainFamily(
  data: TrainingData,
  { effort, options }: Pick<LearnerSettings, 'effort' | 'options'>,
  monitor: Monitor,
): Family {
  requireProtoforms(labelled(data.train).length)
  const plan = planOf(effort, options)
  const [train, dev] = [pairsOf(data.train), pairsOf(data.dev)]
  const forms = [...train.values()].reduce((total, { length }) => total + length, 0)
  const daughters = new Map<number, Daughter>()
  const windows: string[] = []
  let done = 0
  for (const [language, pairs] of train) {
    const heldOut = dev.get(language) ?? []
    const checkpoint = new Checkpoint(monitor, `crf/${language}`, format, { plan, pairs, heldOut })
    let daughter = checkpoint.load()?.daughter
    if (!daughter) {
      daughter = fitDaughter(pairs, heldOut, plan, (fraction) =>
        monitor.progress((done + fraction * pairs.length) / forms),
      )
      checkpoint.save({ daughter })
    }
    daughters.set(language, daughter)
    done += pairs.length
    monitor.progress(done / forms)
    if (searches(plan, heldOut))
      windows.push(`${data.names?.get(language) ?? `language ${language}`} ${daughter.features.window}`)
  }
  if (windows.length > 0) monitor.note(`Windows chosen on the held-out sets: ${windows.join(', ')}.`)
  return { daughters, listLength: plan.listLength }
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
