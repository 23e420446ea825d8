import type { Site } from './sites.ts'

/** Nasality and length, which vowels tend to gain or lose as a class. */
const marks = ['\u0303', 'ː']
/** A change counts as one of the class if this many different vowels show it. */
const fewestVowels = 3

/** The sites of each sound, the commonest sound first. */
export function bySound(sites: readonly Site[]): Site[][] {
  return [...Map.groupBy(sites, ({ from }) => from).values()].sort(
    (left, right) => right.length - left.length,
  )
}

/** As `bySound`, but what several vowels do alike is the change of one more group, as in V > Ṽ or Vː > V. */
export function withVowelsPooled(sites: readonly Site[]): Site[][] {
  const vowels = sites.filter(({ older }) => older?.kind === 'vowel')
  const pooled = new Set<Site>()
  const pools: Site[][] = []
  for (const mark of marks) {
    for (const isGain of [true, false]) {
      const able = vowels.filter(({ older }) => older!.key.includes(mark) !== isGain)
      const changes = ({ newer }: Site): boolean =>
        newer.length === 1 && newer[0]!.kind === 'vowel' && newer[0]!.key.includes(mark) === isGain
      const bare = (key: string): string => key.replace(mark, '')
      const alone = able.filter((site) => changes(site) && bare(site.older!.key) === bare(site.newer[0]!.key))
      if (new Set(alone.map(({ from }) => from)).size < fewestVowels) continue
      const marked = `V${mark}`.normalize()
      const [from, to] = isGain ? ['V', marked] : [marked, 'V']
      const kept = able.filter(({ newer }) => newer.length === 1)
      pools.push(kept.map((site) => ({ ...site, from, to: changes(site) ? to : from })))
      for (const site of alone) pooled.add(site)
    }
  }
  return [...bySound(sites.map((site) => (pooled.has(site) ? { ...site, to: site.from } : site))), ...pools]
}
