import { formatEntry, keyIn, latexOf, withKey } from '../../../core/bibliography/bibtex.ts'
import { creatorsOf } from '../../../core/bibliography/works.ts'
import { UserError } from '../../../core/errors.ts'
import type { WorkChange } from '../../../shared/bibliography/contract.ts'
import { BibtexParser, synonyms } from '../../formats/bibtex/parse.ts'
import { bibliographyOf, checkKey, entryWithKey, keysOf } from '../../project/bibliography/entries.ts'
import { applyEdit } from '../../project/edits/apply.ts'
import type { Project } from '../../project/project.ts'
import type { Sql } from '../../project/sql.ts'

/** The key of a new entry, until it has an author and a year. */
const provisional = 'untitled'

function freeKey(sql: Sql, name: string): string {
  const stem = name.normalize('NFD').replace(/[^\p{L}\p{N}]/gu, '') || provisional
  const taken = new Set(keysOf(sql).map((key) => key.toLowerCase()))
  let key = stem
  for (let copy = 2; taken.has(key.toLowerCase()); copy++) key = `${stem}-${copy}`
  return key
}

/** What is `cited` as `Blust & Trussel 2010` gives the entry its authors and its year. Answers with the key. */
export async function addWork(project: Project, cited?: string): Promise<string> {
  const key = await project.read(freeKey, cited ?? '')
  const [, names, year] = /^(\p{L}\D*?)[\s,(]*(\d{4})[a-z]?\)?$/u.exec(cited ?? '') ?? []
  const entry =
    names && year
      ? formatEntry('book', key, { author: latexOf('author', names.replace(/ et al\.?$/, '; others')), year })
      : formatEntry(cited ? 'misc' : 'book', key, { title: latexOf('title', cited ?? '') })
  await applyEdit(project, { kind: 'saveWork', entry, cited })
  return key
}

/** The entry with one field changed. The others stay as they are written. */
function changed(sql: Sql, { key, field, text }: WorkChange): string {
  const parser = new BibtexParser(bibliographyOf(sql))
  const present = field === 'entry' ? text.trim() : entryWithKey(sql, key)
  if (field === 'key') {
    checkKey(text.trim())
    return withKey(present, text.trim())
  }
  const raw = parser.raw(present)
  if (!raw) throw new UserError('This BibTeX cannot be read. Check its commas, braces and quotes.')
  if (field === 'entry') return present
  if (field === 'kind') return present.replace(/^@\w+/, `@${text.replace(/\W/g, '') || 'misc'}`)
  // What the field was shown with goes, since the text has replaced that too.
  const others = Object.entries(raw.properties).filter(
    ([other]) => synonyms.get(other) !== field && other !== `sub${field}`,
  )
  const entry = formatEntry(raw.type, key, { ...Object.fromEntries(others), [field]: latexOf(field, text) })
  const work = key.replace(/-\d+$/, '') === provisional && parser.work({ key, entry })
  const [first] = work ? creatorsOf(work) : []
  return work && first && work.fields.year
    ? withKey(entry, freeKey(sql, first.family + work.fields.year))
    : entry
}

/** Answers with the entry's key, which may be another now. */
export async function changeWork(project: Project, change: WorkChange): Promise<string> {
  const entry = await project.read(changed, change)
  await applyEdit(project, { kind: 'saveWork', entry, was: change.key })
  return keyIn(entry)!
}
