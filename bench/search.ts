// The search for missing cognates. DATA has the folders benchmarks, wordlists and trees.
//   node bench/search.ts DATA rank|chance|twins|speed FAMILY...
//   node bench/search.ts DATA tune [CONSTANT...]
import { editDistance } from '../src/core/alignment/pairwise.ts'
import { levels } from '../src/core/finds/chance.ts'
import type { Find } from '../src/core/finds/find.ts'
import type { HeldForm, HeldSet } from '../src/core/finds/holdings.ts'
import { findsIn, formsFor, setsFor } from '../src/core/finds/reflex-finds.ts'
import { hasReflex } from '../src/core/finds/language.ts'
import { Stock } from '../src/core/finds/stock.ts'
import { pairing, twinsIn } from '../src/core/finds/twins.ts'
import { mean } from '../src/core/math/numbers.ts'
import { Random } from '../src/core/math/random.ts'
import { formOf, listCells, tableRows, type Trial, trialOf } from './finds/trials.ts'
import { tune } from './finds/tune.ts'

const [data = '', command = '', ...names] = process.argv.slice(2)
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`
const isLikely = ({ chance }: Find): boolean => chance <= levels.likely

function stockOf({ news }: Trial, added: readonly HeldForm[] = []): Stock {
  const stock = new Stock()
  stock.update({ ...news, forms: [...news.forms, ...added] })
  return stock
}

function timed<Value>(label: string, work: () => Value): Value {
  const start = process.cpuUsage()
  const value = work()
  const { user, system } = process.cpuUsage(start)
  console.log(`  ${label}: ${((user + system) / 1e6).toFixed(2)} s of CPU`)
  return value
}

const shown = (ranks: readonly number[]): string =>
  `first ${percent(mean(ranks.map((rank) => Number(rank === 0))))}, among five ${percent(mean(ranks.map((rank) => Number(rank >= 0 && rank < 5))))}`

/** The right set's place for each form that was taken out: by edit distance, and by the search. */
function rank(family: string): void {
  const rows = tableRows(data, family)
  const { news, answers } = trialOf(rows)
  const byDistance = [...answers].map(([{ segments }, answer]) => {
    const distances = news.sets.map(({ daughters }) => {
      const each = daughters.map(
        (word) => editDistance(word.segments, segments) / Math.max(word.segments.length, segments.length),
      )
      return Math.min(...each) + mean(each)
    })
    return distances.filter(
      (distance, at) =>
        distance < distances[answer - 1]! || (distance === distances[answer - 1] && at < answer - 1),
    ).length
  })
  console.log(`${family}, ${answers.size} forms, ${rows.length} sets\n  edit distance: ${shown(byDistance)}`)
  for (const withProtoforms of [true, false]) {
    const trial = trialOf(rows, { withProtoforms })
    const stock = stockOf(trial)
    const results = [...trial.answers].map(([form, answer]) => {
      const finds = setsFor(stock, form.language, stock.formsOf(form.language).indexOf(form), 50, -Infinity)
      const placeIn = (all: readonly Find[]): number =>
        all.findIndex(({ target }) => target.held.set === answer)
      const soundScore = ({ score, target }: Find): number =>
        score - stock.language(form.language).priorOf(target)
      const bySound = placeIn(finds.toSorted((one, other) => soundScore(other) - soundScore(one)))
      return { first: finds[0]!, place: placeIn(finds), bySound }
    })
    const likely = results.filter(({ first }) => isLikely(first))
    console.log(
      `  ${withProtoforms ? 'with' : 'without'} protoforms: ${shown(results.map(({ place }) => place))}`,
    )
    console.log(`    by sound alone: ${shown(results.map(({ bySound }) => bySound))}`)
    console.log(
      `    likely: ${likely.length}, of which right: ${likely.filter(({ place }) => place === 0).length}`,
    )
  }
}

/** Words of another family, with their glosses. Beyond the list's own, two words are spliced. */
function strangers(list: string, count: number, language: number): HeldForm[] {
  const random = new Random(1)
  const rows = random.shuffled([...new Map(listCells(data, list).map((row) => [row[3], row])).values()])
  return Array.from({ length: count }, (_, at) => {
    const [, , gloss, tokens] = rows[at % rows.length]!
    const ending = at < rows.length ? [] : rows[random.int(rows.length)]![3]!.split(' ').slice(-3)
    return formOf(1e6 + at, language, [...tokens!.split(' '), ...ending], gloss)
  })
}

/** How many of 5,000 unrelated forms are offered, under the name of each of the first three daughters. */
function chance(family: string): void {
  const trial = trialOf(tableRows(data, family), { takes: 0 })
  for (const list of ['trees/austroasiatic-58', 'trees/indo-european-42'])
    for (const language of [1, 2, 3]) {
      const stock = stockOf(trial, strangers(list, 5000, language))
      const queued = findsIn(stock, language)
      const likely = stock.looseIn(language).filter((at) => setsFor(stock, language, at, 3, 3).some(isLikely))
      console.log(
        `${family}, ${list} as daughter ${language}: ${likely.length} likely for some set; ` +
          `in the queue ${queued.filter(isLikely).length} likely, of ${queued.length}`,
      )
    }
}

/** Every tenth set with four daughters is cut in two, and one half loses its gloss. No set has a protoform. */
function twins(family: string): void {
  const { news, answers } = trialOf(tableRows(data, family), { takes: 0, withProtoforms: false })
  const half = (set: HeldSet, side: number): HeldSet => ({
    ...set,
    ...(side === 1 && { set: set.set + 1e6, gloss: '' }),
    daughters: set.daughters.filter((_, at) => at % 2 === side),
    forms: set.forms.filter((_, at) => at % 2 === side),
  })
  const cut = new Set(
    news.sets.filter(({ daughters }) => daughters.length >= 4).filter((_, at) => at % 10 === 0),
  )
  const sets = news.sets.flatMap((set) => (cut.has(set) ? [half(set, 0), half(set, 1)] : set))
  const stock = stockOf({ news: { ...news, sets }, answers })
  const found = timed('all pairs', () => (Array.from(pairing(stock)), twinsIn(stock)))
  const right = found.filter(({ target, twin }) => Math.abs(target.held.set - twin!.held.set) === 1e6)
  console.log(
    `${family}: of ${cut.size} cut sets ${right.length} are offered, ${right.filter(isLikely).length} as likely; ` +
      `other pairs: ${found.length - right.length}, ${found.filter(isLikely).length - right.filter(isLikely).length} as likely`,
  )
}

function speed(family: string): void {
  const trial = trialOf(tableRows(data, family), { takes: 0 })
  const stock = timed('aligning the sets', () =>
    stockOf(trial, strangers('trees/austroasiatic-58', 50_000, 1)),
  )
  const [first, ...others] = [...stock.targets.values()].filter((target) => !hasReflex(target, 1))
  timed('the first set against 50,000 forms, with learning the language', () => formsFor(stock, first!, 1, 3))
  timed('ten more sets', () => others.slice(0, 10).map((target) => formsFor(stock, target, 1, 3)))
  timed(`the queue of ${others.length + 1} sets`, () => findsIn(stock, 1))
}

const commands: Record<string, (family: string) => void> = { rank, chance, twins, speed }
if (command === 'tune') tune(data, names)
else for (const family of names) commands[command]!(family)
