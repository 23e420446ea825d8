// Pitches change too freely to be compared, so each regular correspondence of tones is one category.
import type { Family, Phone } from './family.ts'
import { tone } from './sounds.ts'

export interface ToneCategory {
  /** The tone itself where all languages agree on it, and else a number: 1 for the commonest category. */
  name: string
  size: number
  /** How often it has each reflex. */
  reflexes: Map<Phone, number>
}

const mostCategories = 12
const rounds = 6
/** A category accounts for at least this share of the tones. */
const leastShare = 0.04

/** A mixture of categories, which grows by the commonest correspondence that it fits badly while that pays (BIC). */
export function toneCategories({ grids }: Family): ToneCategory[] {
  const all = grids.flatMap(({ kinds, phones, rows }) =>
    kinds.flatMap((kind, column) => {
      if (kind !== 1 << tone) return []
      return [phones.slice(column * rows, (column + 1) * rows).filter(({ sound }) => sound?.kind === tone)]
    }),
  )
  const compared = all.some(({ length }) => length > 1) ? all.filter(({ length }) => length > 1) : all
  const sites = compared.filter((_, place) => place % Math.ceil(compared.length / 1000) === 0)
  if (sites.length === 0) return []
  const languages = new Set(sites.flat().map(({ language }) => language)).size

  type Counted = Omit<ToneCategory, 'name'> & { totals: number[] }
  function count(members: readonly Phone[][]): Counted {
    const category: Counted = { size: members.length, reflexes: new Map(), totals: [] }
    for (const phone of members.flat()) {
      category.reflexes.set(phone, (category.reflexes.get(phone) ?? 0) + 1)
      category.totals[phone.language] = (category.totals[phone.language] ?? 0) + 1
    }
    return category
  }
  const whole = count(sites)
  const fit = (site: readonly Phone[], { size, reflexes, totals }: Counted): number =>
    site.reduce((chance, phone) => {
      const usual = whole.reflexes.get(phone)! / whole.totals[phone.language]!
      return (chance * ((reflexes.get(phone) ?? 0) + usual)) / ((totals[phone.language] ?? 0) + 1)
    }, size / sites.length)
  const bestOf = (site: readonly Phone[], categories: readonly Counted[]): number => {
    const fits = categories.map((category) => fit(site, category))
    return fits.indexOf(Math.max(...fits))
  }
  const worth = (categories: readonly Counted[]): number =>
    sites.reduce(
      (total, site) => total + Math.log(categories.reduce((sum, one) => sum + fit(site, one), 0)),
      0,
    ) -
    (categories.length * languages * Math.log(sites.length)) / 2

  // A seed is all the sites that share a pair of reflexes.
  const pairs = new Map<string, Phone[][]>()
  for (const site of sites) {
    const key = (at: number): string => `${site[at]!.id} ${site[(at + 1) % site.length]!.id}`
    site.forEach((_, at) => pairs.get(key(at))?.push(site) ?? pairs.set(key(at), [site]))
  }
  const seeds = [...pairs.values()].sort((one, other) => other.length - one.length).slice(0, 40)
  let categories = [whole]
  while (categories.length < mostCategories) {
    const present = new Map(sites.map((site) => [site, fit(site, categories[bestOf(site, categories)]!)]))
    const gains = seeds.map((members) => {
      const seed = count(members)
      return members.reduce(
        (gain, site) => gain + Math.max(0, Math.log(fit(site, seed) / present.get(site)!)),
        0,
      )
    })
    let grown = [...categories, count(seeds[gains.indexOf(Math.max(...gains))]!)]
    for (let round = 0; round < rounds; round++) {
      const groups = [...Map.groupBy(sites, (site) => bestOf(site, grown)).values()]
      grown = groups.filter(({ length }) => length >= leastShare * sites.length).map(count)
    }
    if (worth(grown) <= worth(categories)) break
    categories = grown
  }

  categories.sort((one, other) => other.size - one.size)
  const agreed = categories.map(({ reflexes, totals }) => {
    const usual = [...reflexes].filter(([{ language }, times]) => 2 * times > totals[language]!)
    const texts = new Set(usual.map(([{ sound }]) => sound!.text))
    return texts.size === 1 ? [...texts][0]! : null
  })
  const isAgreed = !agreed.includes(null) && new Set(agreed).size === agreed.length
  return categories.map(({ size, reflexes }, place) => ({
    name: isAgreed
      ? agreed[place]!
      : String(place + 1).replace(/\d/g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)]!),
    size,
    reflexes,
  }))
}
