import type { DatasetForm } from '../../core/lexicon/dataset.ts'
import { compileProfile, draftProfile, type ProfileRule } from '../../core/profiles/profile.ts'
import { conventionsShownBy, isReadByRule } from '../../core/lexicon/guessing.ts'
import type { ProfileTrial } from '../../shared/profiles/contract.ts'
import { retypeForm } from './edits/forms.ts'
import { conventionsOf } from './queries/conventions.ts'
import { currentTranscription } from './queries/transcriptions.ts'
import { packed, type Sql, unpacked } from './sql.ts'
import { profilesBySource, underProfile } from '../../core/sources/reading.ts'
import { sourceRulesOf } from './sources/sources.ts'

const ofLanguage = 'language_id = ? AND transcription_id = (SELECT transcription_id FROM project)'

interface Written {
  id: number
  text: string
  segments: string
  source: string
}

/** No rules if the language has no profile. */
export function profileOf(
  sql: Sql,
  language: number,
  transcription = currentTranscription(sql),
): ProfileRule[] {
  const rules = sql.value<string>(
    'SELECT rules FROM profiles WHERE language_id = ? AND transcription_id = ?',
    language,
    transcription,
  )
  return JSON.parse(rules ?? '[]') as ProfileRule[]
}

/** The asterisk of a reconstruction is no grapheme. */
const bare = (text: string): string => text.replace(/^\*\s*/, '')

function isSpaced(text: string, segments: string): boolean {
  return segments.includes(' ') && bare(text) === segments
}

function formsOf(sql: Sql, language: number): { raw: Written[]; total: number } {
  const forms = sql.all<Written & { origin: string }>(
    'SELECT id, text, segments, source, origin FROM entries WHERE language_id = ? ORDER BY id',
    language,
  )
  // An accepted proposal is spelled from its segments, not in the language's orthography.
  const raw = forms.filter(({ text, segments, origin }) => !isSpaced(text, segments) && origin !== 'model')
  return { raw, total: forms.length }
}

/**
 * Segments imported forms by the language's profile, unless the file gave segments, and then by their source's.
 * Undefined without any profile.
 */
export function rawTextReader(
  sql: Sql,
  language: number,
  transcription: number,
): ((form: DatasetForm) => DatasetForm) | undefined {
  const rules = profileOf(sql, language, transcription)
  const own = sourceRulesOf(sql, language, transcription)
  if (rules.length === 0 && own.size === 0) return undefined
  const [profile, bySource] = [compileProfile(rules), profilesBySource(own, rules)]
  return (form) => {
    if (form.origin === 'model') return form
    const conventions = conventionsShownBy([form])
    const read = rules.length > 0 && isReadByRule(form) ? profile(form.text, conventions).segments : []
    const usual = read.length > 0 ? { ...form, segments: read } : form
    if (own.size === 0) return usual
    return { ...usual, segments: underProfile(usual, profile, bySource(form.source ?? ''), conventions) }
  }
}

/** Counts a form under each of its graphemes that have no rule. */
export function noteUnknown(
  unknown: Map<string, ProfileTrial['unknown'][number]>,
  text: string,
  graphemes: readonly string[],
): void {
  for (const grapheme of graphemes) {
    const entry = unknown.get(grapheme) ?? { grapheme, count: 0, examples: [] }
    unknown.set(grapheme, entry)
    entry.count++
    if (entry.examples.length < 3 && !entry.examples.includes(text)) entry.examples.push(text)
  }
}

export function draftFor(sql: Sql, language: number): ProfileRule[] {
  const texts = formsOf(sql, language).raw.map(({ text }) => bare(text))
  return draftProfile(texts, conventionsOf(sql, language)).map(({ grapheme, output }) => ({
    grapheme,
    output,
  }))
}

/**
 * A form of which the rules would leave nothing keeps its segments. So does one that the linguist or its source has
 * cut otherwise than Urform would, unless `replacesGiven`.
 */
async function resegment(
  sql: Sql,
  language: number,
  rules: readonly ProfileRule[],
  replacesGiven: boolean,
): Promise<Omit<ProfileTrial, 'changes'> & { changes: (Written & { after: string })[] }> {
  const { raw, total } = formsOf(sql, language)
  const own = sourceRulesOf(sql, language)
  const [profile, earlier] = [profilesBySource(own, rules), profilesBySource(own, profileOf(sql, language))]
  const conventions = conventionsOf(sql, language)
  const isAutomatic = ({ text, segments, source }: Written): boolean =>
    isReadByRule({ text, segments: unpacked(segments) }) ||
    packed(earlier(source)(text, conventions).segments).normalize('NFC') === segments.normalize('NFC')
  let given = 0
  const unknown = new Map<string, ProfileTrial['unknown'][number]>()
  const changes: (Written & { after: string })[] = []
  await sql.each(rules.length > 0 ? raw : [], (form) => {
    const read = profile(form.source)(form.text, conventions)
    noteUnknown(unknown, form.text, read.unknown)
    const after = packed(read.segments)
    if (after === '' || after.normalize('NFC') === form.segments.normalize('NFC')) return
    const isGiven = !isAutomatic(form)
    if (isGiven) given++
    if (replacesGiven || !isGiven) changes.push({ ...form, after })
  })
  return {
    forms: total,
    segmented: total - raw.length,
    given,
    unknown: [...unknown.values()].sort((one, other) => other.count - one.count),
    changes,
  }
}

export async function tryProfile(
  sql: Sql,
  language: number,
  rules: readonly ProfileRule[],
  replacesGiven = false,
): Promise<ProfileTrial> {
  const trial = await resegment(sql, language, rules, replacesGiven)
  const changes = trial.changes.map(({ text, segments, after }) => ({ text, before: segments, after }))
  return { ...trial, changes }
}

/** Stores a profile and segments the language's forms by it, leaving their text. Answers with the number changed. */
export async function applyProfile(
  sql: Sql,
  language: number,
  rules: readonly ProfileRule[],
  replacesGiven = false,
): Promise<number> {
  const { changes } = await resegment(sql, language, rules, replacesGiven)
  if (rules.length === 0) sql.run(`DELETE FROM profiles WHERE ${ofLanguage}`, language)
  else {
    sql.run(
      `INSERT INTO profiles (language_id, transcription_id, rules) SELECT ?, transcription_id, ? FROM project WHERE true
       ON CONFLICT DO UPDATE SET rules = excluded.rules`,
      language,
      JSON.stringify(rules),
    )
  }
  await sql.each(changes, ({ id, text, after }) => retypeForm(sql, id, text, unpacked(after)))
  return changes.length
}
