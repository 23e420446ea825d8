// Forms in no set, matched with the sets.
import { cached } from '../cache.ts'
import { atLeastOne, levels } from './chance.ts'
import { bestFirst, type Find } from './find.ts'
import type { HeldForm } from './holdings.ts'
import { hasReflex, type Language, mostPrior, type Target } from './language.ts'
import { mostNearness, wordsOf, wordsOfSet } from './meanings.ts'
import type { Stock } from './stock.ts'
import { hasSound } from './vocabulary.ts'

/** What the sounds of a match must score for it to be worth a look. One common sound gives less. */
const faintest = 2

/** A form by its place in its language, and what its sounds score. */
interface Hit {
  at: number
  score: number
}

/** A set is tried against all the forms, and a form against all the sets. The larger number is the one to fear. */
function trialsIn(stock: Stock, language: number): Find['trials'] {
  const [forms, sets] = [stock.looseIn(language).length, stock.targets.size]
  return forms >= sets ? { count: forms, of: 'forms' } : { count: sets, of: 'sets' }
}

function findOf(stock: Stock, language: Language, target: Target, { at, score }: Hit): Find {
  const { forms, glosses } = language.dictionary
  const { factor, link } = stock.meanings.nearness(target.held, glosses.words[at]!, glosses)
  const trials = trialsIn(stock, language.id)
  const expected = trials.count * language.coincidences.share(score)
  return {
    ...{ target, form: forms[at]!, twin: null, trials, link },
    score: score + Math.log(factor) + language.priorOf(target),
    bySound: atLeastOne(expected),
    chance: atLeastOne(expected / factor),
    isRefused: stock.isRefused(forms[at]!.id, target),
  }
}

/** The best `count` that are not refused, and the refused ones above them. */
function best<Item extends Hit>(hits: Item[], count: number, find: (hit: Item) => Find): Find[] {
  const finds: Find[] = []
  let floor = -Infinity
  for (const hit of hits.sort((one, other) => other.score - one.score)) {
    if (hit.score + Math.log(mostNearness) + mostPrior < floor) break
    const found = find(hit)
    if (found.score <= floor) continue
    finds.push(found)
    floor = finds.sort(bestFirst).filter(({ isRefused }) => !isRefused)[count - 1]?.score ?? floor
  }
  let left = count
  return finds.filter(({ isRefused }) => left > 0 && (isRefused || left-- > 0))
}

/** The likeliest sets for the form at a place in its language. Its sounds must score above `floor`. */
export function setsFor(stock: Stock, id: number, at: number, count: number, floor = faintest): Find[] {
  if (stock.targets.size === 0) return []
  const language = stock.language(id)
  const word = language.dictionary.words[at]!
  const hits: (Hit & { target: Target })[] = []
  for (const target of stock.targets.values()) {
    const score = language.templateOf(target).scoreAbove(word, floor)
    if (score > floor) hits.push({ at, score, target })
  }
  return best(hits, count, (hit) => findOf(stock, language, hit.target, hit))
}

/** The likeliest forms of a language for a set. */
export function formsFor(stock: Stock, target: Target, id: number, count: number): Find[] {
  const language = stock.language(id)
  const template = language.templateOf(target)
  const hits: Hit[] = []
  for (const at of stock.looseIn(id)) {
    const score = template.scoreAbove(language.dictionary.words[at]!, faintest)
    if (score > faintest) hits.push({ at, score })
  }
  return best(hits, count, (hit) => findOf(stock, language, target, hit))
}

/** By set, the forms that may be good enough for the queue. Those in sets are among them, since they may leave. */
const scansOf = cached<Language, [], WeakMap<Target, Hit[]>>(() => new WeakMap())

function scan(stock: Stock, language: Language, target: Target): Hit[] {
  const { words, glosses } = language.dictionary
  const template = language.templateOf(target)
  // With room for the number of trials to fall as finds are accepted.
  const share = (1.5 * levels.possible) / trialsIn(stock, language.id).count
  const floorFor = (factor: number): number =>
    Math.max(faintest, language.coincidences.scoreFor(share * factor))
  const floors = new Float32Array(words.length).fill(floorFor(1))
  const near = floorFor(mostNearness)
  for (const word of stock.meanings.fieldOf(target.held).keys())
    for (const at of glosses.having(word)) floors[at] = near
  const hits: Hit[] = []
  for (let at = 0; at < words.length; at++) {
    const score = template.scoreAbove(words[at]!, floors[at]!)
    if (score > floors[at]!) hits.push({ at, score })
  }
  return hits
}

/** Searches a language for each set that lacks it, which may be long, and pauses after each. */
export function* scanning(stock: Stock, id: number): Generator<[Target, Hit[]]> {
  if (stock.looseIn(id).length === 0) return
  const language = stock.language(id)
  const scans = scansOf(language)
  for (const target of stock.targets.values()) {
    if (hasReflex(target, language.id)) continue
    if (!scans.has(target)) scans.set(target, scan(stock, language, target))
    yield [target, scans.get(target)!]
  }
}

/** Tells whether a form only repeats one that is in a set, as a dictionary repeats a wordlist: it has its sounds and a word of its meaning. */
function repeatsIn(stock: Stock, language: number): (form: HeldForm) => boolean {
  const soundsOf = ({ segments }: HeldForm): string => segments.filter((each) => hasSound([each])).join('')
  const placed = new Map(
    stock.formsOf(language).flatMap((form) => (stock.isPlaced(form.id) ? [[form.id, form]] : [])),
  )
  const homophones = Map.groupBy(
    stock.targets
      .values()
      .flatMap(({ held }) => held.forms.flatMap(({ id }) => (placed.has(id) ? { id, held } : []))),
    ({ id }) => soundsOf(placed.get(id)!),
  )
  return (form) => {
    const meanings = homophones.get(soundsOf(form))?.flatMap(({ held }) => wordsOfSet(held))
    return (
      meanings !== undefined &&
      stock.language(language).dictionary.glosses.overlap(wordsOf(form.gloss), meanings)
    )
  }
}

/**
 * The finds in a language that are at least possible, for the sets that lack it. A form is offered for its best set alone, and
 * a set its best form, until that is decided.
 */
export function findsIn(stock: Stock, id: number): Find[] {
  const loose = new Set(stock.looseIn(id))
  const finds = [...scanning(stock, id)].flatMap(([target, hits]) =>
    hits.filter(({ at }) => loose.has(at)).map((hit) => findOf(stock, stock.language(id), target, hit)),
  )
  const isRepeat = repeatsIn(stock, id)
  const taken = new Set<HeldForm | Target>()
  return finds.sort(bestFirst).filter(({ form, target, chance, isRefused }) => {
    if (chance > levels.possible) return false
    if (isRefused) return true
    if (taken.has(form) || taken.has(target) || isRepeat(form)) return false
    taken.add(form).add(target)
    return true
  })
}
