/**
 * Measures the cognate detector, with LingPy beside it. `fit` prints the coefficients of src/core/cognates/model.ts.
 * Usage: node bench/cognates.ts DATA [words trees partial confidence keys chance protoforms speed scale fit]
 */
import { CognateDetector, createDetector } from '../src/core/cognates/detector.ts'
import type { Model } from '../src/core/cognates/model.ts'
import { feature } from '../src/core/cognates/pair-features.ts'

import type { Parts, Suggestion, Wordlist } from '../src/core/cognates/wordlist.ts'
import { mean, sum } from '../src/core/math/numbers.ts'
import { Random } from '../src/core/math/random.ts'
import { isBoundary } from '../src/core/phonology/segments.ts'
import { calibrationError } from '../src/core/review/confidence.ts'
import {
  fitModel,
  isGroupedRightly,
  isPlacedRightly,
  pairCases,
  truthOf,
  withErrors,
} from './cognates/fit.ts'
import { lingpy } from './cognates/lingpy.ts'
import { conceptsOf, families, type JudgedList, readList, wordlistOf } from './cognates/lists.ts'
import { bCubed, morphemeGroups, movesTo, wordScore } from './cognates/scores.ts'
import { simulated } from './cognates/simulated.ts'
import { oneFromEach, withShuffledConcepts } from './cognates/strangers.ts'

const [folder = '', ...asked] = process.argv.slice(2)

function once<Value>(make: (name: string) => Value): (name: string) => Value {
  const made = new Map<string, Value>()
  return (name) => made.get(name) ?? made.set(name, make(name)).get(name)!
}

const listOf = once((name) => readList(folder, name))
const casesOf = once((name) => pairCases(listOf(name), name === 'polynesian' ? 'morphemes' : 'whole'))
const modelWithout = once((family) => {
  const others = families.filter((name) => name !== family)
  return fitModel(others.map(listOf), others.map(casesOf), casesOf('polynesian'))
})
const relatives: Record<string, string> = {
  'indo-european-42': 'indo-european',
  'east-polynesian': 'austronesian',
  polynesian: 'austronesian',
  burmish: 'chinese',
}
const heldOut = (name: string): Model =>
  modelWithout(relatives[name] ?? (families.includes(name) ? name : ''))

function detect(
  list: JudgedList,
  parts: Parts = 'whole',
  wordlist: Wordlist = wordlistOf(list),
): CognateDetector {
  return new CognateDetector(wordlist, parts, heldOut(list.name))
}

/** Seconds of CPU, on all threads. */
function timed(work: () => unknown): number {
  const before = process.cpuUsage()
  work()
  const { user, system } = process.cpuUsage(before)
  return (user + system) / 1e6
}

function table(names: readonly string[], row: (list: JudgedList) => Record<string, number>): void {
  const rows = names.map((name) => row(listOf(name)))
  const means = Object.keys(rows[0]!).map((key) => [key, mean(rows.map((each) => each[key]!))] as const)
  const shown = [...rows, Object.fromEntries(means)].map((each, at) => [
    names[at] ?? 'mean',
    Object.fromEntries(Object.entries(each).map(([key, value]) => [key, Number(value.toFixed(3))])),
  ])
  console.table(Object.fromEntries(shown))
}

function words(list: JudgedList): Record<string, number> {
  const detector = detect(list)
  const alone = detector.suggestions()
  const concepts = new Random(1).shuffled(conceptsOf(list))
  const after = (judged: Set<string>): number => {
    detector.update(wordlistOf(list, judged))
    return wordScore(list, detector.suggestions(), judged)
  }
  const quarters = [0, 1, 2, 3].map((fold) => new Set(concepts.filter((_, at) => at % 4 === fold)))
  return {
    LexStat: bCubed(lingpy('lexstat', list).sets.flat(), list.sets),
    Urform: wordScore(list, alone),
    'a quarter judged': mean(quarters.map(after)),
    'the first quarter of the queue': after(
      new Set(alone.slice(0, alone.length / 4).map(({ concept }) => concept)),
    ),
    'that rest, unjudged': wordScore(list, alone.slice(alone.length / 4)),
  }
}

