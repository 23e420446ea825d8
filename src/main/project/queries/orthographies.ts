import { cached } from '../../../core/cache.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import { learnOrthography, type Orthography, sampleOf, write } from '../../../core/profiles/orthography.ts'
import type { ProfileRule } from '../../../core/profiles/profile.ts'
import { type Sql, unpacked } from '../sql.ts'
import { governingSource } from '../../../core/sources/reading.ts'
import { sourceRulesOf } from '../sources/sources.ts'

/** A language's earliest forms settle how it is written. */
const mostForms = 3000

const slotsOf = cached<Sql, [], Map<number, object>>(() => new Map())

const learned = cached(
  (_slot: object, ...material: Parameters<typeof learnOrthography>) => learnOrthography(...material),
  (_, ...material) => [JSON.stringify(material)],
)

const current = cached(
  (slot: object, sql: Sql, language: number) => {
    // What Urform wrote itself is no evidence.
    const forms = sql.all<{ text: string; segments: string; source: string }>(
      `SELECT text, segments, source FROM entries WHERE language_id = ? AND origin IN ('imported', 'typed') ORDER BY id LIMIT ?`,
      language,
      mostForms,
    )
    const rules = sql.value<string>(
      'SELECT rules FROM profiles JOIN project USING (transcription_id) WHERE language_id = ?',
      language,
    )
    // Nor is a source with a spelling of its own, unless there is no other.
    const own = sourceRulesOf(sql, language)
    const usual = forms.filter(({ source }) => governingSource(source, own) === undefined)
    const sample = sampleOf(
      (usual.length > 0 ? usual : forms).map(({ text, segments }) => ({
        text,
        segments: unpacked(segments),
      })),
    )
    return learned(slot, sample, JSON.parse(rules ?? '[]') as ProfileRule[])
  },
  (_, sql) => [sql.revisions.of('project', 'forms', 'transcripts', 'profiles', 'source_profiles')],
)

/** How a language is written in the current transcription. */
export function orthographyOf(sql: Sql, language: number): Orthography {
  const slots = slotsOf(sql)
  if (!slots.has(language)) slots.set(language, {})
  return current(slots.get(language)!, sql, language)
}

export async function orthographiesOf(
  sql: Sql,
  languages: readonly number[],
): Promise<Map<number, Orthography>> {
  const found = new Map<number, Orthography>()
  for (const language of languages) {
    found.set(language, orthographyOf(sql, language))
    await sql.pause()
  }
  return found
}

/** The text to store beside segments that Urform has proposed. */
export function textFor(sql: Sql, language: number, segments: Word): string {
  const isSpaced = sql.value('SELECT spaced FROM languages WHERE id = ?', language)
  return isSpaced ? segments.join(' ') : write(segments, orthographyOf(sql, language))
}
