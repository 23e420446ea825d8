import type { Evidence, RankedCandidate, Reflex, Vote, Word } from '../../core/lexicon/cognates.ts'
import type { Logistic } from '../../core/math/logistic.ts'
import type {
  CurvePoint,
  Device,
  DeviceChoice,
  Effort,
  Knob,
  Options,
  TrainingData,
  TrainingSettings,
} from '../../core/training/settings.ts'

export interface Candidate {
  segments: Word
  logProbability: number
  votes?: Vote[]
}

/** Reflexes to scored candidates. Every method here takes a batch and answers in the same order. */
export interface Reconstructor {
  /** Up to `count` distinct, non-empty candidates for each set, best first. */
  reconstruct(sets: readonly Evidence[], count: number): Promise<Candidate[][]>
  /** Where `reconstruct` is greedy, a beam search that gives a reranker something to choose from. */
  search?(sets: readonly Evidence[], count: number): Promise<Candidate[][]>
  /** The log-probabilities of given protoforms, such as another system's or the linguist's. */
  score(queries: readonly (Evidence & { protoforms: readonly Word[] })[]): Promise<number[][]>
  /** Where the daughters vote, their votes for given protoforms. */
  votes?(queries: readonly (Evidence & { protoforms: readonly Word[] })[]): Promise<Vote[][][]>
}

/** Protoform and language to a reflex. */
export interface ReflexPredictor {
  /** The likeliest reflex in each of the languages. */
  predict(queries: readonly { protoform: Word; languages: readonly number[] }[]): Promise<Word[][]>
  /** Up to `count` reflexes in each of the languages, likeliest first, with their log-probabilities. */
  alternatives(
    queries: readonly { protoform: Word; languages: readonly number[] }[],
    count: number,
  ): Promise<Candidate[][][]>
  /** The log-probability of each given reflex. */
  logLikelihood(queries: readonly { protoform: Word; reflexes: readonly Reflex[] }[]): Promise<number[][]>
}

/** Some reflexes of a set to another. */
export interface CognatePredictor {
  /** The likeliest reflex in each of the languages. */
  predict(queries: readonly (Evidence & { languages: readonly number[] })[]): Promise<Word[][]>
}

/** Orders each set's candidates by how well they account for its reflexes. */
export interface Reranker {
  rerank(sets: readonly Evidence[], candidates: readonly Candidate[][]): Promise<RankedCandidate[][]>
}

/** A trained system. */
export interface Model {
  /** The device that it runs on. */
  device: string
  reconstructor: Reconstructor
  predictor: ReflexPredictor
  reranker: Reranker
  cognates?: CognatePredictor
  /** Everything that `System.load` needs, as data that runs no code. */
  save(): Uint8Array
}

/** Where training reports to. */
export interface Monitor {
  /** Called often, with the share of the training that is done. */
  progress(fraction: number): void
  curve(point: CurvePoint): void
  /** A sentence for the user, such as which device is in use. */
  note(message: string): void
  /** Called before a device is used, so that its failure can be told from any other. */
  touches?(device: Device): void
  /** Present where a run can be resumed. Each name keeps only its last checkpoint. */
  checkpoints?: { load(name: string): Uint8Array | undefined; save(name: string, state: Uint8Array): void }
}

/** In seconds on the processor of docs/benchmarks.md. Only their ratios are used, for the progress bar. */
export interface Costs {
  /** To fit the counting model, which more cores do not shorten. */
  counting: number
  /** How many networks train side by side, and what all of them take to train or to update. */
  networks: { count: number; training: number; update: number } | null
  /** For each reflex of a set that it proposes for. */
  proposing: number
  /** The same, for each candidate whose reflexes it predicts. */
  predicting: number
}

export interface System {
  name: string
  description: string
  knobs?: readonly Knob[]
  presets?: Readonly<Record<string, Options>>
  /** Whether it can learn from sets of which none has a protoform. */
  unsupervised?: boolean
  /** Whether dev sets choose nothing in it, such as an epoch, and are at most measured. */
  untuned?: boolean
  /** Where its confidence starts from, if not from that of the counting model. */
  generalFit?: Logistic
  /** Whether it trains so fast that cross-validation costs next to nothing. */
  learnsInSeconds?: boolean
  /** What it takes to learn from these sets, and then to propose. */
  costs?(train: TrainingData['train'], effort: Effort): Costs
  /** Whether it can weigh its witnesses by their subgroups. It gets those only where they prove to help. */
  weighsSubgroups?: boolean
  /** Whether the reflexes that it shows are the counting model's, unless a reflex predictor reranks it. */
  borrowsReflexes?: boolean
  /** The reflex predictor that reranks its candidates, unless the user names another. */
  predictor?: string
  /** Throws a `UserError`, before any long work, if the data is too thin or the device is missing. */
  train(data: TrainingData, settings: TrainingSettings, monitor: Monitor): Promise<Model>
  /** Goes on from a saved model with all of today's data, in far less time than `train` takes. */
  update?(saved: Uint8Array, data: TrainingData, settings: TrainingSettings, monitor: Monitor): Promise<Model>
  load(saved: Uint8Array, device: DeviceChoice): Promise<Model>
  /** For a system whose parts can be trained, or updated `from` a saved model, independently on the CPU. */
  parts?: {
    count(
      data: TrainingData,
      settings: TrainingSettings,
      monitor: Monitor,
      workers: number,
      from?: Uint8Array,
    ): Promise<Division>
    /** Trains one of those that were counted, and answers with what `merge` needs of it. */
    train(
      data: TrainingData,
      settings: TrainingSettings,
      monitor: Monitor,
      part: number,
      from?: Uint8Array,
    ): Promise<Uint8Array>
    merge(saved: readonly Uint8Array[]): Promise<Uint8Array>
  }
}

/** A reconstructor or a reflex predictor that was trained on its own. */
export interface TrainedPart<Part> {
  part: Part
  device: string
  /** Everything that `Learner.load` needs, as data that runs no code. */
  save(): Uint8Array
}

export interface LearnerSettings {
  effort: Effort
  seed: number
  device: DeviceChoice
  /** Already checked against the knobs. Any that is absent follows from the data and the effort. */
  options: Options
}

/** Trains one part of a system. Dev sets, if there are any, may choose among its epochs. */
export interface Learner<Part> {
  name: string
  description: string
  knobs: readonly Knob[]
  presets: Readonly<Record<string, Options>>
  train(data: TrainingData, settings: LearnerSettings, monitor: Monitor): Promise<TrainedPart<Part>>
  load(saved: Uint8Array, device: DeviceChoice): Promise<TrainedPart<Part>>
}

/** Where a training is fastest, and into how many independent parts it falls there. */
export interface Division {
  device: Device
  /** Null if it is trained as a whole. */
  parts: number | null
}
