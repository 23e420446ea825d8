import type { FeatureTable, FeatureVector } from '../phonology/features.ts'
import { withDiacritics } from './marks.ts'

/** The values that features must have or are to get, by the names of the feature table. */
export type Bundle = readonly (readonly [feature: string, value: number])[]

/** A sound as the part of it that the feature table has, and what is written before and after that. */
export interface Articulation {
  onset: string
  core: string
  rest: string
  /** Of the whole sound. */
  vector: FeatureVector
}

/** Letters of other traditions, each with the table's way to write its sound. */
const variants = new Map(
  'ȵ=ɲ ȶ=c ȡ=ɟ ȴ=ʎ ñ=ɲ š=ʃ ž=ʒ č=tʃ ǰ=dʒ ƛ=tɬ tʂ=ʈʂ dʐ=ɖʐ þ=θ δ=ð φ=ɸ γ=ɣ ε=ɛ ǝ=ə ɩ=ɪ ɷ=ʊ ɚ=ə˞ ɝ=ɜ˞ ʱ=ʰ'
    .normalize('NFD')
    .split(' ')
    .map((pair) => pair.split('=') as [string, string]),
)
const variant = new RegExp([...variants.keys()].join('|'), 'gu')

/** What a diacritic says where the table lacks the sound with it. */
const diacritics = new Map<string, Bundle[number]>([
  ['\u0325', ['voi', -1]],
  ['\u032C', ['voi', 1]],
  ['\u0329', ['syl', 1]],
  ['\u032F', ['syl', -1]],
  ['\u0303', ['nas', 1]],
  ['\u0324', ['sg', 1]],
  ['\u0330', ['cg', 1]],
  ['ʰ', ['sg', 1]],
  ['ʼ', ['cg', 1]],
  ['ˀ', ['cg', 1]],
  ['ʷ', ['round', 1]],
  ['ː', ['long', 1]],
])

/** Prenasalisation, in small or full letters, and preaspiration. */
const onsets = /^\p{Lm}*(?:[mnɳɲŋɴ](?=[pbtdʈɖcɟkɡqɢ]))?/u
/** The diacritics of the first letter. Those of a diphthong's second part do not count. */
const ownDiacritics = /^[\p{M}\p{Lm}]*/u
/** Affricates that the table lacks. */
const otherAffricates = /^(?:t\p{M}*θ|d\p{M}*ð|cc\u0327)/u

/** A sound's key in the letters of the feature table. */
export function inTableLetters(key: string): string {
  return key.replace(variant, (found) => variants.get(found)!)
}

/** Reads a key without accents. Null if the table lacks its first letter. */
export function articulationOf(key: string, { names, vectors }: FeatureTable): Articulation | null {
  const sound = inTableLetters(key)
  const [onset] = onsets.exec(sound)!
  const tied = sound.slice(onset.length).replace(/^(\p{L}\p{M}*)(?=[^\P{L}\p{Lm}])/u, '$1\u0361')
  let end = tied.length
  while (end > 0 && !vectors.has(tied.slice(0, end))) end--
  if (end === 0) return null
  const [core, rest] = [tied.slice(0, end), tied.slice(end).replace('\u0361', '')]
  const vector = [...vectors.get(core)!]
  for (const sign of onset + ownDiacritics.exec(rest)![0]) {
    const said = diacritics.get(sign)
    if (said) vector[names.indexOf(said[0])] = said[1]
  }
  if (otherAffricates.test(core + rest)) vector[names.indexOf('delrel')] = 1
  return { onset, core, rest, vector }
}

/** The table's sounds that have these features. */
export function soundsWith(bundle: Bundle, { names, vectors }: FeatureTable): [string, FeatureVector][] {
  const wanted = bundle.map(([name, value]) => [names.indexOf(name), value] as const)
  return [...vectors].filter(([, vector]) => wanted.every(([index, value]) => vector[index] === value))
}

/** The sound most like `own` that has these features. It keeps whatever diacritics say nothing of them. */
export function nearestSound(
  own: Articulation,
  bundle: Bundle,
  table: FeatureTable,
  isKnown: (sound: string) => boolean,
): string | null {
  const kept = (signs: string): string =>
    [...signs].filter((sign) => !bundle.some(([name]) => name === diacritics.get(sign)?.[0])).join('')
  const [onset, rest] = [kept(own.onset), own.rest.replace(ownDiacritics, kept)]
  const isDoubled = rest.startsWith(own.core)
  const ownSigns = kept(own.core).match(/[\p{M}\p{Lm}]/gu) ?? []
  const start = table.vectors.get(own.core)!
  let best = { sound: null as string | null, cost: Infinity }
  for (const [core, vector] of soundsWith(bundle, table)) {
    // Each feature that differs outweighs being foreign to the project, and that outweighs a change of diacritics.
    let cost = core.length
    for (let index = 0; index < vector.length; index++) if (vector[index] !== start[index]) cost += 100
    if (cost >= best.cost) continue
    const sound = onset + withDiacritics(core, isDoubled ? rest.replace(own.core, core) : rest)
    if (!isKnown(sound)) cost += 50
    cost += 5 * ownSigns.filter((sign) => !core.includes(sign)).length
    if (cost < best.cost) best = { sound, cost }
  }
  return best.sound
}
