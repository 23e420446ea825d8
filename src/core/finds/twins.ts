// Sets that may be one: each has the reflexes that the other leads one to expect.
import { ancestor, type MemberWord } from '../alignment/sets.ts'
import { cached } from '../cache.ts'
import { mean } from '../math/numbers.ts'
import { isBoundary } from '../phonology/segments.ts'
import { atLeastOne, levels } from './chance.ts'
import { bestFirst, type Find } from './find.ts'
import type { HeldForm } from './holdings.ts'
import type { Target } from './language.ts'
import { wordsOfSet } from './meanings.ts'
import type { Stock } from './stock.ts'
import { type Coded, hasSound } from './vocabulary.ts'

/** So many members of a set are tried against every other set. Only a pair that passes has all its members compared. */
const probes = 2
/** What the sounds of one of them must score. */
const floor = 4

/** A set's regular members, each as its cognate part. Those in the languages with most forms come first. */
const reflexesOf = cached(({ held }: Target, stock: Stock): HeldForm[] =>
  held.daughters
    .filter(({ regular, segments }) => regular && hasSound(segments))
    .map(({ member, segments }) => ({
      ...held.forms.find((form) => form.member === member)!,
      segments,
      loan: false,
    }))
    .sort((one, other) => stock.formsOf(other.language).length - stock.formsOf(one.language).length),
)

const probesOf = cached(
  (target: Target, stock: Stock): { language: number; word: Coded }[] =>
    reflexesOf(target, stock)
      .slice(0, probes)
      .map(({ language, segments }) => ({
        language,
        word: stock.language(language).dictionary.vocabulary.read(segments),
      })),
  (_, stock) => [stock.formsRevision],
)

function mayPair(stock: Stock, one: Target, other: Target): boolean {
  const fits = (of: Target, to: Target): boolean =>
    probesOf(of, stock).some(
      ({ language, word }) => stock.language(language).templateOf(to).scoreAbove(word, floor) > floor,
    )
  return fits(one, other) || fits(other, one)
}

/** For each set that has been tried, those before it that it may pair with. */
const probedIn = cached<Stock, [], Map<Target, Target[]>>(() => new Map())
const isCurrent = (stock: Stock, target: Target): boolean => stock.targets.get(target.held.set) === target

/** Tries each set against those before it, which may be long, and pauses after each with the share that is done. */
export function* pairing(stock: Stock): Generator<number> {
  const probed = probedIn(stock)
  for (const target of probed.keys()) if (!isCurrent(stock, target)) probed.delete(target)
  for (const target of stock.targets.values()) {
    if (probed.has(target)) continue
    probed.set(
      target,
      [...probed.keys()].filter((other) => mayPair(stock, target, other)),
    )
    yield (probed.size / stock.targets.size) ** 2
  }
}

/** How well the members of one set fit another, on average, and the member in the middle. */
interface Fit {
  score: number
  logShare: number
  typical: HeldForm
}

const fitsOf = cached<Target, [], WeakMap<Target, Fit | null>>(() => new WeakMap())

function fitOf(stock: Stock, of: Target, to: Target): Fit | null {
  const known = fitsOf(of).get(to)
  if (known !== undefined) return known
  const matches = reflexesOf(of, stock)
    .map((form) => {
      const language = stock.language(form.language)
      const score = language.templateOf(to).score(language.dictionary.vocabulary.read(form.segments))
      return { form, score, logShare: Math.log(language.coincidences.share(score)) }
    })
    .sort((one, other) => one.score - other.score)
  const typical = matches[matches.length >> 1]?.form
  const [score, logShare] = [
    mean(matches.map((each) => each.score)),
    mean(matches.map((each) => each.logShare)),
  ]
  const fit = typical ? { score, logShare, typical } : null
  fitsOf(of).set(to, fit)
  return fit
}

/** Whether two witnesses or more, and most of those that have both, keep the sets apart: neither word holds the other. */
function areContrasted(one: Target, other: Target): boolean {
  const [own, others] = [one, other].map(({ held: { daughters, protoform } }) =>
    Map.groupBy(
      protoform ? [{ ...protoform, language: ancestor }, ...daughters] : daughters,
      ({ language }) => language,
    ),
  )
  const textOf = ({ segments }: MemberWord): string =>
    ` ${segments.filter((each) => !isBoundary(each)).join(' ')} `
  const agreements = [...own!].flatMap(([language, words]) => {
    const rivals = others!.get(language)?.map(textOf)
    return (
      rivals?.some((rival) =>
        words.map(textOf).some((word) => word.includes(rival) || rival.includes(word)),
      ) ?? []
    )
  })
  const contrasts = agreements.filter((agrees) => !agrees).length
  return contrasts >= 2 && contrasts > agreements.length / 2
}

/** The larger set is the `target`. Members are far from independent, so a pair counts as its average member does. */
function twinFind(stock: Stock, one: Target, other: Target): Find[] {
  const larger = one.held.daughters.length - other.held.daughters.length || other.held.set - one.held.set
  const [target, twin] = larger > 0 ? [one, other] : [other, one]
  // The parts of a compound are in several sets on purpose.
  if (twin.held.forms.some(({ id }) => target.held.forms.some((form) => form.id === id))) return []
  if (areContrasted(target, twin)) return []
  const [forth, back] = [fitOf(stock, twin, target), fitOf(stock, target, twin)]
  if (!forth) return back ? [weighed(stock, twin, target, [back])] : []
  return [weighed(stock, target, twin, back ? [forth, back] : [forth])]
}

function weighed(stock: Stock, target: Target, twin: Target, fits: readonly Fit[]): Find {
  const { meanings, targets } = stock
  const { factor, link } = meanings.nearness(target.held, wordsOfSet(twin.held), meanings.glosses)
  const expected = targets.size * Math.exp(mean(fits.map(({ logShare }) => logShare)))
  return {
    ...{ target, twin, link, form: fits[0]!.typical },
    score: mean(fits.map(({ score }) => score)) + Math.log(factor),
    bySound: atLeastOne(expected),
    chance: atLeastOne(expected / factor),
    trials: { count: targets.size, of: 'sets' },
    isRefused: twin.held.forms.some(({ id }) => stock.isRefused(id, target)),
  }
}

const isPossible = ({ chance }: Find): boolean => chance <= levels.possible

/** The pairs that are at least possible. `pairing` must have come to its end. */
export function twinsIn(stock: Stock): Find[] {
  return [...probedIn(stock)]
    .flatMap(([target, partners]) =>
      partners.flatMap((other) => (isCurrent(stock, other) ? twinFind(stock, target, other) : [])),
    )
    .filter(isPossible)
}

/** The sets that one may be the same as, the best first. Weak ones are among them. */
export function twinsOf(stock: Stock, target: Target): Find[] {
  return [...stock.targets.values()]
    .filter((other) => other !== target && mayPair(stock, target, other))
    .flatMap((other) => twinFind(stock, target, other))
    .filter((find) => isPossible(find) || find.score > floor)
    .sort(bestFirst)
}
