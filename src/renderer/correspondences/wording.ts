import type { Word } from '../../core/lexicon/cognates.ts'
import { writeProtoform } from '../profiles/writing.ts'

/** A sound for the eye: ∅ for none, and nothing where a language has no form. */
export function shown(sound: string | null | undefined): string {
  return sound === '' ? '∅' : (sound ?? '').replaceAll(' ', '')
}

export function starred(proto: string): string {
  return proto === '' ? '∅' : `*${shown(proto)}`
}

export function protoform(word: Word | null): string {
  return word ? `*${writeProtoform(word)}` : ''
}

/** “*k > p / _t”. */
export function law(proto: string, reflex: string, condition: string | null): string {
  const environment = condition === 'elsewhere' ? ' elsewhere' : condition ? ` / ${condition}` : ''
  return `${starred(proto)} > ${shown(reflex)}${environment}`
}

/** Rounded down, so that only a faultless set reads 100%. */
export function regularityText(regularity: number | null): string {
  return regularity === null ? '–' : `${Math.floor(regularity * 100)}%`
}
