import { conceptOf, type DatasetConcept, type DatasetSet } from '../../../core/lexicon/dataset.ts'
import type { Reading } from '../reading.ts'
import { judgementOriginOf } from '../table/values.ts'
import { restoreSpans, spansHeader } from './spans.ts'

/** The columns in which a wordlist carries what belongs to a form's concept, and to its memberships. */
export const carriedHeaders = {
  concepticon: 'CONCEPTICON_SET',
  source: 'JUDGED_BY',
  origin: 'JUDGED_HOW',
  preform: 'OWN_PREFORM',
} as const

/** Puts back what Urform's own wordlist has in those columns, which are read as kept ones. `sets` are by their numbers. */
export function restoreCarried(
  { dataset, columns }: Pick<Reading, 'dataset' | 'columns'>,
  sets: ReadonlyMap<string, DatasetSet>,
): void {
  const { concepticon, source, origin, preform } = carriedHeaders
  const headers: string[] = [concepticon, source, origin, preform, spansHeader]
  if (!headers.some((header) => columns.forms.includes(header))) return
  for (const member of dataset.sets.flatMap(({ members }) => members)) {
    const given = dataset.forms[member.form]!.extra?.[source]
    if (given) member.source = given
    const how = judgementOriginOf(dataset.forms[member.form]!.extra?.[origin])
    if (how) member.origin = how
    const own = dataset.forms[member.form]!.extra?.[preform]
    if (own) member.preform = own
  }
  restoreSpans(dataset, sets)
  const concepts = new Map<string, DatasetConcept>()
  for (const form of dataset.forms) {
    const { [concepticon]: id, ...extra } = form.extra ?? {}
    delete extra[source]
    delete extra[origin]
    delete extra[preform]
    const name = conceptOf(form)
    if (id && name && !concepts.has(name)) concepts.set(name, { name, concepticon: id })
    if (Object.keys(extra).length > 0) form.extra = extra
    else delete form.extra
  }
  if (concepts.size > 0) dataset.concepts = [...concepts.values()]
  if (columns.forms.includes(source)) columns.members.push('source')
  if (columns.forms.includes(preform)) columns.members.push('preform')
  if (columns.forms.includes(spansHeader)) columns.members.push('morpheme')
  columns.forms = columns.forms.filter((header) => !headers.includes(header))
}
