/**
 * Predicting missing reflexes, by the score of the SIGTYP 2022 shared task: the edit distance in segments, averaged
 * within each language, then over the languages, then over the data sets.
 *
 *   node bench/reflexes.ts FOLDER folds K [NAME...]   scores K of five folds of the training rows
 *   node bench/reflexes.ts FOLDER test OUT [NAME...]  scores OUT/NAME.tsv, as written by `urform predict`
 */
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { editDistance } from '../src/core/alignment/pairwise.ts'
import type { Word } from '../src/core/lexicon/cognates.ts'
import { mean, sum } from '../src/core/math/numbers.ts'
import { Random } from '../src/core/math/random.ts'
import { ReflexPredictor } from '../src/core/prediction/predictor.ts'

interface Trial {
  language: string
  truth: Word
  guesses: { segments: Word; confidence: number | null }[]
}

/** No more of a fold's words are predicted. */
const mostWords = 500

const [folder = '', task, argument = '', ...named] = process.argv.slice(2)
const all = readdirSync(folder).flatMap((file) => /^(.+)\.answers\.tsv$/.exec(file)?.[1] ?? [])

function rowsOf(path: string): string[][] {
  const [, ...lines] = readFileSync(path, 'utf8').split('\n').filter(Boolean)
  return lines.map((line) => line.split('\t'))
}

function crossValidated(name: string): Trial[] {
  const random = new Random(1)
  const sets = random
    .shuffled(rowsOf(join(folder, `${name}.tsv`)).filter(([, part]) => part === 'train'))
    .map(([, , ...cells]) =>
      cells.flatMap((cell, language) => (cell ? [{ language, segments: cell.split(' ') }] : [])),
    )
  const languages = [...new Set(sets.flat().map(({ language }) => language))]
  return Array.from({ length: Number(argument) }, (_, fold) => {
    const predictor = new ReflexPredictor(
      sets.filter((_, at) => at % 5 !== fold),
      languages,
    )
    const asked = sets
      .filter((words, at) => at % 5 === fold && words.length > 1)
      .flatMap((words) => words.map((word) => ({ word, others: words.filter((each) => each !== word) })))
    return random
      .shuffled(asked)
      .slice(0, mostWords)
      .map(({ word, others }) => ({
        language: String(word.language),
        truth: word.segments,
        guesses: predictor.predict(others, [word.language], 5)[0]!,
      }))
  }).flat()
}

function tested(name: string): Trial[] {
  const written = Map.groupBy(rowsOf(join(argument, `${name}.tsv`)), ([id, language]) => `${id} ${language}`)
  return rowsOf(join(folder, `${name}.answers.tsv`)).map(([id, language = '', reflex = '']) => ({
    language,
    truth: reflex.normalize().split(' '),
    guesses: (written.get(`${id} ${language}`) ?? []).map(([, , , segments = '', , confidence]) => ({
      segments: segments.normalize().split(' '),
      confidence: confidence ? Number(confidence) : null,
    })),
  }))
}

const distanceOf = ({ truth, guesses }: Trial, rank = 0): number =>
  editDistance(truth, guesses[rank]?.segments ?? [])
const percent = (shares: number[]): string => `${(100 * mean(shares)).toFixed(1)}%`

const scores = (named.length > 0 ? named : all).map((name) => {
  const started = process.cpuUsage()
  const trials = task === 'test' ? tested(name) : crossValidated(name)
  const byLanguage = [...Map.groupBy(trials, ({ language }) => language).values()]
  const distance = mean(byLanguage.map((each) => mean(each.map((trial) => distanceOf(trial)))))
  const among = (top: number): string =>
    percent(
      trials.map((trial) => +trial.guesses.slice(0, top).some((_, rank) => distanceOf(trial, rank) === 0)),
    )
  const seconds = task === 'test' ? '' : `, ${(process.cpuUsage(started).user / 1e6).toFixed(1)} CPU s`
  console.log(`${name.padEnd(26)}${distance.toFixed(3)}  exact ${among(1)}, among five ${among(5)}${seconds}`)
  return { distance, trials }
})
console.log(`${'mean'.padEnd(26)}${mean(scores.map(({ distance }) => distance)).toFixed(3)}`)

const confident = scores.flatMap(({ trials }) =>
  trials.flatMap((trial) => {
    const confidence = trial.guesses[0]?.confidence ?? null
    return confidence === null ? [] : [{ confidence, right: Number(distanceOf(trial) === 0) }]
  }),
)
const bins = [...Map.groupBy(confident, ({ confidence }) => Math.floor(confidence * 4.999))].sort(
  ([one], [other]) => one - other,
)
for (const [, bin] of bins)
  console.log(
    `said ${percent(bin.map(({ confidence }) => confidence))}, right ${percent(bin.map(({ right }) => right))} of ${bin.length}`,
  )
const gaps = bins.map(([, bin]) => Math.abs(sum(bin.map(({ confidence, right }) => confidence - right))))
console.log(`expected calibration error ${(sum(gaps) / confident.length).toFixed(3)}`)
