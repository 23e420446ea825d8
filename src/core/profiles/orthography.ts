// How a linguist writes the segments of one language: `ng` for `ŋ`, `aa` for `aː`, `õ` for `o ∼`. It is never stored, but
// learned from the text beside the segments of the language's forms, and from its orthography profile.
import { commonest, tally } from '../correspondences/tally.ts'
import type { Word } from '../lexicon/cognates.ts'
import type { Written } from '../lexicon/corrections.ts'
import { stretchesOf } from '../lexicon/respelling.ts'
import { isOpen, optionsOf, tokenFor } from '../phonology/alternatives.ts'
import { analysed, isBoundary, segment, spell } from '../phonology/segments.ts'
import type { ProfileRule } from './profile.ts'

/** In both lists, several segments are joined by spaces. */
export interface Orthography {
  /** The letters for a segment, or for a few that are written as one. */
  letters: ReadonlyMap<string, string>
  /** By what the IPA rules make of some letters, the segments that they stand for where that is something else. */
  sounds: ReadonlyMap<string, string>
}

/** Each segment is written as itself. */
export const plainOrthography: Orthography = { letters: new Map(), sounds: new Map() }

/** How many forms are asked how a segment is written. */
const examples = 7
/** The most tokens that are written, or read, as one. */
const longestRun = 4

/** Text that only spaces out its segments shows no spelling. */
const isSpaced = ({ text, segments }: Written): boolean =>
  segments.length > 1 && text.replace(/^\*\s*/, '').normalize() === segments.join(' ').normalize()

/** The first few forms with each segment, which are all that `learnOrthography` needs. */
export function sampleOf(forms: readonly Written[]): Written[] {
  const seen = new Map<string, number>()
  const sample = forms.filter((form) => {
    if (!form.segments.some((sound) => (seen.get(sound) ?? 0) < examples) || isSpaced(form)) return false
    for (const sound of new Set(form.segments)) seen.set(sound, (seen.get(sound) ?? 0) + 1)
    return true
  })
  // One segment alone looks the same whether or not its language is spaced.
  return sample.some(({ text, segments }) => segments.length > 1 || text !== segments[0]) ? sample : []
}

/** Cuts a word into the longest runs that `known` has, and single tokens. */
function runsOf(word: Word, known: ReadonlyMap<string, string>): string[] {
  const runs: string[] = []
  for (let start = 0; start < word.length;) {
    let end = Math.min(word.length, start + longestRun)
    while (end > start + 1 && !known.has(word.slice(start, end).join(' '))) end--
    runs.push(word.slice(start, end).join(' '))
    start = end
  }
  return runs
}

const soundsOf = (segments: Word): Word => segments.map(analysed).filter((sound) => sound !== '')

/** A word as running text. Brackets stay, and what they enclose is written in the same way. */
export function write(word: Word, orthography: Orthography = plainOrthography): string {
  const { letters } = orthography
  const within = (option: Word): string => write(option, orthography)
  const written = (run: string): string =>
    isOpen(run) && optionsOf(run).some((option) => within(option) !== spell(option))
      ? tokenFor(optionsOf(run), within)
      : (letters.get(run) ?? spell([run]))
  return letters.size === 0 ? spell(word) : runsOf(soundsOf(word), letters).map(written).join('')
}

/** The segments that text stands for, given what the IPA rules have made of it. */
export function reread(word: Word, orthography: Orthography): Word {
  const { sounds } = orthography
  return runsOf(word, sounds).flatMap((run) => {
    if (!isOpen(run)) return (sounds.get(run) ?? run).split(' ')
    const options = optionsOf(run)
    const read = options.map(
      (option) => sounds.get(option.flatMap((each) => segment(each)).join(' '))?.split(' ') ?? option,
    )
    return read.every(({ length }) => length < 2) && read.join() !== options.join() ? tokenFor(read) : run
  })
}

