import type { Word } from '../../../core/lexicon/cognates.ts'
import { sameWord } from '../../../core/lexicon/evidence.ts'
import { draftProfile, type ProfileRule } from '../../../core/profiles/profile.ts'
import { sourcesIn } from '../../../core/sources/names.ts'
import { profilesBySource, readingOf, underProfile } from '../../../core/sources/reading.ts'
import type { ProfileTrial } from '../../../shared/profiles/contract.ts'
import { retypeForm } from '../edits/forms.ts'
import { noteUnknown, profileOf } from '../profiles.ts'
import { conventionsOf } from '../queries/conventions.ts'
import { packed, type Sql, unpacked } from '../sql.ts'
import { sourceRulesOf } from './sources.ts'

interface SourceProfile {
  language: number
  source: string
  rules: readonly ProfileRule[]
  replacesGiven?: boolean
}

interface CitingForm {
  id: number
  text: string
  segments: Word
  source: string
}

/** An accepted proposal is spelled from its segments, and not by any source. */
function formsWhere(sql: Sql, column: 'id' | 'language_id', id: number): CitingForm[] {
  return sql
    .all<Omit<CitingForm, 'segments'> & { segments: string }>(
      `SELECT id, text, segments, source FROM entries WHERE ${column} = ? AND origin <> 'model' ORDER BY id`,
      id,
    )
    .map((row) => ({ ...row, segments: unpacked(row.segments) }))
}

const formsCiting = (sql: Sql, language: number, source: string): CitingForm[] =>
  formsWhere(sql, 'language_id', language).filter((form) => sourcesIn(form.source).includes(source))

/** The source's graphemes, each as the language's profile reads it, or else the IPA rules. */
export function draftForSource(sql: Sql, language: number, source: string): ProfileRule[] {
  const texts = formsCiting(sql, language, source).map(({ text }) => text.replace(/^\*\s*/, ''))
  const general = profileOf(sql, language)
  return draftProfile(texts, conventionsOf(sql, language)).flatMap(({ grapheme, output }) => {
    const own = general.filter((rule) => rule.grapheme === grapheme)
    return own.length > 0 ? own : { grapheme, output }
  })
}

async function resegment(
  sql: Sql,
  { language, source, rules, replacesGiven }: SourceProfile,
): Promise<Omit<ProfileTrial, 'changes'> & { changes: (CitingForm & { after: Word })[] }> {
  const [inUse, general] = [sourceRulesOf(sql, language), profileOf(sql, language)]
  const tried = new Map(inUse).set(source, rules)
  if (rules.length === 0) tried.delete(source)
  const [before, after] = [profilesBySource(inUse, general), profilesBySource(tried, general)]
  const [forms, conventions] = [formsCiting(sql, language, source), conventionsOf(sql, language)]
  const unknown = new Map<string, ProfileTrial['unknown'][number]>()
  const changes: (CitingForm & { after: Word })[] = []
  let given = 0
  await sql.each(forms, (form) => {
    const profile = after(form.source)
    // Without a profile for the language, the letters that a source has no rule for are IPA.
    if (general.length > 0) noteUnknown(unknown, form.text, profile(form.text, conventions).unknown)
    const amended = underProfile(form, before(form.source), profile, conventions)
    const whole = readingOf(form, profile, conventions)
    const isGiven = whole.length > 0 && !sameWord(whole, amended)
    if (isGiven) given++
    const segments = isGiven && replacesGiven ? whole : amended
    if (!sameWord(segments, form.segments)) changes.push({ ...form, after: segments })
  })
  const ranked = [...unknown.values()].sort((one, other) => other.count - one.count)
  return { forms: forms.length, segmented: 0, given, unknown: ranked, changes }
}

export async function trySourceProfile(sql: Sql, profile: SourceProfile): Promise<ProfileTrial> {
  const { changes, ...trial } = await resegment(sql, profile)
  return {
    ...trial,
    changes: changes.map(({ text, segments, after }) => ({
      text,
      before: packed(segments),
      after: packed(after),
    })),
  }
}

/** Stores a source's profile, or removes it, and has the segments of its forms follow. Answers with the number changed. */
export async function applySourceProfile(sql: Sql, profile: SourceProfile): Promise<number> {
  const { language, source, rules } = profile
  const { changes } = await resegment(sql, profile)
  if (rules.length === 0)
    sql.run(
      `DELETE FROM source_profiles
       WHERE language_id = ? AND source = ? AND transcription_id = (SELECT transcription_id FROM project)`,
      language,
      source,
    )
  else
    sql.run(
      `INSERT INTO source_profiles (language_id, source, transcription_id, rules)
       SELECT ?, ?, transcription_id, ? FROM project WHERE true ON CONFLICT DO UPDATE SET rules = excluded.rules`,
      language,
      source,
      JSON.stringify(rules),
    )
  await sql.each(changes, ({ id, text, after }) => retypeForm(sql, id, text, after))
  return changes.length
}

/** Reads a form by the profile of the source that it is about to get. */
export function followSource(sql: Sql, id: number, language: number, source: string): void {
  const own = sourceRulesOf(sql, language)
  const [form] = own.size > 0 ? formsWhere(sql, 'id', id) : []
  if (!form) return
  const profile = profilesBySource(own, profileOf(sql, language))
  const segments = underProfile(form, profile(form.source), profile(source), conventionsOf(sql, language))
  if (!sameWord(segments, form.segments)) retypeForm(sql, id, form.text, segments)
}
