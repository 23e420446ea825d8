// The answers to a search. Each is a generator that pauses with the share that is done; the stock keeps what it has worked out.
import { levels } from '../../../core/finds/chance.ts'
import type { Find } from '../../../core/finds/find.ts'
import { hasReflex } from '../../../core/finds/language.ts'
import { findsIn, formsFor, scanning, setsFor } from '../../../core/finds/reflex-finds.ts'
import type { Stock } from '../../../core/finds/stock.ts'
import { pairing, twinsIn, twinsOf } from '../../../core/finds/twins.ts'
import { sum } from '../../../core/math/numbers.ts'
import type { FindList, FindQuery } from '../../../shared/finds/contract.ts'
import { cardOf, viewOf } from './views.ts'

const formsPerLanguage = 3
const twinsPerSet = 3
const setsPerForm = 10

type Search = Generator<number, Partial<Pick<FindList, 'from' | 'fruitless'>> & { finds: Find[] }>

const safestFirst = (one: Find, other: Find): number => one.chance - other.chance || other.score - one.score

/** Learns each of the languages, as the first half of some work. */
function* learning(stock: Stock, languages: readonly number[]): Generator<number> {
  for (const [at, language] of languages.entries()) {
    stock.language(language)
    yield (0.5 * at) / languages.length
  }
}

function* ofProject(stock: Stock, { only }: FindQuery): Search {
  const languages = stock.languages.filter((id) => id === (only ?? id) && stock.looseIn(id).length > 0)
  const isPaired = typeof only !== 'number'
  const parts = languages.length + Number(isPaired)
  for (const [at, language] of languages.entries()) {
    const sets = [...stock.targets.keys()]
    for (const [{ held }] of scanning(stock, language)) yield (at + held.set / sets.at(-1)!) / parts
  }
  if (isPaired) {
    yield* learning(stock, stock.languages).map(() => languages.length / parts)
    for (const share of pairing(stock)) yield (languages.length + share) / parts
  }
  const finds = [
    ...languages.flatMap((language) => findsIn(stock, language)),
    ...(isPaired ? twinsIn(stock) : []),
  ]
  return { finds: finds.sort(safestFirst) }
}

function* ofSet(stock: Stock, set: number): Search {
  const target = stock.targets.get(set)
  if (!target) return { finds: [] }
  const lacking = stock.languages.filter((id) => stock.looseIn(id).length > 0 && !hasReflex(target, id))
  yield* learning(stock, stock.languages)
  const found = lacking.map((language) => formsFor(stock, target, language, formsPerLanguage))
  const groups = [
    ...found.filter(({ length }) => length > 0),
    ...twinsOf(stock, target)
      .slice(0, twinsPerSet)
      .map((find) => [find]),
  ]
  return {
    finds: groups.sort(([one], [other]) => safestFirst(one!, other!)).flat(),
    from: { set: cardOf(target) },
    fruitless: lacking.filter((_, at) => found[at]!.length === 0),
  }
}

function* ofForm(stock: Stock, id: number): Search {
  for (const language of stock.languages) {
    const at = stock.formsOf(language).findIndex((form) => form.id === id)
    if (at < 0) continue
    yield* learning(stock, [language])
    const isPlaced = stock.isPlaced(id)
    const finds = isPlaced ? [] : setsFor(stock, language, at, setsPerForm)
    return { finds, from: { form: stock.formsOf(language)[at]!, isPlaced } }
  }
  return { finds: [] }
}

export function* listing(stock: Stock, query: FindQuery): Generator<number, FindList> {
  const { from, refused, limit } = query
  const search = !from
    ? ofProject(stock, query)
    : 'set' in from
      ? ofSet(stock, from.set)
      : ofForm(stock, from.form)
  const { finds, ...rest } = yield* search
  const wanted = finds.filter(({ isRefused }) => isRefused === refused)
  return {
    ...{ from: null, fruitless: [], ...rest },
    total: wanted.length,
    likely: wanted.filter(({ chance }) => chance <= levels.likely).length,
    finds: wanted.slice(0, limit).map((find) => viewOf(stock, find)),
    searched: sum(stock.languages.map((language) => stock.looseIn(language).length)),
  }
}
