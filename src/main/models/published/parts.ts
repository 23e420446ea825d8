import type { Word } from '../../../core/lexicon/cognates.ts'
import { beamSearch, type Hypothesis } from '../beam-search.ts'
import type { Candidate, Reconstructor, ReflexPredictor } from '../types.ts'
import { daughtersOf, type Prompt } from './examples.ts'
import { pseudoLanguages, type Vocabulary } from './vocabulary.ts'
import type { Search, Writer } from './writer.ts'

/** There are never more candidates than this, which bounds a search's memory. */
const maxBeamWidth = 100

/** Without a `search`, decoding is greedy and gives one candidate. */
export function reconstructorOf(writer: Writer, search?: Search): Reconstructor {
  const { vocabulary } = writer
  const language = pseudoLanguages.proto
  const decoding =
    (way?: Search): Reconstructor['reconstruct'] =>
    async (sets, count) => {
      const prompts = sets.map((set) => ({ source: daughtersOf(set, vocabulary), language }))
      const beams = await writer.write(prompts, way, way ? widthFor(count) : 1)
      return beams.map((beam) => candidates(beam, count, vocabulary))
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
      return inGroups(examples, (all) => writer.score(all))
    },
  }
}

/** Predicts greedily; several alternatives come from a beam search. */
export function predictorOf(writer: Writer): ReflexPredictor {
  const { vocabulary } = writer
  const promptsOf = ({
    protoform,
    languages,
  }: {
    protoform: Word
    languages: readonly number[]
  }): Prompt[] => {
    const source = [vocabulary.protoform(protoform)]
    return languages.map((id) => ({ source, language: vocabulary.language(id) }))
  }
  const alternatives: ReflexPredictor['alternatives'] = (queries, count) =>
    inGroups(queries.map(promptsOf), async (all) => {
      const beams = await (count > 1 ? writer.write(all, beamSearch, widthFor(count)) : writer.write(all))
      return beams.map((beam) => candidates(beam, count, vocabulary))
    })
  return {
    alternatives,
    predict: async (queries) =>
      (await alternatives(queries, 1)).map((byLanguage) => byLanguage.map(([best]) => best?.segments ?? [])),
    logLikelihood(queries) {
      const examples = queries.map(({ protoform, reflexes }) => {
        const source = [vocabulary.protoform(protoform)]
        return reflexes.map((reflex) => {
          const { language, tokens } = vocabulary.reflex(reflex)
          return { source, language, target: tokens }
        })
      })
      return inGroups(examples, (all) => writer.score(all))
    },
  }
}

function widthFor(count: number): number {
  return Math.max(1, Math.min(count, maxBeamWidth))
}

function candidates(beam: readonly Hypothesis[], count: number, vocabulary: Vocabulary): Candidate[] {
  return beam
    .slice(0, count)
    .map(({ tokens, logProbability }) => ({ segments: vocabulary.word(tokens), logProbability }))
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
