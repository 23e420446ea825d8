import { type Slot, slots } from '../laws/syllables.ts'
import { baseOf, kindOf } from '../phonology/ipa.ts'
import { codaClassOf, initialClassOf } from '../tones/classes.ts'

export const sides = ['preceding', 'following'] as const
export type Side = (typeof sides)[number]

/** The sounds on either side of a place in a word. `#` is the edge of the word or morpheme. */
export type Environment = Record<Side, string>

/** What a condition can look at: a neighbour, or a part of the syllable. */
export const aspects = [...sides, ...slots] as const
export type Aspect = (typeof aspects)[number]

/** A place, of which the syllable may be unknown. */
export type Place = Environment & Partial<Record<Slot, string>>

/** Holds where the neighbour on one side, or a part of the syllable, is any of `contexts`, each a sound or the name of a class. */
export interface Condition {
  side: Aspect
  contexts: readonly string[]
}

export const isSlot = (side: Aspect): side is Slot => side !== 'preceding' && side !== 'following'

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

/** Likewise of a part of the syllable. An initial goes by its first sound, and a coda by its last. */
function slotContextsOf(slot: Slot, filler: string): string[] {
  if (filler === '') return ['∅']
  if (slot === 'tone') return [filler]
  const name = slot === 'initial' ? initialClassOf(filler) : codaClassOf(filler)
  return [...(name ? [`[${name}]`] : []), filler.split(' ').at(slot === 'initial' ? 0 : -1)!]
}

export function holds({ side, contexts }: Condition, place: Place): boolean {
  const found = place[side]
  if (found === undefined) return false
  if (isSlot(side)) return slotContextsOf(side, found).some((context) => contexts.includes(context))
  return contexts.some((context) => context === found || (isClass(context) && classes[context]!(found)))
}

/** In the field's notation: `#_`, `_V`, `_{i, e}`, `tone = B`. */
export function notationOf({ side, contexts }: Condition): string {
  const listed = contexts.length === 1 ? contexts.join() : `{${contexts.join(', ')}}`
  if (isSlot(side)) return `${side} = ${listed}`
  return side === 'preceding' ? `${listed}_` : `_${listed}`
}

/** How often each context occurs on one side. */
export function contextCounts(places: readonly Place[], side: Aspect): Map<string, number> {
  const neighbours = new Map<string, number>()
  for (const { [side]: sound = '' } of places) neighbours.set(sound, (neighbours.get(sound) ?? 0) + 1)
  const counts = new Map<string, number>()
  for (const [neighbour, count] of neighbours) {
    for (const context of isSlot(side) ? slotContextsOf(side, neighbour) : contextsOf(neighbour))
      counts.set(context, (counts.get(context) ?? 0) + count)
  }
  return counts
}
