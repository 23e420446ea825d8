import { type AffixKind, readAffix } from '../morphology/affixes.ts'

/** The kept columns in which an entry says how its dictionary has it, so that an export can put it back there. */
export const entryColumns = {
  field: 'Headword field',
  writingSystem: 'Writing system',
  morphType: 'Morph type',
} as const

/** Whether an id is one that no other entry anywhere has, as those of FLEx are. */
export const isGuid = (code = ''): boolean => /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(code)

/** An entry without an id is known as Toolbox knows it: by its lexeme and its number among the homonyms. */
export const homonymId = (lexeme: string, number: string): string => `${lexeme}_${number}`

/** Whether an id tells which word it belongs to, as a row's number does not. */
export const namesItsEntry = (code = ''): boolean => isGuid(code) || /\p{L}.*_\d{1,2}$/u.test(code)

const namedKinds: [AffixKind, RegExp][] = [
  ['prefix', /^(pref(ix.*|ijo|\.)?|préfixe|pfx\.?|proclitic)$/i],
  ['suffix', /^(suff?(ix.*|ijo|\.)?|sfx\.?|enclitic)$/i],
  ['infix', /^(infix.*|infijo|ifx\.?)$/i],
]

/**
 * The kind of affix that an entry is, if any. A hyphen tells only where the entry is not called anything else, since
 * dictionaries also put one on bound roots, as in `-tal` ‘leg’.
 */
export function affixKindOf(
  headword: string,
  morphType: string,
  partOfSpeech: string,
): AffixKind | undefined {
  const label = morphType || partOfSpeech
  const named = namedKinds.find(([, pattern]) => pattern.test(label))
  if (named) return named[0]
  const kind = /^(|aff?(ix|\.)?|afx|clitic)$/i.test(label) ? readAffix(headword)?.kind : undefined
  return kind === 'reduplication' ? undefined : kind
}
