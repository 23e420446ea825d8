import { counted } from '../../core/counted.ts'
import type { Coverage } from '../../shared/correspondences/contract.ts'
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

/** How far the reconstruction has come. A set that has its protoform needs no draft, and is not counted as lacking one. */
export function describeCoverage({ sets, reconstructed, drafted }: Coverage): string {
  const [all, done, drafts] = [
    counted(sets, 'set'),
    reconstructed.toLocaleString('en'),
    drafted.toLocaleString('en'),
  ]
  if (reconstructed === 0) return `${drafts} of ${all} have a complete draft`
  if (reconstructed === sets) return 'Every set compared here has a protoform'
  return `${done} of the ${all} compared here have a protoform${drafted > 0 ? `, and ${drafts} more a complete draft` : ''}`
}
