import type { AlignedRow, AlignedSet } from '../alignment/aligned.ts'
import { type Site, soundAt } from '../correspondences/sites.ts'
import { soundSimilarity } from '../phonology/sound-classes.ts'
import { Expectations } from './expectations.ts'

/** Set by judgement. `node bench/loans.ts fit` compares them with other values. */
export const recipe = {
  /** The chance that a borrower changes a sound for no reason. */
  slip: 0.01,
  /** A sound that makes up less of a language than this is apt to be replaced in its loans. */
  foreign: 0.001,
  /** How far an inherited sound is expected from the donor's alone, which clears what two close sisters share. */
  kinship: 0.5,
  /** The chance that a word is a loan from a given language, before any loan from there is found. */
  prior: 0.003,
  /** What is left of that chance if the donor has no form in the set. */
  unattested: 0.1,
  /** A sound speaks for a loan only if the language's own correspondences give it less chance than this. */
  telling: 0.5,
  /** The likely loans are taken out of the correspondences this often. */
  rounds: 3,
}
export type Recipe = typeof recipe

/** Offers less likely than this are not made. */
const leastOdds = 0.1

export interface LoanColumn {
  found: string
  /** What the language should have by its own correspondences. */
  expected: string
  /** What the donor has, or should have if it lacks the word. */
  lent: string
  /** Whether the found sound is unexpected, and the donor's explains it. */
  tells: boolean
}

export interface Lender {
  language: number
  /** Its form in the set, if it has one. */
  row: AlignedRow | undefined
  columns: LoanColumn[]
}

export interface LoanOffer {
  set: number
  row: AlignedRow
  /** The log odds of a loan against inheritance. They rank the offers, and are not calibrated. */
  score: number
  /** The likeliest first, and then any that fit nearly as well. */
  donors: Lender[]
}

export interface ComparedSet {
  aligned: AlignedSet
  sites: readonly Site[]
}

/** A form in the columns of its set. */
interface Suspect extends ComparedSet {
  row: AlignedRow
  /** The place of its language. */
  at: number
  found: string[]
}

/** `ratio` is how many times likelier the form is as a loan from there than as inherited, and `fit` how likely it is as such a loan. */
interface Explanation {
  donor: number
  ratio: number
  fit: number
}

/** The best donor and those that fit nearly as well. One that lacks the word is named only if none of them has it. */
function fittingAlike(explanations: readonly Explanation[], { sites }: Suspect): Explanation[] {
  const alike = explanations.filter(({ fit }) => fit > explanations[0]!.fit / 2)
  const attested = alike.filter(({ donor }) => sites[0]!.sounds[donor] !== null)
  return attested.length > 0 ? attested : alike
}

/** Sources mark length too unevenly for it to show a loan by itself. */
const differsBeyondLength = ({ found, expected }: LoanColumn): boolean =>
  found.replace(/[ːˑ]/gu, '') !== expected.replace(/[ːˑ]/gu, '')

const argmax = (values: Float64Array): number => values.indexOf(Math.max(...values))

/** Weighs each form's descent against its being lent by each other language, under one state of the correspondences. */
class Weighing {
  readonly #expectations: Expectations
  readonly #recipe: Recipe
  readonly #sounds: Set<string>
  readonly #adaptations = new Map<number, Map<string, Map<string, number>>>()

  constructor(expectations: Expectations, recipe: Recipe) {
    this.#expectations = expectations
    this.#recipe = recipe
    this.#sounds = new Set(expectations.inventories.flat())
  }

  /** The donors that explain an unexpected sound of the form. Those without the word are tried only `withUnattested`. */
  explanationsOf(
    { sites, at, found }: Suspect,
    withUnattested: boolean,
    mayLend: readonly boolean[],
  ): Explanation[] {
    const { kinship, telling, unattested } = this.#recipe
    const own = sites.map((site, column) => this.#ownChance(site, at, found[column]!))
    if (own.every((chance) => chance >= telling)) return []
    const order = [...own.keys()].sort((one, other) => own[one]! - own[other]!)
    const { sounds, proto } = sites[0]!
    const isWellKnown =
      sounds.filter((sound, other) => sound !== null && other !== at).length + Number(proto !== null) > 1
    return sounds.flatMap((sound, donor) => {
      const isAttested = sound !== null
      if (donor === at || !mayLend[donor] || !(isAttested || (withUnattested && isWellKnown))) return []
      let [ratio, fit, tells] = [isAttested ? 1 : unattested, 1, false]
      for (const column of order) {
        const site = sites[column]!
        const given = found[column]!
        if (own[column]! >= telling && !tells) return []
        if (given === '' && !site.sounds[donor] && own[column]! >= telling) continue
        const lent = this.#lentChance(site, at, given, donor)
        if (lent < 0.05 && !isAttested) return []
        const beside = isAttested
          ? this.#expectations.chanceBeside(site, at, given, donor)
          : this.#expectations.shareOf(at, given)
        const share = isAttested ? kinship : 0.1
        const inherited = (1 - share) * own[column]! + share * beside
        tells ||= own[column]! < telling && lent > Math.max(0.1, inherited)
        ratio *= lent / inherited
        fit *= lent
      }
      return tells && ratio > 1 ? { donor, ratio, fit } : []
    })
  }

  columnsOf({ sites, at, found }: Suspect, donor: number): LoanColumn[] {
    const likeliest = (site: Site, language: number): string =>
      this.#expectations.inventories[language]![argmax(this.#expectations.chancesAt(site, language, at))]!
    return sites.map((site, column) => {
      const [given, expected] = [found[column]!, likeliest(site, at)]
      const tells =
        given !== expected &&
        this.#lentChance(site, at, given, donor) > Math.max(0.1, this.#ownChance(site, at, given))
      return { found: given, expected, lent: site.sounds[donor] ?? likeliest(site, donor), tells }
    })
  }

  #ownChance(site: Site, at: number, sound: string): number {
    const chance = this.#expectations.chancesAt(site, at)[this.#expectations.codeOf(at, sound) ?? -1] ?? 0
    return 0.99 * chance + 0.01 * this.#expectations.shareOf(at, sound)
  }