function partial(list: JudgedList): Record<string, number> {
  const groupsBy = (model: Model): number[][] => {
    const suggestions = new CognateDetector(wordlistOf(list), 'auto', model).suggestions()
    return morphemeGroups(
      list,
      suggestions.flatMap(({ groups }) => groups),
    )
  }
  const model = heldOut(list.name)
  const [own, peer] = [groupsBy(model), lingpy('partial', list).sets]
  const plain = groupsBy({ ...model, pair: model.pair.map((value, at) => (at < feature.part ? value : 0)) })
  const scores = {
    Partial: bCubed(peer.flat(), list.partial.flat()),
    Urform: bCubed(own.flat(), list.partial.flat()),
    'without what Polynesian taught': bCubed(plain.flat(), list.partial.flat()),
  }
  if (list.name !== 'polynesian') return scores
  // Its whole words were judged apart from its morphemes, for the Austronesian Basic Vocabulary Database.
  const simple = list.forms.flatMap(({ id }) => (list.partial[id]!.length === 1 ? id : []))
  const bySets = (found: number[][]): string =>
    bCubed(
      simple.map((id) => found[id]![0]),
      simple.map((id) => list.sets[id]),
    ).toFixed(3)
  console.log(`Polynesian words of one morpheme, by COGID: Partial ${bySets(peer)}, Urform ${bySets(own)}`)
  roots(list)
  return scores
}

/** With the boundaries taken out, how often a root's span is cut where one had been typed. */
function roots(list: JudgedList): void {
  const forms = list.forms.map((form) => ({
    ...form,
    segments: form.segments.filter((each) => !isBoundary(each)),
  }))
  const cuts = detect({ ...list, forms }, 'auto')
    .suggestions()
    .flatMap(({ groups }) => groups.flatMap(({ members }) => members))
    .flatMap(({ form, spans }) => {
      const { segments } = list.forms[form]!
      const typed = segments
        .flatMap((each, at) => (isBoundary(each) ? at : []))
        .map((at, before) => at - before)
      const inner = spans?.flat().filter((at) => at > 0 && at < forms[form]!.segments.length) ?? []
      return inner.map((at) => ({ form, isTyped: typed.includes(at) }))
    })
  const found = new Set(cuts.filter(({ isTyped }) => isTyped).map(({ form }) => form)).size
  const compounds = list.partial.filter(({ length }) => length > 1).length
  const share = mean(cuts.map(({ isTyped }) => Number(isTyped))).toFixed(3)
  console.log(
    `Without boundaries: ${share} of ${cuts.length} cuts are at one, in ${found} of ${compounds} compounds`,
  )
}

function confidence(list: JudgedList): Record<string, number> {
  const detector = detect(list)
  const setsOf = ({ groups }: Suggestion): number[][] =>
    groups.map(({ members }) => members.map(({ form }) => list.sets[form]!))
  const concepts = detector.suggestions().map((each) => ({ ...each, right: isGroupedRightly(setsOf(each)) }))
  const members = concepts.flatMap((each) => {
    const sets = setsOf(each)
    return each.groups.flatMap(({ members }, at) =>
      members.map(({ form, confidence }) => ({
        confidence,
        right: isPlacedRightly(list.sets[form]!, sets[at]!, sets.flat()),
      })),
    )
  })
  const flawed = withErrors(list, 2)
  const isTrue = truthOf(list, flawed)
  detector.update(wordlistOf(flawed, new Set(conceptsOf(list))))
  const findings = detector.findings().map((each) => ({ ...each, right: isTrue(each) }))
  const planted = list.forms.filter(({ id }) => isTrue({ form: id, set: flawed.sets[id]! })).length
  for (const [name, outcomes] of Object.entries({ members, concepts, findings }))
    (pooled[name] ??= []).push(...outcomes)
  return {
    'ECE of forms': calibrationError(members),
    'ECE of concepts': calibrationError(concepts),
    'concepts right': mean(concepts.map(({ right }) => Number(right))),
    'findings right': mean(findings.map(({ right }) => Number(right))),
    'misfits found': findings.filter(({ kind, right }) => kind === 'misfit' && right).length / planted,
  }
}
const pooled: Record<string, { confidence: number; right: boolean }[]> = {}

/** The linguist corrects the first concept of the queue and accepts it, until none is left. */
function keys(list: JudgedList): Record<string, number> {
  const detector = detect(list)
  const unaided = sum(detector.suggestions().map(({ groups }) => movesTo(list.sets, groups)))
  const judged = new Set<string>()
  let [moves, underCursor] = [0, 0]
  for (let [next] = detector.suggestions(); next!.priority > 0; [next] = detector.suggestions()) {
    const { groups } = next!
    const [leastSure] = groups
      .flatMap(({ members }) => members)
      .sort((one, other) => one.confidence - other.confidence)
    const others = groups.map(({ set, members }) => ({
      set,
      members: members.filter((each) => each !== leastSure),
    }))
    moves += movesTo(list.sets, groups)
    underCursor += movesTo(list.sets, groups) - movesTo(list.sets, others)
    detector.update(wordlistOf(list, judged.add(next!.concept)))
  }
  return {
    concepts: judged.size,
    moves,
    'moves without learning': unaided,
    'keys, two a move': judged.size + 2 * moves,
    'keys, one for the least certain form, which the cursor is on': judged.size + 2 * moves - underCursor,
  }
}

