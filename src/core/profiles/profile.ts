import { withoutInvisible } from '../phonology/ipa.ts'
import { boundaryFor, graphemesOf, readTyped, segment, tidyBoundaries } from '../phonology/segments.ts'

/** One row of an orthography profile (Moran & Cysouw 2018). */
export interface ProfileRule {
  /** What is written. A leading `^` ties it to the start of a word, a trailing `$` to the end. */
  grapheme: string
  /** The segments that it stands for, separated by spaces. `NULL` or nothing deletes it. */
  output: string
}

const deletion = 'NULL'

function wordsOf(text: string): string[] {
  return withoutInvisible(text).normalize('NFC').match(/\S+/g) ?? []
}

/**
 * Makes a segmenter of a profile. It takes the longest grapheme at each point, from left to right, whether the text
 * is composed or decomposed; of two rules for one grapheme, the first counts. A sound that no rule covers stays,
 * with its diacritics, as a segment of its own and is listed once in `unknown`. Words are joined by `_`.
 */
export function compileProfile(
  rules: readonly ProfileRule[],
): (text: string) => { segments: string[]; unknown: string[] } {
  const outputs = new Map<string, string[]>()
  let longest = 0
  for (const rule of rules) {
    const grapheme = rule.grapheme.normalize('NFC')
    if (outputs.has(grapheme)) continue
    const output = wordsOf(rule.output).filter((token) => token !== deletion)
    outputs.set(grapheme, output)
    longest = Math.max(longest, grapheme.length)
  }

  function graphemeAt(text: string, start: number): string | null {
    for (let end = Math.min(text.length, start + longest); end > start; end--) {
      if (outputs.has(text.slice(start, end))) return text.slice(start, end)
    }
    return null
  }

  /** A sound that no rule starts, such as t͡ʃ or aː, stays whole unless a rule covers a later part of it. */
  function unknownAt(wrapped: string, start: number): string {
    const rest = wrapped.slice(start, -1)
    const letter = /^.\p{M}*/su.exec(rest)![0]
    const [sound = ''] = graphemesOf(rest)
    if (!sound.startsWith(letter) || !rest.startsWith(sound)) return letter
    const isRuled = Array.from(sound.slice(letter.length), (_, at) =>
      graphemeAt(wrapped, start + letter.length + at),
    )
    return isRuled.some((grapheme) => grapheme !== null) ? letter : sound
  }

  function convert(word: string, unknown: Set<string>): string[] {
    const wrapped = `^${word}$`
    const segments: string[] = []
    for (let position = 0; position < wrapped.length;) {
      const grapheme = graphemeAt(wrapped, position)
      if (grapheme !== null) {
        segments.push(...(outputs.get(grapheme) ?? []))
        position += grapheme.length
      } else if (position === 0 || position === wrapped.length - 1) {
        position++
      } else {
        const character = unknownAt(wrapped, position)
        segments.push(character)
        unknown.add(character)
        position += character.length
      }
    }
    return segments
  }

  return (text) => {
    const unknown = new Set<string>()
    const segments = wordsOf(text).flatMap((word) => [...convert(word, unknown), '_'])
    return { segments: tidyBoundaries(segments), unknown: [...unknown] }
  }
}

/** How text typed for a language becomes segments: by its profile if it has one, else as its forms are written. */
export function typedReader(rules: readonly ProfileRule[], spaced: boolean): (text: string) => string[] {
  const profile = rules.length > 0 ? compileProfile(rules) : null
  return (text) => {
    const bare = text.replace(/^\*\s*/, '')
    // A word typed without spaces is still a word of several sounds, even among spaced ones.
    return profile ? profile(bare).segments : readTyped(bare, spaced && bare.includes(' '))
  }
}

/** A profile to start from: each grapheme of the texts as the IPA rules read it, the most frequent first. */
export function draftProfile(texts: readonly string[]): (ProfileRule & { count: number })[] {
  const counts = new Map<string, number>()
  for (const grapheme of texts.flatMap(graphemesOf)) counts.set(grapheme, (counts.get(grapheme) ?? 0) + 1)
  return [...counts]
    .map(([grapheme, count]) => ({
      grapheme,
      output: boundaryFor(grapheme) ?? (segment(grapheme).join(' ') || deletion),
      count,
    }))
    .sort((first, second) => second.count - first.count || (first.grapheme < second.grapheme ? -1 : 1))
}
