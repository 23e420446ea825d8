import { conceptKey } from '../../../core/lexicon/dataset.ts'
import { compareText } from './alphabet.ts'

/** A comma or semicolon outside brackets. */
const senseBreak = /[,;](?![^([]*[)\]])/

const particle = /^(?:to be|to|be|the|an?) (?=\p{L})/u

/** A gloss in single quotation marks, unless it has them already. */
export const quoted = (gloss: string): string => (/^‘[^‘’]*’$/.test(gloss) ? gloss : `‘${gloss}’`)

/** The senses that a gloss lists, each as an index files it: `to take, get` is `take` and `get`. */
export function sensesOf(gloss: string): string[] {
  return gloss
    .replace(/^‘([^‘’]*)’$/, '$1')
    .split(senseBreak)
    .map((sense) => sense.trim().replace(particle, ''))
    .filter(Boolean)
}

/** Whether two glosses differ by no more than case, brackets and such words as `to`. */
export function isSameGloss(one: string, other: string): boolean {
  const key = (gloss: string): string => conceptKey(sensesOf(gloss).join().replace(/[()]/g, ''))
  return one === other || key(one) === key(other)
}

/** The order of glosses, which passes over an opening bracket or a word such as `to`. */
export function compareGlosses(one: string, other: string): number {
  const filed = (gloss: string): string => gloss.replace(/^[^\p{L}\p{N}]+/u, '').replace(particle, '')
  return compareText(filed(one), filed(other)) || compareText(one, other)
}
