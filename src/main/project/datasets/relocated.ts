import type { DatasetForm } from '../../../core/lexicon/dataset.ts'
import { referencesIn } from '../../../core/lexicon/references.ts'

/**
 * Before format 5, a form's own gloss and the source of a judgement had no place, and were imported as kept columns.
 * Tells whether a field's new `value` only says what such an import had of this form in another place.
 */
export function isRelocated(
  property: string | undefined,
  was: string,
  value: string,
  form: DatasetForm,
): boolean {
  if (property === 'concept') return value === form.gloss
  if (property === 'source' && was !== '') return referencesIn(was).join(';') === value
  const hasNewPlace = property === 'gloss' || property === 'source' || property === 'alignment'
  return hasNewPlace && Object.values(form.extra ?? {}).includes(value)
}