  #lentChance(site: Site, at: number, sound: string, donor: number): number {
    const { slip } = this.#recipe
    const sources = this.#sourcesOf(at, sound)
    const lent = site.sounds[donor]!
    let chance = 0
    if (lent !== null) chance = sources.get(lent) ?? 0
    else if (sources.keys().some((source) => this.#expectations.codeOf(donor, source) !== undefined)) {
      const chances = this.#expectations.chancesAt(site, donor, at)
      for (const [source, kept] of sources)
        chance += kept * (chances[this.#expectations.codeOf(donor, source) ?? -1] ?? 0)
    }
    return (1 - slip) * chance + slip * this.#expectations.shareOf(at, sound)
  }

  /** The chance that each foreign sound is borrowed as this one: it is kept, or is rare here and gives way to its like. */
  #sourcesOf(at: number, sound: string): Map<string, number> {
    if (!this.#adaptations.has(at)) this.#adaptations.set(at, new Map())
    const known = this.#adaptations.get(at)!
    if (!known.has(sound)) {
      const { foreign } = this.#recipe
      const sources = new Map([[sound, 1]])
      for (const source of sound === '' ? [] : this.#sounds) {
        if (source === sound || source === '' || this.#expectations.shareOf(at, source) >= foreign) continue
        const likeness = soundSimilarity(source, sound)
        if (likeness >= 0.5) sources.set(source, 0.7 * likeness ** 3)
      }
      known.set(sound, sources)
    }
    return known.get(sound)!
  }
}

/**
 * The forms that fit another language's correspondences better than their own, the likeliest first. Each form is inherited
 * or lent by one of the other languages; the correspondences, and how much each language lends to each, are estimated in turn,
 * so that a whole layer of loans does not pass for regular. `languages` are in the order of the sites' sounds. The
 * `reconstructed` among them are evidence, but neither borrow nor lend.
 */
export function offerLoans(
  sets: readonly ComparedSet[],
  languages: readonly number[],
  settings = recipe,
  reconstructed: readonly number[] = [],
): LoanOffer[] {
  const sites = sets.flatMap((set) => set.sites)
  const suspects = sets.flatMap(({ aligned, sites }) =>
    aligned.rows.flatMap((row): Suspect | [] => {
      const at = languages.indexOf(row.language)
      const isCompared = (sites[0]?.proto ?? null) !== null || sites.some(({ compared }) => compared)
      return row.regular && at >= 0 && isCompared && !reconstructed.includes(row.language)
        ? { aligned, sites, row, at, found: sites.map(({ column }) => soundAt(row, column)) }
        : []
    }),
  )
  const witnessOf = ({ rows }: AlignedSet, at: number): AlignedRow | undefined =>
    rows.find(({ regular, language }) => regular && language === languages[at])
  const sizes = languages.map((_, at) => suspects.filter((suspect) => suspect.at === at).length)
  const mayLend = languages.map((language) => !reconstructed.includes(language))
  let lent = languages.map(() => languages.map(() => 0))
  let doubted = new Map<string, number>()

  for (let round = 0; ; round++) {
    const isLast = round === settings.rounds
    const trust = (site: Site, at: number): number => 1 - (doubted.get(`${site.set} ${at}`) ?? 0)
    const weighing = new Weighing(new Expectations(sites, languages.length, trust), settings)
    const weighed = suspects.flatMap((suspect) => {
      const explanations = weighing
        .explanationsOf(suspect, isLast, mayLend)
        .map((each) => ({
          ...each,
          odds: each.ratio * (settings.prior + lent[suspect.at]![each.donor]! / (sizes[suspect.at]! + 20)),
        }))
        .sort((one, other) => other.odds - one.odds)
      return explanations.length > 0 ? { suspect, explanations, odds: explanations[0]!.odds } : []
    })
    if (isLast)
      return weighed
        .filter(({ odds }) => odds > leastOdds)
        .sort((one, other) => other.odds - one.odds)
        .map(({ suspect, explanations, odds }) => ({
          set: suspect.aligned.set,
          row: suspect.row,
          score: Math.log(odds),
          donors: fittingAlike(explanations, suspect)
            .slice(0, 4)
            .map(({ donor }) => ({
              language: languages[donor]!,
              row: witnessOf(suspect.aligned, donor),
              columns: weighing.columnsOf(suspect, donor),
            }))
            .filter(({ columns }) => columns.some((column) => column.tells && differsBeyondLength(column))),
        }))
        .filter(({ donors }) => donors.length > 0)
    lent = languages.map(() => languages.map(() => 0))
    doubted = new Map()
    for (const {
      suspect: { aligned, row, at },
      explanations,
      odds,
    } of weighed) {
      const [chance, sum] = [odds / (1 + odds), explanations.reduce((total, each) => total + each.odds, 0)]
      for (const each of explanations) lent[at]![each.donor]! += (chance * each.odds) / sum
      if (row === witnessOf(aligned, at)) doubted.set(`${aligned.set} ${at}`, chance)
    }
  }
}
