import type { Conventions } from '../../../core/lexicon/conventions.ts'
import { ambiguousSigns, conventionsShownBy } from '../../../core/lexicon/guessing.ts'
import type { Settled } from '../../../core/lexicon/typing.ts'
import { type Sql, unpacked } from '../sql.ts'

/** What the signs in a language's forms were taken to mean. */
export function conventionsOf(sql: Sql, language: number): Conventions {
  const forms = sql.all<{ text: string; segments: string }>(
    'SELECT text, segments FROM entries WHERE language_id = ? AND text GLOB ? LIMIT 300',
    language,
    `*[${ambiguousSigns}]*`,
  )
  return conventionsShownBy(forms.map(({ text, segments }) => ({ text, segments: unpacked(segments) })))
}

/** `conventionsOf`, looked up when it is first needed. */
export function settledIn(sql: Sql, language: number): Settled {
  let conventions: Conventions | undefined
  return () => (conventions ??= conventionsOf(sql, language))
}
