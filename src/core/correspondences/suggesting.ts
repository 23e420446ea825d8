import { baseOf, kindOf } from '../phonology/ipa.ts'
import type { Pattern } from './postulates.ts'
import type { Sounds } from './sites.ts'
import { tally } from './tally.ts'

export interface Suggestion {
  proto: string
  /** How many accepted protoforms have it there; 0 if it was judged from the reflexes. */
  protoforms: number
}

/** What each consonant commonly turns into: lenition, palatalisation and debuccalisation (after Kümmel 2007). */
const usualChanges: Record<string, string> = {
  p: 'bɸfβvhʔ',
  b: 'βvwm',
  t: 'dθðsɾrʔʦʧ',
  d: 'ðzɾrlnʣʤ',
  k: 'gɡxɣhʔcʧʦsʃ',
  g: 'ɣɦjʤʒŋ',
  ɡ: 'ɣɦjʤʒŋ',
  q: 'kχʁɢʔ',
  ʦ: 'sθzh',
  ʧ: 'ʃsʦʤ',
  ʣ: 'z',
  ʤ: 'ʒzj',
  s: 'ʃɕzhr',
  f: 'hv',
  ɸ: 'h',
  x: 'h',
  w: 'vβb',
  j: 'ʒʤɟzɲ',
  n: 'ɲ',
  l: 'ʎwj',
}
const affricates: Record<string, string> = { ts: 'ʦ', tʃ: 'ʧ', tɕ: 'ʧ', dz: 'ʣ', dʒ: 'ʤ', dʑ: 'ʤ' }

/** A sound that fewer than this share of the languages have is taken to be inserted, unless it is easily lost. */
const leastRetained = 1 / 3
const easilyLost = new Set('hɦʔ')

/** What accepted protoforms most often have at a pattern's sites, else the likeliest source of its reflexes. */
export function suggestionFor({ sites, variants }: Pattern): Suggestion {
  const [attested] = tally(sites.flatMap(({ proto }) => proto ?? []))
  if (attested) return { proto: attested[0], protoforms: attested[1] }
  return { proto: likeliestSource(variants.flat()), protoforms: 0 }
}

/**
 * The reflex from which the others come most cheaply, a change in a usual direction costing half of any other:
 * `p f f` gives `p`. A reflex weighs by the root of its count, since close relatives are not independent witnesses.
 */
export function likeliestSource(sounds: Sounds): string {
  const filled = sounds.filter((sound): sound is string => Boolean(sound))
  const rare = filled.length < sounds.filter((sound) => sound !== null).length * leastRetained
  if (rare && filled.filter((sound) => easilyLost.has(baseOf(sound))).length < 2) return ''
  const reflexes = tally(filled)
  const costs = reflexes.map(([source]) =>
    reflexes.reduce((sum, [reflex, count]) => sum + Math.sqrt(count) * changeCost(source, reflex), 0),
  )
  return reflexes[costs.indexOf(Math.min(...costs))]?.[0] ?? ''
}

function changeCost(source: string, reflex: string): number {
  if (source === reflex) return 0
  const [from, to] = [letterOf(source), letterOf(reflex)]
  if (from === '' || to === '') return 2
  if (from !== to) return usualChanges[from]?.includes(to) ? 1 : 2
  // Vowels take on nasality and length from their neighbours about as readily as they lose them.
  return kindOf(source) === 'vowel' ? 1 : 1.5
}

function letterOf(sound: string): string {
  return affricates[sound.normalize('NFD').replace(/[\p{M}\p{Lm}]/gu, '')] ?? baseOf(sound)
}
