import { kindOf } from '../phonology/ipa.ts'
import { segment } from '../phonology/segments.ts'
import { type Notation, notationOf, withIpaSigns } from './notation.ts'

/** What a voice made of a text. `_` parts the phonemes, and `‗` is an underscore in the name of one. */
export interface VoiceAnswer {
  ipa: string
  /** The same under eSpeak NG's own names, if it `needsNames`. */
  names?: string
}

export interface Sounds {
  segments: string[]
  /** What could not be turned into IPA, as it was printed. */
  unknown: string[]
}

interface Phoneme {
  stress: string
  sound: string
  tone?: string
}

const languageSwitch = /\(([^()]*)\)/g
const affricate = /([td]\p{M}*(?=[szʃʒɕʑʂʐɬ])|[ʈɖ](?=[ʂʐ])|p(?=f)|c(?=[çɕ])|ɟ(?=[ʝʑ]))/gu
const notIpa = /[^\p{L}\p{M}\p{Sk}]|[\^`A-Z]/gu

/** Whether the voice read some of it by another language's rules, as in `(en)_f_ʊ_t_(fr)`. */
export function isForeign(ipa: string): boolean {
  return ipa.search(languageSwitch) >= 0
}

/** Whether a voice's answers in IPA lose something that its own names of phonemes keep. */
export function needsNames(voice: string): boolean {
  const { named, tones } = notationOf(voice)
  return named !== undefined || tones === 'contours'
}

/** What the voice is known to get wrong in a text that is spelled so. */
export function faultsOf(text: string, voice: string): string[] {
  return (notationOf(voice).faults ?? []).flatMap(([spelling, fault]) => (spelling.test(text) ? fault : []))
}

/**
 * The segments of an answer. An affricate is one, with a tie bar; a diphthong is two; stress is one of its own, and so
 * is a tone, after its syllable. A sound that cannot be had is `?`.
 */
export function soundsOf({ ipa, names = '' }: VoiceAnswer, voice: string): Sounds {
  const unknown: string[] = []
  const namedWords = names.split(/\s+/)
  let isOwn = true
  const segments = ipa.split(/\s+/).flatMap((word, at) => {
    const printed = word.split('_')
    const named = namesBeside(printed, namedWords[at]?.split('_') ?? [])
    const phonemes = printed.flatMap((text, index): Phoneme[] => {
      for (const [, language = ''] of text.matchAll(languageSwitch))
        isOwn = !isOwn && notationOf(language) === notationOf(voice)
      const bare = text.replace(languageSwitch, '')
      if (bare === '') return []
      const phoneme = phonemeOf(bare, named[index], isOwn ? notationOf(voice) : {}, unknown)
      // A tone language's voice puts a tone on foreign words too.
      return [isOwn ? phoneme : { ...phoneme, tone: undefined }]
    })
    return withTones(paired(phonemes, notationOf(voice)), notationOf(voice))
  })
  return { segments: segments.reduce(withModifier, []), unknown }
}

/** The name of each printed phoneme; none if the two do not line up. */
function namesBeside(printed: readonly string[], names: readonly string[]): (string | undefined)[] {
  // In IPA, these are printed as a raised letter, with no separator before it.
  const separate = names.filter((name) => !/^(;|‗j|I\^|#X\d|<h>)$/.test(name))
  const fitting = [names, separate].find(({ length }) => length === printed.length) ?? []
  return fitting.map((name) => name.replace(/^[',%=]+/, ''))
}

function phonemeOf(text: string, name: string | undefined, notation: Notation, unknown: string[]): Phoneme {
  // Tone 3 is printed as the vowel ɜ. Punjabi's one tone is +, and 7 is tone 1 at the end of a clause.
  const toned = notation.tones ? /^([ˈˌ]?)(.+?)([\dɜ+])?$/u : /^([ˈˌ]?)(.+?)(\d)?$/u
  const [, stress = '', body = '', digit] = toned.exec(text)!
  let tone = digit?.replace('ɜ', '3').replace(/[7+]/, '1')
  if (tone && notation.tones === 'contours') {
    tone = new RegExp(`${tone}\\d*$`).exec(name ?? '')?.[0]
    if (!tone) unknown.push(text)
    tone ??= '?'
  }
  const [, short = '', length = ''] = /^(.+?)(ː*)$/u.exec(body)!
  const known = notation.named?.[name?.replace(/:$/, '') ?? ''] ?? notation.printed?.[short]
  const sound = known
    ? known + length
    : withIpaSigns(notation.variants ? body.replace(notation.variants, '') : body)
  const letters = sound.replace(notIpa, (sign) => (sign === '?' ? sign : '')).replace(/\?+/, '?')
  if (sound.search(notIpa) >= 0) unknown.push(name ?? body)
  return { stress, sound: letters || '?', tone }
}

function paired(phonemes: readonly Phoneme[], { pairs = {} }: Notation): Phoneme[] {
  const joined: Phoneme[] = []
  for (const phoneme of phonemes) {
    const last = joined.at(-1)
    const sound = last && pairs[`${last.sound} ${phoneme.sound}`]
    if (sound) last.sound = sound
    else joined.push(phoneme)
  }
  return joined
}

const raised = (tone: string): string => tone.replace(/\d/g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)]!)

/** The segments of a word. eSpeak NG puts a tone after its vowel, and a linguist after the coda. */
function withTones(phonemes: readonly Phoneme[], notation: Notation): string[] {
  const isNucleus = ({ sound, tone }: Phoneme): boolean => !!tone || kindOf(sound) === 'vowel'
  const tones = new Map<number, string>()
  const codas = new Set<number>()
  for (const [at, { tone }] of phonemes.entries()) {
    if (!tone) continue
    const rest = phonemes.slice(at + 1)
    const next = rest.findIndex(isNucleus)
    // Between two vowels, a lone consonant begins the next syllable, unless it is Mandarin's ŋ.
    const closes = next > 1 || (next === 1 && rest[0]!.sound === 'ŋ' && notation.tones === 'contours')
    const end = at + (next < 0 ? rest.length : Number(closes && kindOf(rest[1]!.sound) !== 'glide'))
    tones.set(end, raised(tone))
    if (end > at) codas.add(end)
  }
  return phonemes.flatMap(({ stress, sound }, at) => {
    // A stop that closes a syllable is not released, whatever its name means elsewhere.
    const spoken = codas.has(at) ? sound.replace(/ʰ$/, '') : sound
    return [
      ...segment(stress + spoken.replace(affricate, '$1\u0361')),
      ...(tones.has(at) ? [tones.get(at)!] : []),
    ]
  })
}

/** Some voices give palatalisation or length as a phoneme of its own. */
function withModifier(sounds: string[], sound: string): string[] {
  const last = /^[ʲʷʰːˑ]+$/.test(sound) && kindOf(sounds.at(-1) ?? 'ˈ') !== 'tone' ? sounds.pop() : undefined
  sounds.push(last === undefined ? sound : last.endsWith(sound) ? last : last + sound)
  return sounds
}
