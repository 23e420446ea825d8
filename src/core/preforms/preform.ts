import type { Word } from '../lexicon/cognates.ts'
import { segment } from '../phonology/segments.ts'

/** What one reflex continues in place of its set's protoform, such as another ablaut grade or an oblique stem. */
export interface Preform {
  /** Without its asterisk. */
  text: string
  segments: Word
  label: string
  /** The name of its proto-language. Empty for the project's own. */
  language: string
}

/** A pre-form, with where its proto-language stands to the node in view. One from `outside` changes nothing there. */
export interface PlacedPreform extends Preform {
  place: 'here' | 'below' | 'outside'
}

const labelled = /\s+\(((?:[^()]|\([^()]*\))*)\)$/

/** A pre-form as it is stored and exported: `Proto-West *gonu = g o n u (o-grade)`, less what goes without saying. */
export function formatPreform({ text, segments, label, language }: Preform): string {
  const cut = segment(text).join(' ') === segments.join(' ') ? '' : ` = ${segments.join(' ')}`
  const form = `${language && `${language} `}*${text}${cut}`
  return label || labelled.test(form) ? `${form} (${label})` : form
}

/** The inverse of `formatPreform`. The asterisk may be missing. Null if there is no sound. */
export function readPreform(notation: string | null | undefined): Preform | null {
  if (!notation) return null
  const whole = notation.trim()
  const [ending = '', label = ''] = labelled.exec(whole) ?? []
  const [, language = '', text = '', cut] = /^(?:(.*?)\s+(?=\*))?\*?\s*(.*?)(?:\s+=\s+(.*))?$/s.exec(
    whole.slice(0, whole.length - ending.length),
  )!
  const segments = cut?.split(/\s+/) ?? segment(text)
  return segments.length > 0 ? { text, segments, label: label.trim(), language } : null
}

/** As it is printed after its reflex: `< *gonu, o-grade`. */
export function describePreform({ text, label, language }: Preform): string {
  return `<\u00A0${language && `${language} `}*${text}${label && `, ${label}`}`
}

/** Among the ids of forms or of sets, a member's pre-form goes by the negative of the member's id. It is its own inverse. */
export const preformKey = (member: number): number => -member
