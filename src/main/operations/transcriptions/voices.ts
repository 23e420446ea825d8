import { UserError } from '../../../core/errors.ts'
import { fold } from '../../../core/lexicon/folding.ts'
import type { Voice } from '../../../shared/transcriptions/contract.ts'

export interface InstalledVoice extends Voice {
  /** What selects it in eSpeak NG. */
  file: string
  /** The language codes that it serves, each with its priority. The lowest is the first choice. */
  serves: Map<string, number>
}

/** Reads the table of `espeak-ng --voices`, and sorts it by name. */
export function parseVoices(table: string): InstalledVoice[] {
  const voices = new Map<string, InstalledVoice>()
  const rows = table.matchAll(/^ *(\d+) +(\S+) +\S+ +(\S+) +(\S+)(.*)$/gm)
  for (const [, priority, code = '', name = '', file = '', others = ''] of rows) {
    const id = (voices.has(code.toLowerCase()) ? file.split(/[\\/]/).at(-1)! : code).toLowerCase()
    const serves = new Map(
      [...others.matchAll(/\((\S+) (\d+)\)/g)].map(([, other, rank]) => [other!, Number(rank)]),
    )
    serves.set(id, Number(priority))
    voices.set(id, { id, name: name.replaceAll('_', ' ').trim(), file, serves })
  }
  return [...voices.values()].sort((one, other) => one.name.localeCompare(other.name, 'en'))
}

/** The voice with this id, or else the first choice for this language code: `fr` gives `fr-fr`. */
function voiceFor(voices: readonly InstalledVoice[], code: string): InstalledVoice | undefined {
  return (
    voices.find(({ id }) => id === code) ??
    voices
      .filter(({ serves }) => serves.has(code))
      .sort((one, other) => one.serves.get(code)! - other.serves.get(code)!)[0]
  )
}

/** Fails if there is none. */
export function voiceNamed(voices: readonly InstalledVoice[], code: string): InstalledVoice {
  const voice = voiceFor(voices, code.trim().toLowerCase())
  if (!voice) throw new UserError(`The installed eSpeak NG has no voice “${code}”. Choose one of its own.`)
  return voice
}

/** A language's names in English and in itself. Some of eSpeak NG’s codes are not valid tags, and have none. */
function namesOf(code: string): string[] {
  try {
    return ['en', code].map((locale) => new Intl.DisplayNames(locale, { type: 'language' }).of(code) ?? '')
  } catch {
    return []
  }
}

/**
 * Makes the function that suggests a voice for a language's name, its own name for itself, or its code. The name must
 * match whole: Old French and Proto-Romance are not spelled as French is.
 */
export function voiceSuggester(voices: readonly InstalledVoice[]): (language: string) => Voice | undefined {
  const key = (name: string): string => fold(name).replace(/[^\p{L}\p{N}]/gu, '')
  const codes = [...new Set(voices.flatMap(({ serves }) => [...serves.keys()]))]
  const names: (readonly [string, Voice | undefined])[] = [
    ...codes.flatMap((code) =>
      [code, ...namesOf(code)].map((name) => [name, voiceFor(voices, code)] as const),
    ),
    ...voices.map((voice) => [voice.name, voice] as const),
    ...voices.map(
      (voice) => [/^Chinese \((\w+)/.exec(voice.name)?.[1] ?? voice.name.split(' (')[0]!, voice] as const,
    ),
  ]
  const known = new Map(names.reverse().map(([name, voice]) => [key(name), voice]))
  known.delete('')
  // The voice cmn reads many characters as English; the one for pinyin reads them all as Mandarin.
  const pinyin = voices.find(({ id }) => id === 'cmn-latn-pinyin')
  return (language) => {
    const voice = known.get(key(language))
    return voice?.id === 'cmn' ? (pinyin ?? voice) : voice
  }
}
