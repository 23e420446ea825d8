import { z } from 'zod'
import type { Analysis } from '../../core/lab/analysis.ts'
import type { Attestation } from '../../core/lab/attestation.ts'
import type { Comparison } from '../../core/lab/comparison.ts'
import type { AcceptedError, Equivalence } from '../../core/lab/leniency.ts'
import type { Misses } from '../../core/lab/misses.ts'
import type { Scores } from '../../core/training/metrics.ts'
import { type Preparation, setFilters } from '../../core/training/preparation.ts'
import type { Options, TrainingSettings } from '../../core/training/settings.ts'
import { id, nothing, request } from '../request.ts'
import { trainingSettings } from '../training/contract.ts'

export const scoredParts = ['dev', 'test', 'folds'] as const
export type ScoredPart = (typeof scoredParts)[number]

export const tableFormats = ['tsv', 'latex'] as const
export type TableFormat = (typeof tableFormats)[number]

export const labLimits = { seeds: 50, folds: 20, trials: 200, name: 100 }
export const labDefaults = { seeds: 3, folds: 5, trials: 20 }

/** A stored division of the sets. */
export interface SplitView {
  id: number
  name: string
  /** The number of folds; 0 for a division into training, dev and test sets. */
  folds: number
  /** How many sets each part has: `train`, `dev`, `test`, or the number of a fold. */
  sizes: Record<string, number>
  /** Whether it is the split that ordinary training uses. */
  imported: boolean
}

/** What a run is to do. */
export interface RunOrder {
  /** The id of the proto-language that it reconstructs. */
  node: number
  settings: TrainingSettings
  split: { id: number; name: string }
  transcription: { id: number; name: string }
  /** Without it, the sets are taken as they are. */
  preparation?: Preparation
  on: ScoredPart
  /** From 1, where `on` is `folds`. */
  fold: number | null
  /** The run that it repeats. */
  repeats?: number
}

/** What became of a run, from its start on. */
export interface RunRecord {
  /** Stands for all the sets, and for their places in the split. */
  dataHash: string
  /** Of Urform. */
  version: string
  /** An ISO 8601 time. */
  started: string
  /** The time that it has run for, over all its sittings. */
  seconds: number
  /** The device that was used. */
  device?: string
  /** How many sets taught, chose among epochs and rerankers, and were scored. */
  sets: { train: number; tune: number; scored: number }
  scores?: Scores & { beamAcc: number }
  /** The best accuracy on the tuning sets during training, where the system measures it. */
  peak?: number
  notes: string[]
}

export interface RunView extends RunOrder {
  id: number
  status: 'waiting' | 'done' | 'failed' | 'stopped'
  /** The settings in a few words. */
  label: string
  /** The search that it is a trial of. */
  search: number | null
  /** Why it failed, or why a search gave it up. */
  reason: string | null
  record: RunRecord | null
}

export interface SearchOrder {
  node: RunOrder['node']
  /** What every trial shares. Its options are not searched. */
  settings: TrainingSettings
  split: RunOrder['split']
  transcription: RunOrder['transcription']
  preparation?: Preparation
  /** The most trials that it may take. */
  budget: number
  stopEarly: boolean
}

export interface SearchView extends SearchOrder {
  id: number
  label: string
  /** Why it is over; null while it goes on. */
  ended: string | null
  /** `options` are those that the search chose. Only a trial on the same data as the last has an accuracy. */
  trials: { run: number; status: RunView['status']; options: Options; accuracy: number | null }[]
  best: { run: number; settings: TrainingSettings; accuracy: number } | null
}

/** Finished runs that can be compared, because they were scored on the same sets. */
export interface Board {
  /** The id of its oldest run. */
  id: number
  label: string
  /** Of runs with the same settings, seed and fold, only the newest. */
  runs: number[]
}

/** The lab at one node. */
export interface LabView {
  /** The run that is first in the queue, which all nodes share. */
  next: number | null
  splits: SplitView[]
  /** Oldest first. */
  runs: RunView[]
  searches: SearchView[]
  /** Newest first. */
  boards: Board[]
  /** Under the name that `lab status --json` shows. */
  pardons: AcceptedError[]
  equivalences: Equivalence[]
}

export interface EquivalencesView {
  /** In the order in which they apply. */
  stated: Equivalence[]
  /** Ready-made ones that have not been stated yet. */
  usual: Omit<Equivalence, 'id'>[]
}

const preparation = z.strictObject({ sets: z.enum(setFilters), tuples: z.boolean() }).optional()
export const labName = z.string().trim().max(labLimits.name)

const newSplit = z.strictObject({
  /** Without it, the sets are divided into training, dev and test sets. */
  folds: z.int().min(2).max(labLimits.folds).optional(),
  /** The 80/10/10 split of Dinu et al., in place of the random 70/10/20. It is not for folds. */
  balanced: z.boolean().optional(),
  seed: z.int().nonnegative().default(1),
})

const newRuns = z.strictObject({
  settings: trainingSettings,
  /** How many seeds, counting up from that of the settings. */
  seeds: z.int().min(1).max(labLimits.seeds).default(labDefaults.seeds),
  on: z.enum(scoredParts).default('dev'),
  /** Without it, the first split that has the part; if none has, one is made. */
  split: id.optional(),
  preparation,
})

const newSearch = z.strictObject({
  settings: trainingSettings,
  split: id.optional(),
  preparation,
  budget: z.int().min(2).max(labLimits.trials).default(labDefaults.trials),
  stopEarly: z.boolean().default(true),
})

const tableChoice = z.strictObject({
  /** Without it, the newest. */
  board: id.optional(),
  /** The label of a run, or null for none. Without it, or if the board has no such run, that of its first. */
  baseline: z.string().nullable().optional(),
})

export type TableChoice = z.output<typeof tableChoice>
export type NewSplit = z.output<typeof newSplit>
export type NewRuns = z.output<typeof newRuns>
export type NewSearch = z.output<typeof newSearch>

/** Whether runs can be scored on that part of the split. */
export function hasPart({ folds, sizes }: SplitView, part: ScoredPart): boolean {
  return part === 'folds' ? folds > 0 : folds === 0 && part in sizes
}

/** Requests that add to the queue also start it, unless another job is running. */
export const labRequests = {
  'lab.view': request(nothing).answers<LabView>(),
  'lab.compare': request(tableChoice).answers<Comparison>(),
  'lab.analyse': request(id).answers<Analysis>(),
  'lab.attestation': request(z.strictObject({ tuples: z.boolean() })).answers<Attestation>(),
  'lab.misses': request(id).answers<Misses>(),
  'lab.equivalences': request(nothing).answers<EquivalencesView>(),
  /** Answers with its id. */
  'lab.split': request(newSplit).answers<number>(),
  /** Answers with the new runs. Any that is waiting, or was done on today's data, is left out. */
  'lab.queue': request(newRuns).answers<number[]>(),
  'lab.repeat': request(id).answers<void>(),
  'lab.search': request(newSearch).answers<void>(),
  /** `job.cancel` pauses it. */
  'lab.start': request(nothing).answers<void>(),
  /** Cancels those that have not finished. Cannot be undone. */
  'lab.remove': request(z.array(id)).answers<void>(),
  /** Keeps its finished trials. */
  'lab.endSearch': request(id).answers<void>(),
  'lab.removeSearch': request(id).answers<void>(),
  /** Answers with the path, or null if the user cancelled. */
  'lab.export': request(tableChoice.extend({ format: z.enum(tableFormats) })).answers<string | null>(),
}
