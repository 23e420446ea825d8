// What a few words have beyond the root, and a draft therefore leaves out: an unmarked affix, a copy, half of a compound.
import { cached } from '../cache.ts'
import { kindOf } from '../phonology/ipa.ts'
import { recurrent } from './clustering.ts'
import type { Pattern, Placement } from './postulates.ts'
import { reduplicatedSites } from './reduplication.ts'
import { type Site, sparseRuns } from './sites.ts'

const hasSyllable = (run: readonly Site[]): boolean =>
  run[0]!.sounds.some((_, language) => {
    const kinds = run.flatMap(({ sounds }) => (sounds[language] ? kindOf(sounds[language]) : []))
    return kinds.includes('vowel') && kinds.some((kind) => kind === 'consonant' || kind === 'glide')
  })

/** The stretches of a set in which some language has a syllable, and a third of them or more have nothing. */
const sparseSyllables = cached((sites: readonly Site[]) => sparseRuns(sites, 1 / 3).filter(hasSyllable))
const copiesIn = cached(reduplicatedSites)

/** Whether other sets show that the languages without this sound lose it where the rest keep it. */
function isRegularLoss(site: Site, { sites }: Pattern): boolean {
  const agrees = ({ set, sounds }: Site): boolean => {
    const shared = site.sounds.filter((sound, language) => sound !== null && sound === sounds[language])
    return set !== site.set && shared.includes('') && shared.some(Boolean)
  }
  return sites.values().filter(agrees).take(recurrent).toArray().length === recurrent
}

/**
 * The sites of a set that are no part of its draft. Syllables that many languages lack stand or fall together: once
 * the patterns make no sound of a vowel in them, nothing is left, unless it is an echo vowel after a consonant that the
 * others regularly lose.
 */
export function appendagesOf(sites: readonly Site[], placements: ReadonlyMap<Site, Placement>): Set<Site> {
  const isInserted = (site: Site): boolean =>
    placements.get(site)?.pattern.proto === '' &&
    site.sounds.some((sound) => sound && kindOf(sound) === 'vowel')
  const endsInEcho = (run: readonly Site[]): boolean =>
    run.length === 2 &&
    run[1] === sites.findLast(({ compared }) => compared) &&
    isRegularLoss(run[0]!, placements.get(run[0]!)!.pattern)
  const fallen = sparseSyllables(sites)
    .filter((run) => run.some(isInserted) && !endsInEcho(run))
    .flat()
  return new Set([...copiesIn(sites), ...fallen])
}
