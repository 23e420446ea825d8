// The classes of initial and coda that tones go by, after Haudricourt (1954, 1961) and Gedney (1972).
import { kindOf } from '../phonology/ipa.ts'
import { soundOf } from '../phonology/sound-classes.ts'

/** From those that tend to raise a tone to those that lower it. */
export const initialClasses = [
  'aspirated',
  'voiceless fricative',
  'voiceless sonorant',
  'voiceless stop',
  'glottalised',
  'none',
  'sonorant',
  'voiced obstruent',
] as const
export type InitialClass = (typeof initialClasses)[number]

/** An initial is its segments joined by spaces. Its first sound decides, or an h or a nasal with the next. An affricate is a stop. */
export function initialClassOf(initial: string): InitialClass {
  if (initial === '') return 'none'
  const [first = '', second = ''] = initial.normalize('NFD').replaceAll('c\u0327', 'ç').split(' ')
  const isSonorant = (sound: string): boolean =>
    kindOf(sound) === 'glide' ||
    (/nasal|rhotic|lateral|glide/.test(soundOf(sound).soundClass) && !/[ɬɮƛ]/u.test(sound))
  if (/[ʔˀɓɗʄɠʛʼ’']/u.test(first)) return 'glottalised'
  const isDevoiced = /[\u0325\u030A]/u.test(first)
  if (isSonorant(first) && soundOf(second).soundClass.endsWith('stop')) return initialClassOf(second)
  if (isSonorant(first)) return isDevoiced || /[ʰʍ]/u.test(first) ? 'voiceless sonorant' : 'sonorant'
  if (first === 'h' && isSonorant(second)) return 'voiceless sonorant'
  const { letters, soundClass } = soundOf(first)
  if (!isDevoiced && /[bdɖȡɟgɡɢβvðzʒʐʑʝɣʁʕɦɮʣʤʥ]/u.test(letters)) return 'voiced obstruent'
  if (!/stop|affricate/.test(soundClass)) return 'voiceless fricative'
  return /[ʰh]/u.test(first) || second === 'h' ? 'aspirated' : 'voiceless stop'
}

/** A coda goes by its last sound. Null for an open syllable, and for a coda of another class. */
export function codaClassOf(coda: string): 'stop' | 'nasal' | null {
  const last = coda.split(' ').at(-1)!
  const { soundClass } = soundOf(last)
  if (soundClass.endsWith('stop') || /^[ʔˀc]/u.test(last)) return 'stop'
  return soundClass.endsWith('nasal') ? 'nasal' : null
}
