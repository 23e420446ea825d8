import { UserError } from '../../../core/errors.ts'
import type { DictionaryFormat } from '../../../shared/export/dictionary.ts'
import type { Formatted } from '../format.ts'
import { formats } from '../registry.ts'
import { type Book, type BookMaterial, bookOf } from './book.ts'
import { documentOf } from './build.ts'
import type { Omission } from './entries.ts'
import { unknownKeysOf } from './references.ts'

/** `path` is for messages. */
export interface DictionaryOrder extends BookMaterial {
  format: DictionaryFormat
  path: string
}

/** For a PDF, it answers with the page that is to be printed. */
export async function formatDictionary({ format, path, ...material }: DictionaryOrder): Promise<Formatted> {
  const book = bookOf(material)
  if (book.entries.length === 0) throw new UserError(`Cannot write ${path}: ${whyEmpty(book)}.`)
  return { content: await formats[format].writeDocument(documentOf(book)), omitted: omissionsOf(book) }
}

/** Why a book has no entry. */
export function whyEmpty({ omissions, settings }: Book): string {
  const causes: [Omission, string][] = [
    ['witnesses', `no set has inherited forms in ${settings.leastWitnesses} languages or more`],
    ['status', 'no set has a status that you chose'],
    ['isolated', 'no set has a protoform or a cognate'],
    ['outside', 'no set has a form in this subgroup'],
  ]
  return (
    causes.find(([omission]) => omissions.includes(omission))?.[1] ?? 'the project has no cognate sets yet'
  )
}

/** What a book leaves out, in plain sentences. */
export function omissionsOf(book: Book): string[] {
  const { omissions, settings, dataset, sounds } = book
  const count = (omission: Omission): number => omissions.filter((each) => each === omission).length
  const placed = new Set(dataset.sets.flatMap(({ members }) => members.map(({ form }) => form)))
  const counts = Object.entries({
    'Sets left out for their status': count('status'),
    'Sets left out because they have no cognate': count('isolated'),
    [`Sets left out because fewer than ${settings.leastWitnesses} languages have inherited them`]:
      count('witnesses'),
    'Sets left out because they have no form in this subgroup': count('outside'),
    'Forms left out because they belong to no set': dataset.forms.length - placed.size,
  }).flatMap(([what, number]) => (number > 0 ? `${what}: ${number.toLocaleString('en')}.` : []))
  const unknown = unknownKeysOf(book).map((key) => `@${key}`)
  if (unknown.length > 0)
    counts.push(`Printed as typed, because the bibliography has no such key: ${unknown.join(', ')}.`)
  return settings.derivations && sounds?.laws.length === 0
    ? [...counts, 'There are no derivations, because no language has sound laws yet.']
    : counts
}
