import type { Conventions } from '../lexicon/conventions.ts'
import { withoutInvisible } from '../phonology/ipa.ts'
import { boundaryFor, graphemesOf, segment, tidyBoundaries } from '../phonology/segments.ts'
import { inUsualSigns } from '../phonology/signs.ts'

/** One row of an orthography profile (Moran & Cysouw 2018). */
export interface ProfileRule {
  /** What is written. A leading `^` ties it to the start of a word, a trailing `$` to the end. */
  grapheme: string
  /** The segments that it stands for, separated by spaces. `NULL` or nothing deletes it. */
  output: string
  /** What must be written just before it and just after it, each as a regular expression such as `[ie]`. */
  left?: string
  right?: string
}

/** A rule in the notation of sound laws, such as `c → tʃ / _i`. */
export function describeRule({ grapheme, output, left = '', right = '' }: ProfileRule): string {
  return `${grapheme} → ${output || '∅'}${left + right === '' ? '' : ` / ${left}_${right}`}`
}

const deletion = 'NULL'
/** These fill one place, as in `[t,d]`. */
const rivalSounds = /^\[[^[\],/|]{1,6}(?:[,/|][^[\],/|]{1,6}){1,2}\]/u

function wordsOf(text: string): string[] {
  return withoutInvisible(text).normalize('NFC').match(/\S+/g) ?? []
}

/** Tests one side of a place in a word. `#` is the word's edge, and what is no regular expression stands for itself. */
function contextTest(context: string | undefined, side: '<=' | '='): (word: string, at: number) => boolean {
  if (!context) return () => true
  const text = context.normalize('NFC')
  try {
    const pattern = new RegExp(`(?${side}${text.replaceAll('#', side === '=' ? '$$' : '^')})`, 'uy')
    return (word, at) => {
      pattern.lastIndex = at
      return pattern.test(word)
    }
  } catch {
    return (word, at) => (side === '=' ? word.startsWith(text, at) : word.endsWith(text, at))
  }
}

export type Profile = (text: string, conventions?: Conventions) => { segments: string[]; unknown: string[] }

/**
 * Makes a segmenter of a profile. It takes the longest grapheme at each point, from left to right, whether the text
 * is composed or decomposed. Of the rules for one grapheme, the first whose context fits counts, and one without a
 * context comes last. What no rule covers is segmented as usual, and its sounds are listed once in `unknown`.
 */
export function compileProfile(rules: readonly ProfileRule[]): Profile {
  const compiled = Map.groupBy(
    rules
      .toSorted((one, other) => Number(!one.left && !one.right) - Number(!other.left && !other.right))
      .map(({ grapheme, output, left, right }) => ({
        grapheme: grapheme.normalize('NFC'),
        output: wordsOf(output).filter((token) => token !== deletion),
        follows: contextTest(left, '<='),
        precedes: contextTest(right, '='),
      })),
    ({ grapheme }) => grapheme,
  )
  const longest = [...compiled.keys()].reduce((most, { length }) => Math.max(most, length), 0)
  const ruledSigns = new Set([...compiled.keys()].join(''))

  /** `wrapped` is a word between `^` and `$`. */
  function ruleAt(wrapped: string, start: number): { grapheme: string; output: string[] } | undefined {
    for (let end = Math.min(wrapped.length, start + longest); end > start; end--) {
      const rule = compiled.get(wrapped.slice(start, end))?.find(({ follows, precedes }) => {
        const word = wrapped.slice(1, -1)
        return follows(word, Math.max(start - 1, 0)) && precedes(word, Math.min(end - 1, word.length))
      })
      if (rule) return rule
    }
    return undefined
  }

  /** A sound that no rule starts, such as t͡ʃ or aː, stays whole unless a rule covers a later part of it. */
  function unknownAt(wrapped: string, start: number): string {
    const rest = wrapped.slice(start, -1)
    const letter = /^.\p{M}*/su.exec(rest)![0]
    const [sound = ''] = graphemesOf(rest)
    if (!sound.startsWith(letter) || !rest.startsWith(sound)) return letter
    const isRuled = Array.from(sound.slice(letter.length), (_, at) =>
      ruleAt(wrapped, start + letter.length + at),
    )
    return isRuled.some(Boolean) ? letter : sound
  }

  /** A capital that starts a word and has no rule follows those of its small letter. */
  function wrap(word: string, foldsCase: boolean): string {
    const small = `^${word[0]!.toLowerCase()}${word.slice(1)}$`
    const isFolded =
      foldsCase && !ruledSigns.has(word[0]!) && (ruleAt(small, 1) ?? ruleAt(small, 0)?.grapheme[1])
    return isFolded ? small : `^${word}$`
  }

  function convert(wrapped: string, unknown: Set<string>): string[] {
    const segments: string[] = []
    for (let position = 0; position < wrapped.length;) {
      const rule = ruleAt(wrapped, position)
      const [rivals] = rule ? [] : (rivalSounds.exec(wrapped.slice(position)) ?? [])
      if (rivals) {
        segments.push(rivals.replace(/[^[\],/|]+/g, (sound) => convert(`^${sound}$`, unknown).join('')))
        position += rivals.length
      } else if (rule) {
        segments.push(...rule.output)
        position += rule.grapheme.length
      } else if (position === 0 || position === wrapped.length - 1) {
        position++
      } else {
        // A diacritic or a length mark joins the sound before it, as the ʷ of `ngʷ` does.
        const [mark = ''] = /^[\p{M}\p{Lm}:]/u.exec(wrapped.slice(position, position + 1)) ?? []
        const last = segments.at(-1) ?? ''
        const joins =
          mark !== '' &&
          /\p{L}/u.test(last) &&
          graphemesOf(last.at(-1)! + wrapped.slice(position, -1))[0] !== last.at(-1)
        const written = joins ? mark : unknownAt(wrapped, position)
        const boundary = boundaryFor(written)
        const sounds = joins
          ? [(segments.pop()! + mark).normalize('NFC')]
          : boundary
            ? [boundary]
            : segment(written)
        segments.push(...sounds)
        if (!boundary && sounds.length > 0) unknown.add(written)
        position += written.length
      }
    }
    return segments
  }

  return (text, conventions) => {
    const unknown = new Set<string>()
    // In a reconstruction, a capital is a sound of its own.
    const bare = text.replace(/^\*\s*/, '')
    const words = wordsOf(inUsualSigns(bare, conventions, (sign) => ruledSigns.has(sign)))
    const segments = words.flatMap((word) => [...convert(wrap(word, bare === text), unknown), '_'])
    return { segments: tidyBoundaries(segments), unknown: [...unknown] }
  }
}

/** A profile to start from: each grapheme of the texts as the IPA rules read it, the most frequent first. */
export function draftProfile(
  texts: readonly string[],
  conventions?: Conventions,
): (ProfileRule & { count: number })[] {
  const counts = new Map<string, number>()
  const graphemes = texts.flatMap((text) => graphemesOf(inUsualSigns(text, conventions)))
  for (const grapheme of graphemes) counts.set(grapheme, (counts.get(grapheme) ?? 0) + 1)
  return [...counts]
    .map(([grapheme, count]) => ({
      grapheme,
      output: boundaryFor(grapheme) ?? (segment(grapheme).join(' ') || deletion),
      count,
    }))
    .sort((first, second) => second.count - first.count || (first.grapheme < second.grapheme ? -1 : 1))
}
