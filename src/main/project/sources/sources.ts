import { cached } from '../../../core/cache.ts'
import { UserError } from '../../../core/errors.ts'
import type { ProfileRule } from '../../../core/profiles/profile.ts'
import { sourcesIn } from '../../../core/sources/names.ts'
import type { SourceRules } from '../../../core/sources/reading.ts'
import type { EditOf } from '../../../shared/lexicon/edits.ts'
import type { SourceView } from '../../../shared/sources/contract.ts'
import type { Sql } from '../sql.ts'

type Cited = Pick<SourceView, 'language' | 'source'>

const attested =
  'SELECT id FROM languages WHERE NOT reconstructed AND id IS NOT (SELECT target_id FROM project)'
const exclusions = `SELECT language_id AS language, source FROM excluded_sources WHERE language_id IN (${attested})`

/** The profiles of a language's sources, in the current transcription unless another is given. */
export function sourceRulesOf(sql: Sql, language: number, transcription?: number): SourceRules {
  const rows = sql.all<{ source: string; rules: string }>(
    `SELECT source, rules FROM source_profiles
     WHERE language_id = ? AND transcription_id = coalesce(?, (SELECT transcription_id FROM project))`,
    language,
    transcription ?? null,
  )
  return new Map(rows.map(({ source, rules }) => [source, JSON.parse(rules) as ProfileRule[]]))
}

export function excludedSources(sql: Sql): Cited[] {
  return sql.all<Cited>(exclusions)
}

/** Tells whether a form is left out of the analysis: every work that it cites is. */
export function exclusionTest(sql: Sql): (language: number, source: string) => boolean {
  const byLanguage = Map.groupBy(excludedSources(sql), ({ language }) => language)
  return (language, source) => {
    const excluded = byLanguage.get(language)
    return (
      excluded !== undefined &&
      sourcesIn(source).every((name) => excluded.some((each) => each.source === name))
    )
  }
}

export function excludeSource(sql: Sql, { source, languages, excluded }: EditOf<'excludeSource'>): void {
  const possible = sql.column<number>(attested)
  if (excluded && languages.some((language) => !possible.includes(language)))
    throw new UserError('Only the sources of an attested language can be left out.')
  for (const language of languages)
    sql.run(
      excluded
        ? 'INSERT INTO excluded_sources (language_id, source) VALUES (?, ?) ON CONFLICT DO NOTHING'
        : 'DELETE FROM excluded_sources WHERE language_id = ? AND source = ?',
      language,
      source,
    )
}

/** One that no form cites any more is listed for as long as it has a profile or is left out. */
export const sourcesOf = cached(
  async (sql: Sql): Promise<SourceView[]> => {
    const views = new Map<string, SourceView>()
    function viewOf({ language, source }: Cited): SourceView {
      const key = `${language} ${source}`
      if (!views.has(key)) views.set(key, { language, source, forms: 0, excluded: false, rules: 0 })
      return views.get(key)!
    }
    await sql.each(
      sql.all<Cited & { forms: number }>(
        'SELECT language_id AS language, source, count(*) AS forms FROM forms GROUP BY 1, 2',
      ),
      ({ language, source, forms }) => {
        for (const name of sourcesIn(source)) viewOf({ language, source: name }).forms += forms
      },
    )
    for (const row of excludedSources(sql)) viewOf(row).excluded = true
    for (const row of sql.all<Cited & { rules: number }>(
      `SELECT language_id AS language, source, json_array_length(rules) AS rules
       FROM source_profiles JOIN project USING (transcription_id)`,
    ))
      viewOf(row).rules = row.rules
    const order = sql.column<number>('SELECT id FROM languages ORDER BY position, id')
    const { compare } = new Intl.Collator('und', { numeric: true })
    return [...views.values()].sort(
      (one, other) =>
        Number(one.source === '') - Number(other.source === '') ||
        compare(one.source, other.source) ||
        order.indexOf(one.language) - order.indexOf(other.language),
    )
  },
  (sql) => [sql.revisions.of('project', 'languages', 'forms', 'source_profiles', 'excluded_sources')],
)

export function setsCiting(sql: Sql, source: string, language?: number): Set<number> {
  const groups = sql.all<{ source: string; sets: string }>(
    `SELECT source, json_group_array(set_id) AS sets FROM forms JOIN memberships ON form_id = forms.id
     WHERE language_id = coalesce(?, language_id) GROUP BY source`,
    language ?? null,
  )
  return new Set(
    groups.flatMap((group) =>
      sourcesIn(group.source).includes(source) ? (JSON.parse(group.sets) as number[]) : [],
    ),
  )
}
