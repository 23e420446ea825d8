import type { Run, StyledRun } from './document.ts'
import { han, type Script } from './scripts.ts'
import { stretchesOf } from './stretches.ts'

/** The commands that differ between a whole file, which has Urform's preamble, and an excerpt, which has a paper's. */
export interface Dialect {
  inScript(script: Script, text: string): string
  /** For characters that the main font may lack. */
  spare(text: string): string
  link(anchor: string, text: string): string
}

const commands = { bold: 'textbf', italic: 'textit', subscript: 'textsubscript' }
const spelledOut: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '^': '\\textasciicircum{}',
  '~': '\\textasciitilde{}',
  '\u00A0': '~',
  '\u2002': '\\enskip{}',
  '\u2003': '\\quad{}',
  '\u2009': '\\thinspace{}',
  '\u202F': '\\thinspace{}',
  '\u200B': '\\allowbreak{}',
  '\u2060': '\\nobreak{}',
}
const mirrored: Record<string, string> = { '(': ')', ')': '(', '[': ']', ']': '[' }

// Latin, the IPA with its diacritics and tone letters, punctuation, superscripts and subscripts.
const ordinary = String.raw`[\0-\u036F\u1E00-\u1EFF\u2010-\u2027\u2070-\u2089]`
const special = new RegExp(
  String.raw`[\\^~\u00A0\u2002\u2003\u2009\u202F\u200B\u2060{}$&#%_]|((?:(?!${ordinary})\p{L}\p{M}*)+|(?!${ordinary}).\p{M}*|\p{L}\p{M}*(?!${ordinary})\p{M}+)`,
  'gu',
)

/** The letters of Arabic and Syriac, and those of them that never join the next. */
const endsCursive = /[\p{L}&&[\p{sc=Arabic}\p{sc=Syriac}]]\p{M}*$/v
const endsUnjoined =
  /[\u0621-\u0625\u0627\u0629\u062F-\u0632\u0648\u0671-\u0677\u0688-\u0699\u06C0\u06C3-\u06CB\u06CD\u06CF\u06D2\u06D3\u06D5\u06EE\u06EF\u0710\u0715-\u0719\u071E\u0728\u072A\u072C\u072F\u074D]\p{M}*$/u

/** A phrase without spaces that is longer than this may be broken between its words. */
const longestUnbroken = 16
const words = new Intl.Segmenter('en', { granularity: 'word' })

/** Runs as LaTeX. No character of theirs is read as a command. */
export function latexText(given: readonly Run[], dialect: Dialect): string {
  return stretchesOf(given)
    .map(({ script, runs }) => {
      const markup = (script?.isRightToLeft ? joinedAcross(runs) : runs)
        .map(({ text, style, link }) => {
          const set = script ? inScript(text, script, dialect) : escaped(text, dialect)
          const styled = style ? `\\${commands[style]}{${set}}` : set
          return link ? dialect.link(link, styled) : styled
        })
        .join('')
      return script?.isRightToLeft ? `\\righttoleft{${markup}}` : markup
    })
    .join('')
}

/** A web address or another very long word may be broken, so that it stays in its column. */
function escaped(text: string, dialect: Dialect): string {
  const breakable = text.replace(/[^ ]{26,}/g, (long) =>
    long.replace(/[/;,._=&]+(?=\p{L})|(?:[\p{L}\p{N}]\p{M}*){24}(?=[\p{L}\p{N}]{4})/gu, '$&\u200B'),
  )
  return breakable.replace(special, (found, foreign?: string) =>
    foreign ? dialect.spare(found) : (spelledOut[found] ?? `\\${found}`),
  )
}

function inScript(text: string, script: Script, dialect: Dialect): string {
  if (script.isRightToLeft) {
    // The fonts of these scripts lack Latin punctuation. The kern keeps two marks from being set as one Latin word.
    return text.replace(/([-,.;:!?()[\]])|[^- ,.;:!?()[\]]+/g, (found, mark?: string) =>
      mark ? `${mirrored[mark] ?? mark}\\kern0pt{}` : dialect.inScript(script, found),
    )
  }
  const pieces =
    script === han
      ? text.match(/[\p{Ps}\p{Pi}]*.[\p{M}\p{Pe}\p{Pf}\p{Po}]*/gu)!
      : text.length > longestUnbroken
        ? text
            .split(/(?<=\u0F0B)/)
            .flatMap((piece) =>
              piece.endsWith('\u0F0B') ? piece : [...words.segment(piece)].map(({ segment }) => segment),
            )
        : [text]
  return pieces.map((piece) => dialect.inScript(script, piece)).join('\\allowbreak{}')
}

/** TeX shapes each run alone, so a joiner has to tell it that the word goes on in another weight. */
function joinedAcross(runs: readonly StyledRun[]): StyledRun[] {
  const joins = (index: number): boolean => {
    const [before = '', after = ''] = [runs[index - 1]?.text, runs[index]?.text]
    return endsCursive.test(before) && !endsUnjoined.test(before) && /^(?!\u0621)\p{L}/u.test(after)
  }
  return runs.map((run, index) => ({
    ...run,
    text: (joins(index) ? '\u200D' : '') + run.text + (joins(index + 1) ? '\u200D' : ''),
  }))
}
