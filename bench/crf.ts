// Measures the system crf on a table's own split.
//   npx node bench/crf.ts TABLE [--on dev|test] [--only fusion,search,peer] [--daughter NAME] [--python PATH]
// fusion: the time for one window, and the fused lists against each single daughter and other ways to fuse them.
// search: the same, with the window chosen on the dev sets.
// peer: one daughter, by default that with the fewest forms, against CRFsuite on the very same features.
// Without --python, it installs python-crfsuite into a virtual environment under .runtime/.
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import type { Vote, Word } from '../src/core/lexicon/cognates.ts'
import { sameWord } from '../src/core/lexicon/evidence.ts'
import type { Options } from '../src/core/training/settings.ts'
import { Features, gramsAt, type Sequence } from '../src/main/models/crf/features.ts'
import { Fit } from '../src/main/models/crf/fit.ts'
import { fuse, worthAmong } from '../src/main/models/crf/fusion.ts'
import { exampleOf } from '../src/main/models/crf/labels.ts'
import { objectiveOf } from '../src/main/models/crf/likelihood.ts'
import { predictionsOf } from '../src/main/models/crf/model.ts'
import { planOf } from '../src/main/models/crf/plan.ts'
import { pairsOf, trainFamily } from '../src/main/models/crf/train.ts'
import { examplesOf } from '../src/main/operations/training/corpus.ts'
import { pythonWith } from './support/python.ts'
import { readSets } from './support/tables.ts'

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    on: { type: 'string', default: 'dev' },
    only: { type: 'string', default: 'fusion,search,peer' },
    daughter: { type: 'string' },
    python: { type: 'string' },
  },
})
const [table] = positionals
if (!table || !['dev', 'test'].includes(values.on))
  throw new Error('Give a table, and --on dev or --on test.')

const names = readFileSync(table, 'utf8').split('\n', 1)[0]!.split('\t').slice(4)
const sets = readSets(table)
const partOf = (name: string): ReturnType<typeof examplesOf> =>
  examplesOf(sets.filter(({ part }) => part === name))
const data = { train: partOf('train'), dev: partOf('dev'), names: new Map(names.entries()) }
const asked = partOf(values.on)
const plan = planOf('standard', {})

const percent = (hits: readonly boolean[]): number =>
  +((100 * hits.filter(Boolean).length) / hits.length).toFixed(1)

function measureFusion(title: string, options: Options): void {
  const [started, used] = [performance.now(), process.cpuUsage()]
  const monitor = { progress: () => {}, curve: () => {}, note: console.log }
  const family = trainFamily(data, { effort: 'standard', options }, monitor)
  const { user, system } = process.cpuUsage(used)
  const [seconds, cpu] = [(performance.now() - started) / 1e3, (user + system) / 1e6]
  console.log(`${title}: trained in ${seconds.toFixed(0)} s, with ${cpu.toFixed(0)} s of CPU time.`)

  const predictions = asked.map((set) => predictionsOf(family, set))
  const found = (lists: readonly { segments: Word }[][], top = 1): boolean[] =>
    lists.map((list, set) =>
      list.slice(0, top).some(({ segments }) => sameWord(segments, asked[set]!.protoform!)),
    )
  const fused = found(predictions.map((each) => fuse(each, worthAmong(family.listLength))))
  const singles = [...family.daughters.keys()].map((language) => {
    const alone = found(predictions.map((each) => each.get(language)?.list ?? []))
    const attested = (_: boolean, set: number): boolean => predictions[set]!.has(language)
    const row = {
      sets: alone.filter(attested).length,
      'alone, on its sets': percent(alone.filter(attested)),
      'fused, on its sets': percent(fused.filter(attested)),
      'alone, on all sets': percent(alone),
    }
    return [names[language], row]
  })
  console.table(Object.fromEntries(singles))

  const points = (rank: number): number => family.listLength + 1 - rank
  const rules: Record<string, (vote: Vote) => number> = {
    '√P × Borda, as in Urform': worthAmong(family.listLength),
    'P / rank': ({ probability, rank }) => probability / rank,
    'P alone': ({ probability }) => probability,
    '1 / rank': ({ rank }) => 1 / rank,
    Borda: ({ rank }) => points(rank),
    'P × Borda': ({ probability, rank }) => probability * points(rank),
    'P × rank': ({ probability, rank }) => probability * rank,
  }
  const rows = Object.entries(rules).map(([name, worth]) => {
    const lists = predictions.map((each) => fuse(each, worth))
    return [name, Object.fromEntries([1, 5, 10].map((top) => [`Cov${top}`, percent(found(lists, top))]))]
  })
  console.table(Object.fromEntries(rows))
}

/** CRFsuite gives the best labelling alone, so that is what is compared. It lets any token take any label. */
function measurePeer(python: string): void {
  const pairs = pairsOf(data.train)
  const [fewest] = [...pairs].reduce((one, other) => (other[1].length < one[1].length ? other : one))
  const language = values.daughter === undefined ? fewest : names.indexOf(values.daughter)
  const examples = pairs.get(language)?.map(({ reflex, protoform }) => exampleOf(reflex, protoform))
  const cases = pairsOf(asked).get(language)
  if (!examples || !cases) throw new Error(`The daughters are ${names.join(', ')}.`)

  const features = new Features(examples, plan.usualWindow)
  const gramsOf = (sequence: Sequence): string[][] =>
    Array.from(sequence.tokens, (_, place) => Array.from(gramsAt(sequence, place), String))
  const input = JSON.stringify({
    train: features.sequences.map((sequence) => [gramsOf(sequence), sequence.labels.map(String)]),
    asked: cases.map(({ reflex }) => gramsOf(features.encode(reflex))),
    l2: plan.l2,
    iterations: plan.iterations,
  })
  const script = join(import.meta.dirname, 'crf-peer.py')
  const output = execFileSync(python, [script], { input, encoding: 'utf8', maxBuffer: 1e9 })
  const peer = JSON.parse(output) as { loss: number; size: number; labels: string[][] }
  const theirs = peer.labels.map((labels) => labels.flatMap((label) => features.labels[Number(label)]!))

  const rowOf = (weights: number, loss: number, forms: readonly Word[]): Record<string, number> => ({
    weights,
    loss: +loss.toFixed(1),
    accuracy: percent(forms.map((form, at) => sameWord(form, cases[at]!.protoform))),
    'same form as CRFsuite': percent(forms.map((form, at) => sameWord(form, theirs[at]!))),
  })
  const own = (each: Features): Record<string, number> => {
    const daughter = new Fit(each, plan.l2).advance(plan.iterations)
    const loss = objectiveOf(each, plan.l2)(daughter.weights, new Float64Array(each.size))
    return rowOf(
      each.size,
      loss,
      cases.map(({ reflex }) => daughter.lattice(reflex).bestPaths(1)[0]!.segments),
    )
  }
  console.log(`${names[language]}, window ${plan.usualWindow}, ${cases.length} ${values.on} forms:`)
  console.table({
    CRFsuite: rowOf(peer.size, peer.loss, theirs),
    Urform: own(features),
    'Urform, any label on any token': own(new Features(examples, plan.usualWindow, true)),
  })
}

const parts = values.only.split(',')
if (parts.includes('fusion')) measureFusion(`Window ${plan.usualWindow}`, { window: plan.usualWindow })
if (parts.includes('search')) measureFusion('With the search among windows', {})
if (parts.includes('peer')) measurePeer(values.python ?? pythonWith('crfsuite', ['python-crfsuite==0.9.12']))
