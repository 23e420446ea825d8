import type { AlignedSet } from '../../alignment/aligned.ts'
import { learnDescent } from '../../alignment/learning.ts'
import { Scores } from '../../alignment/scores.ts'
import { alignDaughters, completeSet, type MemberWord, type UnalignedSet } from '../../alignment/sets.ts'
import { edge, type Environment } from '../../correspondences/environments.ts'
import { environmentWithin, soundAt } from '../../correspondences/sites.ts'
import { keyOf } from '../../laws/phonology.ts'
import { kindOf } from '../../phonology/ipa.ts'
import { isBoundary } from '../../phonology/segments.ts'
import { soundOf, soundSimilarity } from '../../phonology/sound-classes.ts'

/** A sound of a protoform, or a place in it where one may be inserted, with what each language has there. */
export interface ProtoSite extends Environment {
  set: number
  /** The index of the segment in the protoform. */
  position: number
  /** Empty for the place before that segment. */
  sound: string
  /** For a vowel, that of the next syllable. */
  nextVowel: string | null
  /** One for each language: empty for a loss, and null where it has no form. */
  reflexes: (string | null)[]
  /** The languages whose form has a consonant that the protoform does not account for, as an affix gives it. */
  extended: Set<number>
}

/** A sound without its length, which sources write too unevenly to group languages by. */
export function qualityOf(sound: string): string {
  if (kindOf(sound) === 'tone') return sound
  return keyOf(sound)
    .replace(/[ːˑ]/gu, '')
    .replace(/^(\p{L}\p{M}*\p{Lm}*)\1/u, '$1')
    .normalize('NFC')
}

const isVowel = (sound: string): boolean => kindOf(sound) === 'vowel'

/** Stands for `y` while words are aligned, where that letter is the glide of so many orthographies and not the IPA's vowel. */
const glide = 'jʸ'

/** The words of one language, with `y` marked as a glide if it hardly occurs but beside a vowel. */
function withGlides(words: readonly MemberWord[]): MemberWord[] {
  const uses = words.flatMap(({ segments }) =>
    segments.flatMap((segment, at) =>
      segment === 'y' ? isVowel(segments[at - 1] ?? '') || isVowel(segments[at + 1] ?? '') : [],
    ),
  )
  const isGlide = uses.filter(Boolean).length >= 0.9 * uses.length
  return words.map((word) =>
    isGlide ? { ...word, segments: word.segments.map((each) => (each === 'y' ? glide : each)) } : word,
  )
}

function emptySites({ set, protoform }: UnalignedSet, languages: number): ProtoSite[] {
  const word = protoform!.segments.map((segment) => (isBoundary(segment) ? segment : qualityOf(segment)))
  const extended = new Set<number>()
  return word.flatMap((sound, position) => {
    if (isBoundary(sound)) return []
    const { preceding, following } = environmentWithin(word, position)
    // Of a doubled sound, nothing tells which half a reflex continues.
    if ([word[position - 1], word[position + 1]].some((next) => next && soundSimilarity(sound, next) >= 0.9))
      return []
    const nextVowel = (isVowel(sound) && following !== edge && word.slice(position + 1).find(isVowel)) || null
    const site = (own: Pick<ProtoSite, 'sound' | 'following' | 'nextVowel'>): ProtoSite => ({
      ...{ set, position, preceding, extended, ...own },
      reflexes: Array<null>(languages).fill(null),
    })
    const takesInsertion = position === 0 || (isVowel(preceding) && isVowel(sound))
    return [
      ...(takesInsertion ? [site({ sound: '', following: sound, nextVowel: null })] : []),
      site({ sound, following, nextVowel }),
    ]
  })
}

function enter(
  sites: readonly ProtoSite[],
  { rows: [row], protoform, aside }: AlignedSet,
  language: number,
): void {
  let [position, inserted] = [0, '']
  protoform!.cells.forEach(({ length }, column) => {
    const reflex = qualityOf(soundAt(row!, column).replace(glide, 'y'))
    if (length === 0) {
      if (kindOf(reflex) === 'consonant' && !aside[column]) sites[0]?.extended.add(language)
      inserted = aside[column] ? '' : reflex || inserted
      return
    }
    // Of sounds that the linguist has grouped in one cell, none has a reflex of its own.
    if (length === 1 && !aside[column])
      for (const site of sites)
        if (site.position === position) site.reflexes[language] = site.sound === '' ? inserted : reflex
    position += length
    inserted = ''
  })
}

/**
 * The sites of the sets' protoforms. Each language's first regular form is aligned with the protoform alone, so that
 * neither the tree nor another language has a say in what it shows. Kept alignments hold.
 */
export function protoSitesOf(sets: readonly UnalignedSet[], languages: readonly number[]): ProtoSite[] {
  // Brackets and the like mark a protoform as undecided.
  const isPlain = (segment: string): boolean => isBoundary(segment) || soundOf(segment).kind !== 'other'
  const reconstructed = sets.filter(
    ({ protoform }) => protoform?.regular && protoform.segments.every(isPlain),
  )
  const protoforms = withGlides(reconstructed.map(({ protoform }) => protoform!))
  const pairs = languages.flatMap((id): UnalignedSet[] => {
    const found = reconstructed.flatMap(({ set, daughters }, index) => {
      const form = daughters.find(
        ({ language, regular, segments }) => language === id && regular && segments.length > 0,
      )
      return form ? { set, form, protoform: protoforms[index]! } : []
    })
    const forms = withGlides(found.map(({ form }) => form))
    return found.map(({ set, protoform }, index) => ({ set, protoform, daughters: [forms[index]!] }))
  })
  const unlearned = new Scores()
  const rows = new Map(pairs.map((pair) => [pair, alignDaughters(unlearned, pair.daughters)]))
  const scores = learnDescent(pairs, (pair) => rows.get(pair)!)
  const sites = new Map(reconstructed.map((set) => [set.set, emptySites(set, languages.length)]))
  for (const [pair, row] of rows)
    enter(
      sites.get(pair.set)!,
      completeSet(scores, pair, row),
      languages.indexOf(pair.daughters[0]!.language),
    )
  return [...sites.values()].flat()
}
