import { conceptOf, type DatasetConcept } from '../../../core/lexicon/dataset.ts'
import type { Reading } from '../reading.ts'

/** The columns in which a wordlist carries what belongs to a form's concept, and to its memberships. */
export const carriedHeaders = { concepticon: 'CONCEPTICON_SET', source: 'JUDGED_BY' } as const

/** Puts back what Urform's own wordlist has in those columns, which are read as kept ones. */
export function restoreCarried({ dataset, columns }: Pick<Reading, 'dataset' | 'columns'>): void {
  const { concepticon, source } = carriedHeaders
  if (!columns.forms.includes(concepticon) && !columns.forms.includes(source)) return
  for (const member of dataset.sets.flatMap(({ members }) => members)) {
    const given = dataset.forms[member.form]!.extra?.[source]
    if (given) member.source = given
  }
  const concepts = new Map<string, DatasetConcept>()
  for (const form of dataset.forms) {
    const { [concepticon]: id, ...extra } = form.extra ?? {}
    delete extra[source]
    const name = conceptOf(form)
    if (id && name && !concepts.has(name)) concepts.set(name, { name, concepticon: id })
    if (Object.keys(extra).length > 0) form.extra = extra
    else delete form.extra
  }
  if (concepts.size > 0) dataset.concepts = [...concepts.values()]
  if (columns.forms.includes(source)) columns.members.push('source')
  columns.forms = columns.forms.filter((header) => header !== concepticon && header !== source)
}
