import { baseOf, kindOf } from '../phonology/ipa.ts'

export const sides = ['preceding', 'following'] as const
export type Side = (typeof sides)[number]

/** The sounds on either side of a place in a word. `#` is the edge of the word or morpheme. */
export type Environment = Record<Side, string>

/** Holds where the neighbour on one side is any of `contexts`, each a sound or the name of a class. */
export interface Condition {
  side: Side
  contexts: readonly string[]
}

export const edge = '#'

const isVowel = (sound: string): boolean => kindOf(sound) === 'vowel'
const basedOn = (letters: string, sound: string): boolean => [...letters].includes(baseOf(sound))

const classes: Record<string, (sound: string) => boolean> = {
  V: isVowel,
  C: (sound) => ['consonant', 'glide'].includes(kindOf(sound)),
  '[front V]': (sound) => basedOn('iɪyʏeøɛœæ', sound),
  '[back V]': (sound) => basedOn('uʊɯoɤɔʌɑɒ', sound),
  '[high V]': (sound) => basedOn('iɪyʏɨʉuʊɯ', sound),
  '[nasal V]': (sound) => isVowel(sound) && sound.normalize('NFD').includes('\u0303'),
  '[nasal C]': (sound) => basedOn('mɱnɳɲȵŋɴ', sound),
}

function isClass(context: string): boolean {
  return Object.hasOwn(classes, context)
}

/** Everything that a condition can say of a neighbour: its classes, the widest first, and then the sound itself. */
export function contextsOf(neighbour: string): string[] {
  if (neighbour === edge) return [edge]
  const names = Object.keys(classes).filter((name) => classes[name]!(neighbour))
  return [...new Set([...names, neighbour])]
}

export function holds({ side, contexts }: Condition, environment: Environment): boolean {
  const neighbour = environment[side]
  return contexts.some(
    (context) => context === neighbour || (isClass(context) && classes[context]!(neighbour)),
  )
}

/** In the field's notation: `#_`, `_V`, `_{i, e}`. */
export function notationOf({ side, contexts }: Condition): string {
  const listed = contexts.length === 1 ? contexts.join() : `{${contexts.join(', ')}}`
  return side === 'preceding' ? `${listed}_` : `_${listed}`
}

/** How often each context occurs on one side. */
export function contextCounts(environments: readonly Environment[], side: Side): Map<string, number> {
  const neighbours = new Map<string, number>()
  for (const { [side]: sound } of environments) neighbours.set(sound, (neighbours.get(sound) ?? 0) + 1)
  const counts = new Map<string, number>()
  for (const [neighbour, count] of neighbours) {
    for (const context of contextsOf(neighbour)) counts.set(context, (counts.get(context) ?? 0) + count)
  }
  return counts
}
