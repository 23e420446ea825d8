// How the forms of a source with its own orthography profile are read.
import { align, type EditCosts } from '../alignment/pairwise.ts'
import type { Word } from '../lexicon/cognates.ts'
import type { Conventions } from '../lexicon/conventions.ts'
import type { Written } from '../lexicon/corrections.ts'
import { sameWord } from '../lexicon/evidence.ts'
import { compileProfile, type Profile, type ProfileRule } from '../profiles/profile.ts'
import { sourcesIn } from './names.ts'

/** The profiles of a language's sources, by the source's name. */
export type SourceRules = ReadonlyMap<string, readonly ProfileRule[]>

/** The first work cited that has a profile. */
export function governingSource(source: string, own: SourceRules): string | undefined {
  return own.size === 0 ? undefined : sourcesIn(source).find((name) => own.has(name))
}

/** A source's rules, and then its language's for the graphemes that those leave open. */
export function layered(own: readonly ProfileRule[], general: readonly ProfileRule[]): ProfileRule[] {
  const settled = new Set(
    own.flatMap(({ grapheme, left, right }) => (left || right ? [] : grapheme.normalize())),
  )
  return [...own, ...general.filter(({ grapheme }) => !settled.has(grapheme.normalize()))]
}

/** Answers with the profile for the source of a form. */
export function profilesBySource(
  own: SourceRules,
  general: readonly ProfileRule[],
): (source: string) => Profile {
  const usual = compileProfile(general)
  const compiled = new Map([...own].map(([name, rules]) => [name, compileProfile(layered(rules, general))]))
  return (source) => {
    const name = governingSource(source, own)
    return name === undefined ? usual : compiled.get(name)!
  }
}

/** Whether a segment is a sound with diacritics, as `ˀk` is `k`. */
export const isVariantOf = (segment: string, sound: string): boolean =>
  segment.includes(sound) && /^[\p{Lm}\p{M}]+$/u.test(segment.replace(sound, ''))

const costs: EditCosts<string> = {
  substitution: (own, other) => (own === other ? 0 : isVariantOf(other, own) ? 0.5 : 1),
  gap: () => 1,
}

/** A segment in which `sound` gives way to its `heirs`. A single heir takes over the diacritics. */
function replaced(segment: string, sound: string, heirs: Word): Word {
  if (segment === sound) return heirs
  const [heir = '', ...others] = heirs
  const isDone = heir.length > sound.length && segment.includes(heir)
  return heir && others.length === 0 && !isDone && isVariantOf(segment, sound)
    ? [segment.replace(sound, () => heir).normalize()]
    : [segment]
}

/** For each segment of a word, what stands for it in another. What is inserted goes with the segment before it. */
function counterparts(word: Word, other: Word): string[][] {
  if (word.length === other.length) return other.map((segment) => [segment])
  const found = word.map((): string[] => [])
  let at = -1
  for (const [own, counterpart] of align(word, other, costs)) {
    if (own !== null) at++
    if (counterpart !== null) found[Math.max(at, 0)]?.push(counterpart)
  }
  return found
}

/** What a profile makes of a form's text. Spaces that only part its segments are no word breaks. */
export function readingOf({ text, segments }: Written, profile: Profile, conventions?: Conventions): Word {
  const read = profile(text, conventions).segments
  return segments.includes('_') ? read : read.filter((segment) => segment !== '_')
}

/**
 * A form's segments once its text is read by another profile. Only the letters that are now read differently change,
 * and only where the segments followed the old reading. So what was cut by hand or by a data set stays.
 */
export function underProfile(
  form: Written,
  before: Profile,
  after: Profile,
  conventions?: Conventions,
): Word {
  const [was, now] = [readingOf(form, before, conventions), readingOf(form, after, conventions)]
  if (sameWord(was, now) || now.length === 0) return form.segments
  if (sameWord(was, form.segments)) return now
  const [given, anew] = [counterparts(was, form.segments), counterparts(was, now)]
  const isApplied = (at: number): boolean => ` ${given[at]!.join(' ')} `.includes(` ${anew[at]!.join(' ')} `)
  const segments = was.flatMap((sound, at) =>
    isApplied(at) ? given[at]! : given[at]!.flatMap((own) => replaced(own, sound, anew[at]!)),
  )
  return segments.length > 0 ? segments : form.segments
}
