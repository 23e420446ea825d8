// Text that is typed or pasted for one language: a cell of the lexicon, or a field for a form.
import { checkLimit } from '../limits.ts'
import { readTyped } from '../phonology/segments.ts'
import { type Orthography, plainOrthography, reread } from '../profiles/orthography.ts'
import { compileProfile, type ProfileRule } from '../profiles/profile.ts'
import { withWholeTones } from '../tones/declared.ts'
import { type Cell, formatCell, longestCell, readCell, withoutIrregular } from './cell.ts'
import type { Entry } from './cell-entry.ts'
import type { Conventions } from './conventions.ts'
import { ambiguousSigns, guessConventions, isSegmented } from './guessing.ts'
import type { Reader } from './respelling.ts'

const ambiguous = new RegExp(`[${ambiguousSigns}]`)

/** Answers with what a language's forms have settled. It is asked only for a text that has an ambiguous sign. */
export type Settled = () => Conventions

const nothing: Settled = () => ({})

/** The forms in a text. A sign that the language has not `settled` is read as in a column of this one cell. */
export function typedForms(cell: string, settled = nothing): Omit<Cell, 'entries'> & { entries: Entry[] } {
  if (cell.length > longestCell) checkLimit('formLength', Infinity, 'The cell')
  const text = cell.trim()
  const { conventions } = guessConventions([text], ambiguous.test(text) ? settled() : {})
  const { entries, skipped } = readCell(text, conventions)
  return {
    entries: entries.map(({ isLiteral, ...entry }) => {
      const { tokens, exception } = withoutIrregular(entry.text)
      return isLiteral || !exception ? entry : { exception, ...entry, text: tokens }
    }),
    skipped,
  }
}

/** Forms as they are edited and copied, so that `typedForms` gives them back. */
export function joinCell(texts: readonly string[]): string {
  const entries = texts.map((text) => ({ text }))
  const spaced = formatCell(entries, ['segments'])
  const cell = formatCell(entries, isSegmented([spaced]) ? ['segments'] : ['words'])
  return cell === spaced ? cell : formatCell(entries, ['words', 'segments'])
}

/** How one form typed for a language becomes segments: by its profile if it has one, else as its forms are written. */
export function typedReader(
  rules: readonly ProfileRule[],
  spaced: boolean,
  settled = nothing,
  orthography = (): Orthography => plainOrthography,
): Reader {
  const profile = rules.length > 0 ? compileProfile(rules) : null
  return (text) => {
    const conventions = ambiguous.test(text)
      ? guessConventions([text], { ...settled(), spaces: 'words' }).conventions
      : {}
    if (profile) return profile(text, conventions).segments
    const bare = text.replace(/^\*\s*/, '')
    // A word typed without spaces is still a word of several sounds, even among spaced ones.
    const isSpaced = spaced && bare.includes(' ')
    const word = readTyped(bare, isSpaced, conventions)
    return isSpaced ? word : withWholeTones(reread(word, orthography()))
  }
}
