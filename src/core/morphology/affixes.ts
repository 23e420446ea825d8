import type { Word } from '../lexicon/cognates.ts'
import { spell } from '../phonology/segments.ts'

export const affixKinds = ['prefix', 'suffix', 'infix', 'reduplication'] as const
export type AffixKind = (typeof affixKinds)[number]

/** Something that a word has besides its root. A reduplication has no segments of its own. */
export interface Affix {
  kind: AffixKind
  segments: Word
}

/** An affix in a language's list. */
export interface ListedAffix extends Affix {
  id: number
  language: number
  gloss: string
  note: string
}

/** Tells the affixes of one language apart: `suffix k i`. */
export const affixKey = ({ kind, segments }: Affix): string => [kind, ...segments].join(' ')

export function affixOfKey(key: string): Affix {
  const [kind, ...segments] = key.split(' ')
  return { kind: kind as AffixKind, segments }
}

/** As a grammar writes it: faka-, -ki, <um>. */
export function spellAffix({ kind, segments }: Affix): string {
  const text = spell(segments)
  return { prefix: `${text}-`, suffix: `-${text}`, infix: `<${text}>`, reduplication: 'reduplication' }[kind]
}

/** The kind of an affix that is written as `spellAffix` writes it, and its bare text. Null if nothing shows its kind. */
export function readAffix(typed: string): { kind: AffixKind; text: string } | null {
  const written = typed.trim()
  if (/^(~|red(up\p{L}*)?\.?)$/iu.test(written)) return { kind: 'reduplication', text: '' }
  const [, before, text = '', after] = /^([\p{Pd}=<⟨]?)(.*?)([\p{Pd}=>⟩]?)$/su.exec(written)!
  if (text.trim() === '' || (!before && !after)) return null
  return { kind: before && after ? 'infix' : before ? 'suffix' : 'prefix', text: text.trim() }
}
