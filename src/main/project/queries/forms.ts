import type { Word } from '../../../core/lexicon/cognates.ts'
import { conceptSpeller } from '../../../core/lexicon/dataset.ts'
import { fold } from '../../../core/lexicon/folding.ts'
import { inventoryOf } from '../../../core/phonology/inventory.ts'
import type { Answer, Checked } from '../../../shared/contract.ts'
import type { FormPlace, LooseForm } from '../../../shared/lexicon/contract.ts'
import { type Sql, unpacked } from '../sql.ts'
import { isOnlyEntry, standing } from './order.ts'

export interface PlacedForm extends FormPlace {
  segments: Word
}

/** A language's forms, each with the first set that has it. Protoforms that no longer stand are left out. */
export function formsOf(sql: Sql, language: number, { withEntries = true } = {}): PlacedForm[] {
  return sql
    .all<Omit<PlacedForm, 'segments'> & { segments: string }>(
      `SELECT entries.id AS form, language_id AS language, text, segments, min(set_id) AS "set"
       FROM entries LEFT JOIN memberships ON form_id = entries.id
       WHERE language_id = ? AND (status IS NULL OR ${standing}) AND (? OR NOT ${isOnlyEntry('entries')})
       GROUP BY entries.id`,
      language,
      Number(withEntries),
    )
    .map((row) => ({ ...row, segments: unpacked(row.segments) }))
}

export function inventory(sql: Sql, language: number): Answer<'lexicon.inventory'> {
  const glossOf = ({ set, form }: FormPlace): string =>
    sql.value<string>(
      `SELECT coalesce(nullif(gloss, ''), (SELECT gloss FROM sets WHERE id = ?)) FROM forms WHERE id = ?`,
      set,
      form,
    ) ?? ''
  return inventoryOf(formsOf(sql, language)).map((entry) => ({
    ...entry,
    examples: entry.examples.map((example) => ({ ...example, gloss: glossOf(example) })),
  }))
}

export function formCounts(sql: Sql): Record<number, number> {
  const rows = sql.all<{ id: number; count: number }>(
    'SELECT language_id AS id, count(*) AS count FROM forms GROUP BY language_id',
  )
  return Object.fromEntries(rows.map(({ id, count }) => [id, count]))
}

/** The forms that are in no set, by concept and then by language. A dictionary's entries have a view of their own. */
export function looseForms(
  sql: Sql,
  { search, language }: Checked<'lexicon.looseForms'>,
): Answer<'lexicon.looseForms'> {
  const found = sql.all<LooseForm>(
    `SELECT entries.id, language_id AS language, text, transcript, gloss, note, coalesce(concept, gloss) AS meaning
     FROM all_entries AS entries JOIN languages ON languages.id = language_id
     WHERE language_id = coalesce(?, language_id) AND NOT EXISTS (SELECT 1 FROM memberships WHERE form_id = entries.id)
       AND NOT ${isOnlyEntry('entries')}
     ORDER BY position, entries.id`,
    language ?? null,
  )
  const spelled = conceptSpeller()
  const rows = [...Map.groupBy(found, ({ meaning }) => spelled(meaning))]
    .sort(([one], [other]) => Number(one === '') - Number(other === '') || one.localeCompare(other, 'en'))
    .flatMap(([meaning, forms]) => forms.map((form) => ({ ...form, meaning })))
  const wanted = fold(search)
  return wanted === ''
    ? rows
    : rows.filter(({ text, gloss, meaning }) => fold(`${text}|${gloss}|${meaning}`).includes(wanted))
}
