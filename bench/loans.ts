/**
 * How many of 100 planted loans are among the first 200 that are offered.
 *
 *   node bench/loans.ts FOLDER FAMILY...       the families' tables are FOLDER/FAMILY.tsv
 *   node bench/loans.ts fit FOLDER FAMILY...   tries other values for constants of the recipe
 */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Word } from '../src/core/lexicon/cognates.ts'
import type { Dataset } from '../src/core/lexicon/dataset.ts'
import { sameWord } from '../src/core/lexicon/evidence.ts'
import { offerLoans, type Recipe, recipe } from '../src/core/loans/offers.ts'
import { Random } from '../src/core/math/random.ts'
import { featureEditDistance, type FeatureVector, featureVectors } from '../src/core/phonology/features.ts'
import { kindOf } from '../src/core/phonology/ipa.ts'
import { surveyOf } from '../src/main/analysis/correspondences/survey.ts'
import { loadFeatureTable } from '../src/main/feature-table.ts'
import { addReading } from '../src/main/operations/import/importing.ts'
import { readInput } from '../src/main/operations/import/input.ts'
import { Project } from '../src/main/project/project.ts'
import { languagesOf } from '../src/main/project/queries/summary.ts'
import { replicaOf } from './support/replica.ts'

const isFitting = process.argv[2] === 'fit'
const [folder = '', ...families] = process.argv.slice(isFitting ? 3 : 2)
const [planted, read] = [100, 200]

/**
 * `scattered`: each loan is between two random daughters. `adapted`: also, a sound that the borrower lacks becomes its nearest by
 * features. `lost`: also, the donor loses the word. `layer`: all are from one daughter in one other.
 */
const kinds = ['scattered', 'adapted', 'lost', 'layer'] as const
type Kind = (typeof kinds)[number]

/** Puts loans in the place of native words, one to a set. One that equals the native word changes nothing, and is drawn again. */
function plant(
  dataset: Dataset,
  kind: Kind,
  random: Random,
): { donors: Map<string, string>; identical: number } {
  const { forms, sets, languages, target } = dataset
  const inventories = languages.map((_, at) => [
    ...new Set(forms.flatMap(({ language, segments }) => (language === at ? segments : []))),
  ])
  const vectors = (sound: string): FeatureVector[] => featureVectors([sound], loadFeatureTable())
  const adapted = (word: Word, language: number): Word =>
    word.map((sound) => {
      const own = inventories[language]!.filter((each) => kindOf(each) === kindOf(sound))
      if (own.includes(sound) || own.length === 0) return sound
      const distances = own.map((each) => featureEditDistance(vectors(sound), vectors(each)))
      return own[distances.indexOf(Math.min(...distances))]!
    })
  let chances = random.shuffled(
    sets.flatMap((set) => {
      const words = set.members.map(({ form }) => forms[form]!).filter(({ language }) => language !== target)
      return words.flatMap((native) =>
        words.flatMap((lent) => (lent.language === native.language ? [] : { set, native, lent })),
      )
    }),
  )
  if (kind === 'layer') {
    const pairs = [
      ...Map.groupBy(chances, ({ native, lent }) => `${native.language} ${lent.language}`).values(),
    ]
    const room = pairs.map(
      (pair) => pair.filter(({ native, lent }) => !sameWord(native.segments, lent.segments)).length,
    )
    chances = pairs[room.findIndex((size) => size >= Math.min(planted, Math.max(...room)))]!
  }
  const [donors, used] = [new Map<string, string>(), new Set<object>()]
  let identical = 0
  for (const { set, native, lent } of chances) {
    if (donors.size === planted) break
    if (used.has(set)) continue
    const segments = kind === 'adapted' ? adapted(lent.segments, native.language) : lent.segments
    if (sameWord(segments, native.segments)) {
      identical++
      continue
    }
    used.add(set)
    Object.assign(native, { segments, text: segments.join(' ') })
    if (kind === 'lost') set.members = set.members.filter(({ form }) => forms[form] !== lent)
    donors.set(`${set.code} ${languages[native.language]!.name}`, languages[lent.language]!.name)
  }
  return { donors, identical }
}

type Trial = (settings: Recipe) => {
  found: number
  named: number
  planted: number
  identical: number
  offers: number
}

async function trialOf(family: string, kind: Kind, withProtoforms: boolean): Promise<Trial> {
  const path = join(folder, `${family}.tsv`)
  const reading = await readInput(path, { proto: readFileSync(path, 'utf8').split('\t', 4)[3] })
  const { dataset } = reading
  const { donors, identical } = plant(dataset, kind, new Random(1))
  if (!withProtoforms)
    for (const set of dataset.sets)
      set.members = set.members.filter(({ form }) => dataset.forms[form]!.language !== dataset.target)
  const project = Project.inMemory()
  await addReading(project, path, reading)
  const replica = await replicaOf(project)
  const names = new Map((await project.read(languagesOf)).map(({ id, name }) => [id, name]))
  await project.close()
  const survey = surveyOf(replica)
  const codes = new Map(replica.sets.map(({ id, code }) => [id, code]))
  return (settings) => {
    const offers = offerLoans([...survey.sets.values()], survey.languages, settings)
    const hits = offers.slice(0, read).flatMap(({ set, row, donors: [first] }) => {
      const donor = donors.get(`${codes.get(set)} ${names.get(row.language)}`)
      return donor === undefined ? [] : donor === names.get(first!.language)
    })
    return {
      found: hits.length,
      named: hits.filter(Boolean).length,
      planted: donors.size,
      identical,
      offers: offers.length,
    }
  }
}

if (isFitting) {
  const trials: Trial[][] = []
  for (const kind of kinds) {
    trials.push([])
    for (const [at, family] of families.entries())
      trials.at(-1)!.push(await trialOf(family, kind, (at + trials.length) % 2 === 0))
  }
  const others: Partial<Record<keyof Recipe, number[]>> = {
    slip: [0.05],
    foreign: [0.004],
    kinship: [0.1],
    prior: [0.02],
    unattested: [0.5],
  }
  for (const change of [
    {},
    ...Object.entries(others).flatMap(([name, values]) => values.map((value) => ({ [name]: value }))),
  ]) {
    const means = trials.map((own) =>
      own.reduce((sum, trial) => sum + trial({ ...recipe, ...change }).found / own.length, 0),
    )
    console.log(
      JSON.stringify(change),
      kinds.map((kind, at) => `${kind} ${means[at]!.toFixed(1)}`).join(', '),
    )
  }
} else {
  console.log(
    'family\tprotoforms\tkind\tplanted\tfound\twith the right donor\tidentical, drawn again\toffers\tCPU s',
  )
  for (const family of families)
    for (const withProtoforms of [true, false])
      for (const kind of kinds) {
        const trial = await trialOf(family, kind, withProtoforms)
        const start = process.cpuUsage()
        const { planted, found, named, identical, offers } = trial(recipe)
        const seconds = (process.cpuUsage(start).user / 1e6).toFixed(1)
        console.log(
          [
            family,
            withProtoforms ? 'yes' : 'no',
            kind,
            planted,
            found,
            named,
            identical,
            offers,
            seconds,
          ].join('\t'),
        )
      }
}
