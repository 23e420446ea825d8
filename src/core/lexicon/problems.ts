import type { Word } from './cognates.ts'
import { inventoryOf, soundsOf } from '../phonology/inventory.ts'
import { characters, codePointOf, invisibleIn } from '../phonology/ipa.ts'
import { morphemes } from '../phonology/segments.ts'
import { anchorOf, type Extent, isPartial, spellPart, tokensCovered } from './extent.ts'

/** From the surest sign of a slip to the weakest. */
export const problemKinds = [
  'invisible',
  'lookAlike',
  'unknown',
  'morpheme',
  'alignment',
  'duplicate',
  'rare',
] as const
export type ProblemKind = (typeof problemKinds)[number]

export interface Problem {
  kind: ProblemKind
  message: string
}

/** In a smaller word list, a sound that occurs once is nothing to remark on. */
const leastFormsForRarity = 100
/** A script is foreign to a language that writes less than this share of its sounds in it. */
const foreignShare = 0.05

/** Characters that are hard to tell apart. The escapes are Cyrillic, Greek and mathematical twins. */
const lookAlikes = [
  ...[
    'a\u0430',
    'c\u0441',
    'e\u0435',
    'i\u0456',
    'j\u0458',
    'o\u043E\u03BF',
    'p\u0440',
    's\u0455',
    'x\u0445',
    'y\u0443',
  ],
  ...[
    'ə\u01DD\u04D9',
    'ɛ\u03B5',
    'ɑ\u03B1',
    'ɣ\u03B3',
    'ɸ\u03C6\u0444',
    'ʃ\u222B',
    'ø\u2205',
    'ɜ\u0437',
    'θ\u04E9',
  ],
  ...['gɡ', 'ː:', "ʼ'’", 'ʔ?', 'ǃ!', 'βß', '\u0361\u035C'],
].map((group) => [...group])

const { toneLetters, toneCategories, modifierSigns, apostrophes, ties } = characters
const strangeSign = new RegExp(
  `(?![${toneLetters}${modifierSigns}${apostrophes}.*-])[\\p{P}\\p{S}\\p{Co}\\p{Cn}]`,
  'u',
)
const otherScript = new RegExp(`(?![\\p{sc=Latin}\\p{sc=Greek}\\p{Lm}${toneCategories}])\\p{L}`, 'u')
const looseTie = new RegExp(`^[${ties}]|[${ties}]$`, 'u')
const rivalSounds = /^[([{].+[)\]}]$/

function named(character: string): string {
  return `${/\p{M}/u.test(character) ? '◌' : ''}${character} (${codePointOf(character)})`
}

function lookAlike(character: string, usual: string): Problem {
  return {
    kind: 'lookAlike',
    message: `Has ${named(character)} where the language mostly has ${named(usual)}.`,
  }
}

/** For each character that has a commoner look-alike in the same language, that look-alike. */
function commonerTwins(sounds: readonly { segment: string; count: number }[]): Map<string, string> {
  const counts = new Map<string, number>()
  for (const { segment, count } of sounds) {
    for (const character of segment.normalize('NFD'))
      counts.set(character, (counts.get(character) ?? 0) + count)
  }
  return new Map(
    lookAlikes.flatMap((group) => {
      const [usual = '', ...rarer] = group
        .filter((character) => counts.has(character))
        .sort((first, second) => (counts.get(second) ?? 0) - (counts.get(first) ?? 0))
      return rarer.map((character) => [character, usual] as const)
    }),
  )
}

/**
 * Learns how a language is written from all its forms, and returns the check of any one of them. A habit is no
 * problem: `:` for length is reported only where the same language mostly has `ː`.
 */
export function spellingCheck<Form extends { text: string; segments: Word }>(
  forms: readonly Form[],
): (form: Form) => Problem[] {
  const sounds = inventoryOf(forms)
  const twins = commonerTwins(sounds)
  const total = (list: typeof sounds): number => list.reduce((sum, { count }) => sum + count, 0)
  const scriptIsForeign =
    total(sounds.filter(({ segment }) => otherScript.test(segment))) < foreignShare * total(sounds)

  function problemOf(sound: string, count: number): Problem | undefined {
    for (const character of sound.normalize('NFD')) {
      const usual = twins.get(character)
      if (usual) return lookAlike(character, usual)
    }
    const strange =
      (rivalSounds.test(sound) ? null : strangeSign.exec(sound)) ??
      (scriptIsForeign ? otherScript.exec(sound) : null)
    if (strange) return { kind: 'unknown', message: `${named(strange[0])} is not an IPA symbol.` }
    if (looseTie.test(sound)) return { kind: 'unknown', message: 'A tie bar does not join two sounds.' }
    if (count > 1 || forms.length < leastFormsForRarity || invisibleIn(sound).length > 0) return undefined
    return { kind: 'rare', message: `No other form of the language has ${sound}.` }
  }

  const problems = new Map(sounds.map(({ segment, count }) => [segment, problemOf(segment, count)]))
  // A Cyrillic letter among Latin ones is analysed as its twin, but a search for the word would still miss it.
  const isMixed = forms.some(({ text }) => /\p{sc=Cyrillic}/u.test(text))
  const strays = [
    ...commonerTwins(isMixed ? forms.map(({ text }) => ({ segment: text, count: 1 })) : []),
  ].filter(([character]) => otherScript.test(character))
  return ({ text, segments }) => [
    ...strays
      .filter(([character]) => text.includes(character) && !segments.join('').includes(character))
      .map(([character, usual]) => lookAlike(character, usual)),
    ...invisibleIn(text).map((character): Problem => ({
      kind: 'invisible',
      message: `Has an invisible character (${codePointOf(character)}). Type the form again to remove it.`,
    })),
    ...new Set(soundsOf(segments).flatMap((sound) => problems.get(sound) ?? [])),
  ]
}

/** What no longer fits when a form has changed since its cognate part was chosen or its alignment was made. */
export function membershipProblem(
  segments: Word,
  extent: Extent,
  alignment: Word | null,
): Problem | undefined {
  const { morpheme, spans } = extent
  const cognate = tokensCovered(segments, extent)
  if (isPartial(extent) && cognate.length === 0) {
    const message = spans
      ? `${spellPart(anchorOf(spans), extent)} is marked as cognate, but the form no longer has it.`
      : `Morpheme ${morpheme! + 1} is marked as cognate, but the form has only ${morphemes(segments).length}.`
    return { kind: 'morpheme', message }
  }
  // Brackets set a stretch of an alignment aside (List 2017), a hyphen is a gap, and `a.i` is a group of two sounds.
  const bare = (word: Word): string =>
    soundsOf(word.flatMap((token) => token.split('.')))
      .filter((sound) => !/^[-()]?$/.test(sound))
      .join(' ')
  if (!alignment || bare(alignment) === bare(cognate) || bare(alignment) === bare(segments)) return undefined
  return {
    kind: 'alignment',
    message: `Is aligned as ${alignment.join(' ')}, but its segments are ${cognate.join(' ')}.`,
  }
}
