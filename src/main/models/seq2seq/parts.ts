import { beamSearch } from '../common/beam-search.ts'
import { likeliestOf } from '../common/candidates.ts'
import type { Reconstructor, ReflexPredictor } from '../types.ts'
import { daughtersOf, type Prompt } from './examples.ts'
import { pseudoLanguages } from './tokens.ts'
import type { Search, Decoder } from './decoder.ts'

/** There are never more candidates than this, which bounds a search's memory. */
const maxBeamWidth = 100

/** Without a `search`, decoding is greedy and gives one candidate. */
export function reconstructorOf(decoder: Decoder, search?: Search): Reconstructor {
  const { vocabulary } = decoder
  const language = pseudoLanguages.proto
  const decoding =
    (way?: Search): Reconstructor['reconstruct'] =>
    async (sets, count) => {
      const prompts = sets.map((set) => ({ source: daughtersOf(set, vocabulary), language }))
      const beams = await decoder.write(prompts, way, way ? widthFor(count) : 1)
      return beams.map((beam) => vocabulary.candidates(beam.slice(0, count)))
    }
  return {
    reconstruct: decoding(search),
    search: search ? undefined : decoding(beamSearch),
    score(queries) {
      const examples = queries.map((query) => {
        const source = daughtersOf(query, vocabulary)
        return query.protoforms.map((word) => ({
          source,
          language,
          target: vocabulary.protoform(word).tokens,
        }))
      })
      return inGroups(examples, (all) => decoder.score(all))
    },
  }
}

/** Predicts greedily; several alternatives come from a beam search. */
export function predictorOf(decoder: Decoder): ReflexPredictor {
  const { vocabulary } = decoder
  const promptsOf = ({
    protoform,
    languages,
  }: Parameters<ReflexPredictor['predict']>[0][number]): Prompt[] => {
    const source = [vocabulary.protoform(protoform)]
    return languages.map((id) => ({ source, language: vocabulary.language(id) }))
  }
  const alternatives: ReflexPredictor['alternatives'] = (queries, count) =>
    inGroups(queries.map(promptsOf), async (all) => {
      const beams = await (count > 1 ? decoder.write(all, beamSearch, widthFor(count)) : decoder.write(all))
      return beams.map((beam) => vocabulary.candidates(beam.slice(0, count)))
    })
  return {
    alternatives,
    predict: likeliestOf(alternatives),
    logLikelihood(queries) {
      const examples = queries.map(({ protoform, reflexes }) => {
        const source = [vocabulary.protoform(protoform)]
        return reflexes.map((reflex) => {
          const { language, tokens } = vocabulary.reflex(reflex)
          return { source, language, target: tokens }
        })
      })
      return inGroups(examples, (all) => decoder.score(all))
    },
  }
}

function widthFor(count: number): number {
  return Math.max(1, Math.min(count, maxBeamWidth))
}

/** Answers all groups' queries at once, and groups the answers likewise. */
async function inGroups<Query, Answer>(
  groups: readonly (readonly Query[])[],
  answer: (all: Query[]) => Promise<Answer[]>,
): Promise<Answer[][]> {
  const answers = await answer(groups.flat())
  let next = 0
  return groups.map((group) => group.map(() => answers[next++] as Answer))
}
