import { sum } from '../../math/numbers.ts'
import { kindOf } from '../../phonology/ipa.ts'
import { soundSimilarity } from '../../phonology/sound-classes.ts'
import { notationOf, type Reflex, reflexAt } from './conditioning.ts'
import type { ProtoSite } from './descent.ts'
import { type Innovation, type Observation, sharersOf, unobserved } from './innovation.ts'
import { covers, type ProtoSound, shown, type SoundChange } from './sound-changes.ts'
import { splitFrequency } from './typology.ts'

const leastSites = 4

function observe(sides: readonly ProtoSite[][], retained: string, language: number): Observation {
  const attested = sides.map((sites) => sites.filter(({ reflexes }) => reflexes[language] !== null))
  if (attested.some(({ length }) => length < leastSites)) return unobserved
  const [inside, outside] = attested.map((sites) => reflexAt(sites, language)) as [Reflex, Reflex]
  const usual = [inside, outside].map(({ shares }) => [...shares.keys()][0]!)
  const sets = [...new Set(attested.flat().map(({ set }) => set))]
  const overlap = sum(
    [...inside.shares].map(([reflex, share]) => Math.min(share, outside.shares.get(reflex) ?? 0)),
  )
  // The loss of a vowel is a change of its own, and hides what the vowel had become.
  if (kindOf(retained) === 'vowel' && usual.includes('')) return { state: 'obscured', reflex: '∅', sets }
  if (soundSimilarity(usual[0]!, usual[1]!) < 0.9 && usual[0] !== usual[1] && overlap <= 0.4)
    return { state: 'shared', reflex: usual.map(shown).join(' ≠ '), sets }
  if (usual[0] !== usual[1]) return unobserved
  // Where the sound has changed everywhere, its two halves may have met again.
  return { state: usual[0] === retained ? 'absent' : 'obscured', reflex: shown(usual[0]!), sets }
}

/** Proto-sounds that split under the same condition, though the languages have made different things of the two halves. */
export function splitsOf(
  sounds: ReadonlyMap<string, ProtoSound>,
  changes: readonly Omit<SoundChange, 'environment'>[],
): Innovation[] {
  return [...sounds.values()].flatMap(({ sound, divisions, retained }) =>
    divisions.flatMap((division): Innovation | [] => {
      const sides = division.map(({ sites }) => sites)
      const observations = sides[0]![0]!.reflexes.map((_, language) => observe(sides, retained, language))
      const isTold = changes.some(
        (change) =>
          change.from === sound &&
          change.sites.length < sum(sounds.get(sound)!.contexts.map(({ sites }) => sites.length)) &&
          covers(change, { observations }),
      )
      if (sound === '' || isTold || sharersOf({ observations }).length < 2) return []
      const label = `*${sound} splits / ${notationOf(division[0].condition)}`
      return {
        kind: 'split',
        label,
        process: 'split',
        frequency: splitFrequency(sound, Object.values(division[0].condition)),
        sounds: [sound],
        observations,
      }
    }),
  )
}
