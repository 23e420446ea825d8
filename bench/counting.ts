/**
 * The counting model by the five folds of `urform evaluate`, which leave the test sets out, and the weights of its score.
 * Usage: node bench/counting.ts BENCHMARK-FOLDER [FAMILY...]
 */
import { join } from 'node:path'
import { sameWord } from '../src/core/lexicon/evidence.ts'
import { dot, sum } from '../src/core/math/numbers.ts'
import { NoisyChannel, scoreOf } from '../src/main/models/correspondence/noisy-channel.ts'
import { Handover } from '../src/main/models/correspondence/unsupervised.ts'
import { wholeWords } from './comparative/tables.ts'
import { fitRanking, type Ranking } from './support/ranking.ts'
import { foldsOf, readSets } from './support/tables.ts'
import { percent } from './support/trial.ts'

const [folder = '', ...chosen] = process.argv.slice(2)
const families = chosen.length > 0 ? chosen : [...wholeWords, 'burmish', 'lalo']

const rankings = families.map((family) => {
  const start = process.cpuUsage()
  const derived: number[] = []
  const alone: number[] = []
  const sets = foldsOf(readSets(join(folder, `${family}.tsv`)), 1).flatMap(({ train, asked }) => {
    const [channel, handover] = [new NoisyChannel(train), Handover.of(train, {})]
    return asked.map(({ reflexes, gold }): Ranking => {
      const languages = reflexes.map(({ language }) => language)
      channel
        .derive(gold!, languages, 1)
        .forEach(([best], at) => derived.push(Number(sameWord(best!.segments, reflexes[at]!.segments))))
      const scorer = channel.scorerFor(reflexes)
      const counted = scorer.search()
      alone.push(Number(sameWord(counted[0]!.segments, gold!)))
      const found = handover?.beside({ ...scorer, search: () => counted }, reflexes).search() ?? counted
      return {
        // The last is what the comparative method adds.
        features: found.map(({ terms, score }) => [
          ...terms,
          score / (handover?.share ?? 1) - scoreOf(terms),
        ]),
        right: found.findIndex(({ segments }) => sameWord(segments, gold!)),
      }
    })
  })
  console.log(
    `${family}: exact ${percent(sets.filter(({ right }) => right === 0).length, sets.length)}, ` +
      `by counting alone ${percent(sum(alone), alone.length)}, reflexes derived ${percent(sum(derived), derived.length)}, ${(process.cpuUsage(start).user / 1e6).toFixed(1)} s of CPU`,
  )
  return sets
})

if (families.length > 1) {
  const all = fitRanking(rankings)
  console.log(
    `Weights, relative to the prior's: ${all.map((weight) => (weight / all[0]!).toFixed(2)).join(', ')}`,
  )
  rankings.forEach((sets, left) => {
    const weights = fitRanking(rankings.toSpliced(left, 1))
    const hits = sets.map(({ features, right }) => {
      const scores = features.map((terms) => dot(weights, terms))
      return Number(scores.indexOf(Math.max(...scores)) === right)
    })
    console.log(
      `${families[left]}, with weights fitted on the others: exact ${percent(sum(hits), hits.length)}`,
    )
  })
}
