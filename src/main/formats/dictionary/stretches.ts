import { printable, type Run, type StyledRun, tidied } from './document.ts'
import { type Script, scripts } from './scripts.ts'

/** Text in one script, which a writer gives its font and keeps apart from its neighbours. */
export interface Stretch {
  /** None for Latin, the IPA, Cyrillic and punctuation. */
  script?: Script
  runs: StyledRun[]
}

/** What scripts share with Latin: diacritics, modifier letters, punctuation and symbols. */
const shared = String.raw`[\uFE00-\uFE2F[\u1AB0-\u1EFF]\0-\u036F\u0400-\u052F\u2000-\u2BFF\uA700-\uA7FF]`
const unshared = new RegExp(`[^${shared}]`, 'gv')
/** Direction follows from the letters alone, so that no stray control can turn a line around. */
const directionControls = /\p{Bidi_Control}/gu

/** The pattern of a word in a script, without its punctuation. */
function wordIn({ letters }: Script): string {
  return String.raw`[${letters}--${shared}][[${letters}--${shared}]\p{M}\u200B-\u200D]*`
}

/** Right-to-left words are read as one phrase across spaces, hyphens, stops and brackets. */
function extentOf(script: Script): RegExp {
  const word = wordIn(script)
  const piece = String.raw`(?:${word}|\(${word}\)|\[${word}\])`
  const phrase = String.raw`-?${piece}(?:[ ,.;:!?\-]*${piece})*-?`
  return new RegExp(script.isRightToLeft ? phrase : word, 'vy')
}

const extents = new Map<Script, RegExp>()
const owners = new Map<string, Script | undefined>()

function ownerOf(character: string): Script | undefined {
  if (!owners.has(character))
    owners.set(
      character,
      scripts.find(({ letters }) => new RegExp(letters, 'v').test(character)),
    )
  return owners.get(character)
}

/** Where the stretch lies that has a letter of `script` at `index`. It may open with a hyphen or a bracket. */
function spanAt(text: string, index: number, least: number, script: Script): [number, number] | null {
  if (!extents.has(script)) extents.set(script, extentOf(script))
  const extent = extents.get(script)!
  for (let start = Math.max(least, index - 2); start <= index; start++) {
    extent.lastIndex = start
    if (extent.test(text) && extent.lastIndex > index) return [start, extent.lastIndex]
  }
  return null
}

/** The IPA's β, θ and χ are no Greek: they stand alone or beside Latin letters. */
function isPhonetic(text: string, [start, end]: [number, number]): boolean {
  const around = text.slice(Math.max(0, start - 1), start) + text.slice(end, end + 1)
  return /^[βθχ]\p{M}*$/u.test(text.slice(start, end)) || /\p{sc=Latin}/u.test(around)
}

/** Tidied runs, cut where the script changes. A word stays one stretch though part of it is bold. */
export function stretchesOf(given: readonly Run[]): Stretch[] {
  const pieces = given.map((run): StyledRun => {
    const styled = typeof run === 'string' ? { text: run } : run
    return { ...styled, text: printable(styled.text).replace(directionControls, '') }
  })
  const runs = tidied(pieces)
  // A run of punctuation alone separates the items of a list, which keep their order.
  const text = pieces
    .map((piece) => (/^[ ,.;:!?]+$/.test(piece.text) ? '|'.repeat(piece.text.length) : piece.text))
    .join('')
  const stretches: Stretch[] = []
  let done = 0
  const add = (end: number, script?: Script): void => {
    const own = between(runs, done, end)
    if (end > done)
      stretches.push({ script, runs: script && script.name !== 'Greek' ? own.map(upright) : own })
    done = end
  }
  for (const { 0: character, index } of text.matchAll(unshared)) {
    const script = index >= done && ownerOf(character)
    const span = script && spanAt(text, index, done, script)
    if (!span || (script.name === 'Greek' && isPhonetic(text, span))) continue
    add(span[0])
    add(span[1], script)
  }
  add(text.length)
  return stretches
}

/** For a script that has no italic, and would be slanted by force. */
function upright(run: StyledRun): StyledRun {
  return run.style === 'italic' ? { ...run, style: undefined } : run
}

function between(runs: readonly StyledRun[], start: number, end: number): StyledRun[] {
  let offset = 0
  return runs.flatMap((run) => {
    const text = run.text.slice(Math.max(0, start - offset), Math.max(0, end - offset))
    offset += run.text.length
    return text === '' ? [] : { ...run, text }
  })
}

/** For a word processor, which cannot isolate text: marks that keep a right-to-left stretch from turning its neighbours. */
export function fenced(stretch: Stretch): Stretch[] {
  if (!stretch.script?.isRightToLeft) return [stretch]
  const runs = stretch.runs.map((run, index, { length }) => ({
    ...run,
    text: run.text
      .replace(/^[-([]/, index === 0 ? '\u200F$&' : '$&')
      .replace(/[-)\]]$/, index === length - 1 ? '$&\u200F' : '$&'),
  }))
  return [{ ...stretch, runs }, { runs: [{ text: '\u200E' }] }]
}
