import { kindOf } from '../../phonology/ipa.ts'
import { soundSimilarity } from '../../phonology/sound-classes.ts'
import type { Reflex } from './conditioning.ts'
import type { ProtoSite } from './descent.ts'
import { type Innovation, type Observation, sharersOf, unobserved } from './innovation.ts'
import { type ProtoSound, shown } from './sound-changes.ts'

/** A site, with what each language usually has in its context. */
interface Expectation {
  site: ProtoSite
  usual: Reflex[]
  retained: string
  /** Each language's regular reflexes of the sound, in any context. */
  regular: string[][]
}

/** A reflex is no irregularity in a language that has it in more than this share of the like sites. */
const mostShare = 0.15

const areAlike = (left: string, right: string): boolean => soundSimilarity(left, right) >= 0.75
const isConsonant = ({ site }: Expectation): boolean => kindOf(site.sound) === 'consonant'

function observe(here: Expectation, word: readonly Expectation[], to: string, language: number): Observation {
  const [reflex, { sound: regular, shares }] = [here.site.reflexes[language] ?? null, here.usual[language]!]
  if (reflex === null || regular === null) return unobserved
  const seen = { reflex: shown(reflex), sets: [here.site.set] }
  // A consonant's regular change may reach further than was found. A vowel has too many reflexes to be judged so.
  const mayBeRegular = (isConsonant(here) ? here.regular[language]! : [regular]).some((sound) =>
    areAlike(sound, to),
  )
  if (reflex === '' || mayBeRegular || (shares.get(to) ?? 0) > mostShare)
    return { state: 'obscured', ...seen }
  if (reflex === regular) return { state: 'absent', ...seen }
  // Unless the rest of the word is as expected, the sound may be that of an affix, or of another syllable.
  const isSound = word.every(
    (other) =>
      other === here ||
      !isConsonant(other) ||
      (other.usual[language]!.shares.get(other.site.reflexes[language]!) ?? 0) > mostShare,
  )
  const isSure = isSound && !(isConsonant(here) && here.site.extended.has(language))
  return { state: isSure && areAlike(reflex, to) ? 'shared' : 'obscured', ...seen }
}

/**
 * Irregular reflexes that several languages have in the same word (Marck 2000). Losses do not count, since shortened
 * words give too many. `names` has each set's protoform and gloss.
 */
export function sporadicChangesOf(
  sounds: ReadonlyMap<string, ProtoSound>,
  names: ReadonlyMap<number, string>,
): Innovation[] {
  const expectations = [...sounds.values()]
    .filter(({ sound }) => ['consonant', 'vowel'].includes(kindOf(sound)))
    .flatMap(({ contexts, retained }) => {
      const regular = contexts[0]!.reflexes.map((_, language) =>
        contexts.flatMap(({ reflexes }) => reflexes[language]!.sound || []),
      )
      return contexts.flatMap(({ sites, reflexes }) =>
        sites.map((site) => ({ site, usual: reflexes, retained, regular })),
      )
    })
  return [...Map.groupBy(expectations, ({ site }) => site.set)].flatMap(([set, word]) => {
    const found = word.flatMap((here) =>
      [...new Set(here.site.reflexes)].flatMap((to): Innovation | [] => {
        const from = here.site.sound
        if (!to || areAlike(to, here.retained) || kindOf(to) !== kindOf(from)) return []
        // What is nothing like the sound is no change of it.
        if (soundSimilarity(to, here.retained) < 0.35) return []
        const observations = here.usual.map((_, language) => observe(here, word, to, language))
        if (sharersOf({ observations }).length < 2 || !observations.some(({ state }) => state === 'absent'))
          return []
        const frequency = isConsonant(here) ? 'common' : 'slight'
        return {
          kind: 'sporadic',
          label: `*${from} > ${to} in ${names.get(set)}`,
          process: 'irregular change',
          frequency,
          sounds: [],
          observations,
        }
      }),
    )
    // The oddities of one word are hardly independent.
    return found.sort((left, right) => sharersOf(right).length - sharersOf(left).length).slice(0, 1)
  })
}