/** Each segment with the first grapheme that the profile gives it, and at best one that gives it wherever it stands. */
function lettersByProfile(rules: readonly ProfileRule[]): Map<string, string> {
  const isBound = ({ grapheme, left, right }: ProfileRule): boolean =>
    Boolean(left || right) || /^\^|\$$/.test(grapheme)
  const letters = new Map<string, string>()
  for (const { grapheme, output } of rules.toSorted(
    (one, other) => Number(isBound(one)) - Number(isBound(other)),
  )) {
    const sounds = soundsOf(output.normalize().match(/\S+/g) ?? [])
    const [key, written] = [sounds.join(' '), grapheme.replace(/^\^|\$$/g, '')]
    if (key && key !== 'NULL' && written && !sounds.some(isBoundary) && !letters.has(key))
      letters.set(key, written)
  }
  return letters
}

const bare = (text: string): string =>
  text
    .normalize('NFD')
    .replace(/[^\p{L}\p{M}]/gu, '')
    .toLowerCase()

function occurrences(run: string, words: readonly Word[]): number {
  return words.reduce(
    (sum, word) => sum + ` ${word.join('  ')} `.split(` ${run.replaceAll(' ', '  ')} `).length - 1,
    0,
  )
}

/** Text that no table of letters would give, such as Chinese characters beside IPA, teaches nothing. */
function lettersByText(forms: readonly Written[], known: ReadonlyMap<string, string>): Map<string, string> {
  const values = new Map([...known].map(([sounds, letters]) => [letters, sounds.split(' ')]))
  const read = (letter: string): Word =>
    values.get(letter) ?? values.set(letter, segment(letter)).get(letter)!
  const stretches = forms
    .flatMap(({ text, segments }) => stretchesOf(text.normalize(), soundsOf(segments), read))
    .filter(
      ({ segments }) => segments.length > 0 && !segments.some((token) => isBoundary(token) || isOpen(token)),
    )
  const words = forms.map(({ segments }) => soundsOf(segments))
  const letters = new Map<string, string>()
  for (const [run, found] of Map.groupBy(stretches, ({ segments }) => segments.join(' '))) {
    const [[text, count]] = tally(found.map(({ text }) => text.replace(/[.*()[\]\s-]/g, ''))) as [
      [string, number],
    ]
    // One form that was cut by hand does not make a letter stand for a second sound.
    const isUsual = run.includes(' ')
      ? count > 1 && 2 * count > occurrences(run, words)
      : count > 1 || text === run || occurrences(text, words) === 0
    if (text !== '' && isUsual) letters.set(run, text)
  }
  const learned = { ...plainOrthography, letters: new Map([...known, ...letters]) }
  const right = forms.filter(({ text, segments }) => bare(write(segments, learned)) === bare(text))
  return 2 * right.length > forms.length ? letters : new Map()
}

/** The forms prevail over the profile, which may have several graphemes for a segment. */
export function learnOrthography(forms: readonly Written[], rules: readonly ProfileRule[] = []): Orthography {
  const byProfile = lettersByProfile(rules)
  const letters = new Map([...byProfile, ...lettersByText(forms, byProfile)])
  const words = forms.map(({ segments }) => soundsOf(segments))
  const sounds = new Map<string, string>()
  for (const [read, alike] of Map.groupBy(letters, ([, text]) => segment(text).join(' '))) {
    if (read === '' || read.split(' ').some(isBoundary) || alike.every(([run]) => run === read)) continue
    // Letters that stand for several things are read as the commonest, which may be their own value.
    const isOwn = write(read.split(' '), { letters, sounds }) === alike[0]![1]
    const runs = new Set([...alike.map(([run]) => run), ...(isOwn ? [read] : [])])
    const likeliest = commonest(
      [...runs].flatMap((run) => Array<string>(1 + occurrences(run, words)).fill(run)),
    )!
    // Letters that only one form has as a single segment are no digraph yet.
    const isLone = likeliest === read.replaceAll(' ', '') && occurrences(likeliest, words) < 2
    if (likeliest !== read && !isLone) sounds.set(read, likeliest)
  }
  return { letters, sounds }
}

/** For what may be a sound of either of two languages. The first prevails. */
export function blended(first: Orthography, second: Orthography): Orthography {
  return { ...first, letters: new Map([...second.letters, ...first.letters]) }
}