function byChance(list: JudgedList): Record<string, number> {
  const detector = detect(list)
  const sets = detector
    .suggestions()
    .flatMap(({ groups }) =>
      groups.map(({ members }) => members.map(({ form }) => list.forms[form]!.language)),
    )
    .filter((languages) => new Set(languages).size > 1)
  const isChance = detector.summary().likeness === 'chance'
  return { forms: list.forms.length, sets: sets.length, 'said to be chance': Number(isChance) }
}

/** Only every eighth language is judged. The other words are scored, without and with the protoforms. */
function protoforms(list: JudgedList): Record<string, number> {
  const all = wordlistOf(list, new Set(conceptsOf(list)))
  const languages = [...new Set(list.forms.map(({ language }) => language))].filter((_, at) => at % 8 === 0)
  const judgements = all.judgements.filter(({ form }) => languages.includes(list.forms[form]!.language))
  const score = (protoforms: Wordlist['protoforms']): number => {
    const open = detect(list, 'whole', { ...all, judgements, protoforms })
      .suggestions()
      .flatMap(({ words }) => words)
      .flatMap(({ members }, group) =>
        members.flatMap(({ form, isJudged }) => (isJudged ? [] : { form, group })),
      )
    return bCubed(
      open.map(({ group }) => group),
      open.map(({ form }) => list.sets[form]),
    )
  }
  return { without: score([]), with: score(list.protoforms ?? []) }
}

function speed(list: JudgedList): Record<string, number> {
  const seconds = (parts: Parts): number =>
    timed(() => createDetector(wordlistOf(list), { parts }).suggestions())
  const method = families.includes(list.name) ? 'lexstat' : 'partial'
  return { LingPy: lingpy(method, list).seconds, whole: seconds('whole'), auto: seconds('auto') }
}

function scale(): void {
  const firstForms = (list: JudgedList): JudgedList => ({ ...list, forms: list.forms.slice(0, 5000) })
  for (const list of [simulated(25, 200), simulated(60, 84), firstForms(listOf('polynesian'))]) {
    const detector = createDetector(wordlistOf(list))
    const concepts = conceptsOf(list)
    const seconds = [1, concepts.length / 2].map((count) =>
      timed(() => {
        detector.update(wordlistOf(list, new Set(concepts.slice(0, count))))
        detector.suggestions()
      }).toFixed(2),
    )
    console.log(
      `${list.name}, ${list.forms.length} forms: renewed in ${seconds.join(' s, and half judged ')} s`,
    )
  }
  const seconds = timed(() => createDetector(wordlistOf(simulated(200, 200))).suggestions())
  console.log(`200 by 200: ${seconds.toFixed(1)} s, ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`)
}

const sections: Record<string, () => void> = {
  // First, so that the peak of memory is its own.
  scale,
  speed: () => table([...families, 'burmish', 'polynesian'], speed),
  words: () => table(families, words),
  trees: () =>
    table(['austroasiatic-58', 'indo-european-42'], (list) => ({
      Urform: wordScore(list, detect(list).suggestions()),
    })),
  partial: () => ['burmish', 'polynesian'].forEach((name) => console.log(name, partial(listOf(name)))),
  confidence() {
    table(families, confidence)
    for (const [name, all] of Object.entries(pooled))
      console.log(`ECE of all ${name}: ${calibrationError(all).toFixed(3)}`)
  },
  keys: () => console.log(keys(listOf('east-polynesian'))),
  chance() {
    table(families, (list) => byChance(withShuffledConcepts(list)))
    const strangers = families.filter((name) => name !== 'bai').map(listOf)
    console.table(Array.from({ length: 10 }, (_, seed) => byChance(oneFromEach(strangers, seed))))
  },
  protoforms: () => console.log(protoforms(listOf('polynesian'))),
  fit: () =>
    console.log(
      JSON.stringify(modelWithout(''), (_, value: unknown) =>
        typeof value === 'number' ? Number(value.toFixed(2)) : value,
      ),
    ),
}
for (const name of asked.length > 0 ? asked : Object.keys(sections)) {
  console.log(`\n${name}`)
  sections[name]!()
}
