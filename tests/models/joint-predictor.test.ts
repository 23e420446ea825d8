import { expect, test } from 'vitest'
import { likeliestOf } from '../../src/main/models/common/candidates.ts'
import type { ReflexPredictor } from '../../src/main/models/types.ts'
import { jointPredictor } from '../../src/main/models/urform/joint-predictor.ts'

/** Gives each language's words these log-probabilities, whatever the protoform. They stand likeliest first. */
function believing(...languages: Record<string, number>[]): ReflexPredictor {
  const alternatives: ReflexPredictor['alternatives'] = async (queries, count) =>
    queries.map((query) =>
      query.languages.map((language) =>
        Object.entries(languages[language])
          .slice(0, count)
          .map(([word, logProbability]) => ({ segments: [...word], logProbability })),
      ),
    )
  return {
    alternatives,
    predict: likeliestOf(alternatives),
    logLikelihood: async (queries) =>
      queries.map(({ reflexes }) =>
        reflexes.map(({ language, segments }) => languages[language][segments.join('')] ?? -20),
      ),
  }
}

test('the reflex that both models can live with wins, whichever found it', async () => {
  const network = believing({ nwe: -0.5, noche: -2 }, { fo: -0.1, '': -0.2, po: -9 })
  const counts = believing({ note: -1, noche: -2 }, { '': -0.1, po: -0.5, fo: -1 })
  const joint = jointPredictor(network, counts)
  const query = { protoform: [...'nokte'], languages: [1, 0] }
  expect(await joint.predict([query])).toEqual([[[...'fo'], [...'noche']]])
  expect(await joint.alternatives([{ ...query, languages: [0] }], 2)).toEqual([
    [
      [
        { segments: [...'noche'], logProbability: -2 },
        { segments: [...'nwe'], logProbability: -10.25 },
      ],
    ],
  ])
})
