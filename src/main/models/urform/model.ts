import type { Evidence } from '../../../core/lexicon/cognates.ts'
import type { DeviceChoice } from '../../../core/training/settings.ts'
import { chooseDevice } from '../../graph/devices.ts'
import type { Device } from '../../graph/session.ts'
import { likeliestOf } from '../common/candidates.ts'
import type { Form, Vocabulary } from '../common/vocabulary.ts'
import { comparesBesideNetworks } from '../correspondence/handover-limits.ts'
import { countingPredictor } from '../correspondence/model.ts'
import { NoisyChannel } from '../correspondence/noisy-channel.ts'
import { Handover } from '../correspondence/unsupervised.ts'
import type { CognatePredictor, Model, Reconstructor, ReflexPredictor } from '../types.ts'
import type { Witnesses } from '../witnesses/witnesses.ts'
import { Ensemble } from './ensemble.ts'
import { asSource } from './examples.ts'
import { crossFitted } from './halves.ts'
import { joinCounts } from './join.ts'
import { countsHelpToPredict, jointPredictor } from './joint-predictor.ts'
import { likelihoodReranker } from './reranker.ts'
import { fromBytes, toBytes, type Trained } from './saved.ts'
import { protoLanguage, unknownLanguage } from './tokens.ts'

/** A beam's memory grows with the square of its width, so there are never more candidates than this. */
const maxBeamWidth = 100

export async function loadModel(saved: Uint8Array, choice: DeviceChoice): Promise<Model> {
  const trained = fromBytes(saved)
  const device = await chooseDevice(choice)
  const ensemble = await Ensemble.open(trained.architecture, trained.vocabulary, trained.members, device)
  return withHandover(assemble(trained, ensemble, device), trained)
}

/** While most sets are open, the comparative method has the share that it would have beside the counting model. */
export function withHandover(
  model: Model,
  { counted, subgroups }: Pick<Trained, 'counted' | 'subgroups'>,
): Model {
  if (!comparesBesideNetworks(counted)) return model
  return { ...model, ...Handover.of(counted, { subgroups })?.join(model) }
}

/** Puts an ensemble, opened with the trained weights, and the counting model behind the shared interfaces. */
export function assemble(trained: Trained, ensemble: Ensemble, device: Device): Model {
  const { vocabulary, members, counted, subgroups, selfTaught } = trained
  const channel = new NoisyChannel(counted, subgroups)
  const { witnesses } = channel
  const whole = reconstructorOf(ensemble, vocabulary, witnesses)
  const halves = [0, 1].map((half) =>
    reconstructorOf(ensemble.with(members.filter((_, member) => member % 2 === half)), vocabulary, witnesses),
  )
  const predictor = predictorOf(ensemble, vocabulary)
  const network = {
    reconstructor: selfTaught && members.length > 1 ? crossFitted(whole, halves, counted) : whole,
    reranker: likelihoodReranker(predictor, witnesses),
  }
  return {
    device,
    predictor: countsHelpToPredict(counted)
      ? jointPredictor(predictor, countingPredictor(channel))
      : predictor,
    cognates: cognatePredictorOf(ensemble, vocabulary, witnesses),
    ...joinCounts(network, channel),
    save: () => toBytes(trained),
  }
}

export function reconstructorOf(
  ensemble: Ensemble,
  vocabulary: Vocabulary,
  witnesses: Witnesses,
): Reconstructor {
  return {
    async reconstruct(sets, count) {
      const prompts = sets.map((set) => ({
        source: sourceOf(set, vocabulary, witnesses),
        languages: [protoLanguage],
      }))
      const beams = await ensemble.write(prompts, Math.min(count, maxBeamWidth))
      return beams.map(([beam = []]) => vocabulary.candidates(beam))
    },
    score: (queries) =>
      ensemble.score(
        queries.map((query) => ({
          source: sourceOf(query, vocabulary, witnesses),
          targets: query.protoforms.map((word) => vocabulary.protoform(word)),
        })),
      ),
  }
}

function predictorOf(ensemble: Ensemble, vocabulary: Vocabulary): ReflexPredictor {
  const alternatives: ReflexPredictor['alternatives'] = async (queries, count) => {
    const prompts = queries.map(({ protoform, languages }) => ({
      source: [vocabulary.protoform(protoform)],
      languages: languages.map((language) => vocabulary.language(language)),
    }))
    const beams = await ensemble.write(prompts, count)
    return beams.map((byLanguage) => byLanguage.map((beam) => vocabulary.candidates(beam)))
  }
  return {
    alternatives,
    predict: likeliestOf(alternatives),
    logLikelihood: (queries) =>
      ensemble.score(
        queries.map(({ protoform, reflexes }) => ({
          source: [vocabulary.protoform(protoform)],
          targets: reflexes.map((reflex) => vocabulary.reflex(reflex)),
        })),
      ),
  }
}

function cognatePredictorOf(
  ensemble: Ensemble,
  vocabulary: Vocabulary,
  witnesses: Witnesses,
): CognatePredictor {
  return {
    async predict(queries) {
      const prompts = queries.map((query) => ({
        source: sourceOf(query, vocabulary, witnesses),
        languages: query.languages.map((language) => vocabulary.language(language)),
      }))
      const beams = await ensemble.write(prompts, 1)
      return beams.map((byLanguage) => byLanguage.map(([best]) => vocabulary.word(best?.tokens ?? [])))
    },
  }
}

function sourceOf({ reflexes }: Evidence, vocabulary: Vocabulary, witnesses: Witnesses): Form[] {
  const forms = witnesses.ordered(reflexes).map((reflex) => vocabulary.reflex(reflex))
  const familiar = forms.filter(({ language }) => language !== unknownLanguage)
  const source = asSource(familiar.length > 0 ? familiar : forms)
  return source.length > 0 ? source : [{ language: unknownLanguage, tokens: [] }]
}
