import { contextsOf, edge, type Environment } from '../../correspondences/environments.ts'
import { kindOf } from '../../phonology/ipa.ts'
import { soundClass, soundOf, soundSimilarity } from '../../phonology/sound-classes.ts'
import type { Frequency } from './innovation.ts'

interface Process {
  process: string
  frequency: Frequency
}

const isVowel = (sound: string): boolean => kindOf(sound) === 'vowel'
const isVoiced = (sound: string): boolean => /[bdɖɟɡgɢvβðzʒʐʑʝɣʁɦ]/u.test(soundOf(sound).letters)

/** A consonant's place on the scale of lenition (Lass 1984), from 0 for a loss to 6 for a stop. */
function strengthOf(sound: string): number {
  if (sound === '') return 0
  const name = soundClass(sound)
  if (name.endsWith('stop')) return 6
  if (name === 'affricate') return 5
  if (name.endsWith('fricative') || name === 'sibilant') return 4
  return name === 'laryngeal' || name.endsWith('glide') || name.endsWith('vowel') ? 1 : 3
}

const isInCluster = ({ preceding, following }: Environment): boolean =>
  [preceding, following].some((sound) => kindOf(sound) === 'consonant')

const isPalatal = (context: string): boolean => context === 'j' || contextsOf(context).includes('[front V]')

const mostly = (sites: readonly Environment[], test: (site: Environment) => boolean): boolean =>
  sites.length > 0 && sites.filter(test).length >= 0.75 * sites.length

/**
 * What kind of change this is, and how often languages make it on their own, after the surveys of Kümmel (2007) and
 * Campbell (2013). A `slight` one may be no more than two sources' ways to write one sound.
 */
export function processOf(from: string, to: string, sites: readonly Environment[]): Process {
  const as = (process: string, frequency: Frequency): Process => ({ process, frequency })
  const isFinal = mostly(sites, ({ following }) => following === edge)
  if (from === '') return as('insertion', strengthOf(to) === 1 ? 'common' : 'ordinary')
  if (kindOf(from) === 'tone') return as('tone change', 'common')
  if (to === '') {
    if (isVowel(from)) return as('loss of a vowel', 'common')
    if (kindOf(from) === 'glide') return as('loss of a glide', 'slight')
    if (strengthOf(from) === 1) return as('loss of a glottal', 'common')
    if (strengthOf(from) === 4) return as('loss of a fricative', 'common')
    if (isFinal) return as('loss of a final consonant', 'common')
    if (mostly(sites, isInCluster)) return as('simplification of a cluster', 'common')
    return mostly(sites, ({ preceding }) => isVowel(preceding))
      ? as('lenition', 'common')
      : as('loss of a consonant', 'ordinary')
  }
  const similarity = soundSimilarity(from, to)
  if (isVowel(from) && isVowel(to))
    return similarity >= 0.75
      ? as('change of vowel quality', 'slight')
      : as('vowel shift', similarity > 0.5 ? 'common' : 'ordinary')
  const classes = [soundClass(from), soundClass(to)]
  const both = (pattern: RegExp): boolean => classes.every((name) => pattern.test(name))
  if (classes[0] === classes[1] && isVoiced(from) !== isVoiced(to))
    return as(isVoiced(to) ? 'voicing' : 'devoicing', 'common')
  if (both(/nasal/) && similarity < 0.9) return as('change of a nasal’s place', 'common')
  if (similarity >= 0.75) return as('change of articulation', 'slight')
  if (both(/^(?:rhotic|lateral|nasal)$/)) return as('interchange of sonorants', 'common')
  if (classes[0] === 'rhotic' && strengthOf(to) === 4) return as('frication of a rhotic', 'common')
  if (
    /affricate|sibilant|palatal/.test(classes[1]!) &&
    mostly(sites, ({ following }) => isPalatal(following))
  )
    return as('palatalisation', 'common')
  if (classes[1] === 'laryngeal') return as('debuccalisation', 'common')
  if (isVowel(from) || isVowel(to)) return as(isVowel(to) ? 'vocalisation' : 'glide formation', 'common')
  const step = strengthOf(to) - strengthOf(from)
  if (step < 0 && !/nasal/.test(classes[1]!))
    return as('lenition', similarity >= 0.45 ? 'common' : 'ordinary')
  if (/nasal/.test(classes[0]!) && isVoiced(to)) return as('denasalisation', 'ordinary')
  if (step > 0)
    return as(
      'fortition',
      kindOf(from) === 'glide' && step <= 4 ? 'common' : similarity >= 0.55 ? 'ordinary' : 'rare',
    )
  return as('change of place or manner', similarity >= 0.35 ? 'ordinary' : 'rare')
}

/**
 * A merger cannot be undone, and is no matter of transcription, so it is a degree rarer than the likelier change of one
 * sound to the other. But vowels, tones, l, r and n, and consonants that end as h or ʔ, fall together all the time.
 */
export function mergerFrequency(left: string, right: string, results: readonly string[]): Frequency {
  if (isVowel(left) || kindOf(left) === 'tone' || results.every((sound) => soundClass(sound) === 'laryngeal'))
    return 'common'
  if (processOf(left, right, []).process === 'interchange of sonorants') return 'common'
  const ways = [processOf(left, right, []).frequency, processOf(right, left, []).frequency]
  return ways.includes('slight') ? 'common' : ways.includes('common') ? 'ordinary' : 'rare'
}

/** Sounds split all the time by their place in the word, in clusters and by palatalisation, and vowels by any neighbour. */
export function splitFrequency(sound: string, contexts: readonly string[]): Frequency {
  const isPositional = contexts.every((context) => [edge, 'C', 'V'].includes(context))
  if (kindOf(sound) !== 'consonant') return isPositional ? 'slight' : 'common'
  const isUsual = (context: string): boolean =>
    isPalatal(context) || (!/ V]$/.test(context) && !isVowel(context)) || context === 'V'
  return contexts.every(isUsual) ? 'common' : 'ordinary'
}

/** Whether `from` may well have become `to` by way of `stage`, as p becomes h by way of f. */
export function leadsThrough(from: string, stage: string, to: string): boolean {
  if (stage === '' || to === from || to === stage) return false
  if (from === '') return to !== '' && soundSimilarity(stage, to) >= 0.75
  if (to === '') return true
  // Vowels move every way.
  if (isVowel(from)) return true
  if (strengthOf(to) > strengthOf(stage)) return false
  if (soundClass(to) === 'laryngeal' && strengthOf(stage) === 4) return true
  if (soundClass(stage) === 'affricate' && /sibilant|dental fricative/.test(soundClass(to))) return true
  const nearness = (sound: string): number =>
    soundSimilarity(sound, to) + (isVoiced(sound) === isVoiced(to) ? 0.01 : 0)
  return nearness(stage) > nearness(from)
}
