import { spell } from '../../../core/segments.ts'
import type { Edit, EditOf } from '../../../shared/edits.ts'
import type { EditResult } from '../../../shared/lexicon.ts'
import type { Project } from '../project.ts'
import type { Sql } from '../sql.ts'
import { setCells } from './cells.ts'
import { accept, defer, reconsider, reject } from './decisions.ts'
import { addTypedLanguage, setTarget } from './languages.ts'
import { addSet, nextCode, removeSet } from './sets.ts'

interface Rule<Change> {
  label(edit: Change): string
  /** Answers with the id of what it made, if it made a set or a language. */
  apply(sql: Sql, edit: Change): number | void | Promise<number | void>
}

const rules: { [Kind in Edit['kind']]: Rule<EditOf<Kind>> } = {
  setCells: {
    label: ({ cells }) => (cells.length === 1 ? 'Edit a cell' : `Edit ${cells.length} cells`),
    apply: (sql, { cells }) => setCells(sql, cells),
  },
  addSet: {
    label: () => 'Add a set',
    apply: (sql, { gloss }) => addSet(sql, { code: nextCode(sql), gloss }),
  },
  removeSets: {
    label: ({ sets }) => (sets.length === 1 ? 'Remove a set' : `Remove ${sets.length} sets`),
    apply: (sql, { sets }) => sql.each(sets, (set) => removeSet(sql, set)),
  },
  addLanguage: { label: ({ name }) => `Add ${name}`, apply: (sql, { name }) => addTypedLanguage(sql, name) },
  setTarget: {
    label: () => 'Choose the proto-language',
    apply: (sql, { language }) => setTarget(sql, language),
  },
  accept: { label: ({ segments }) => `Accept *${spell(segments)}`, apply: accept },
  reject: { label: ({ segments }) => `Reject *${spell(segments)}`, apply: reject },
  reconsider: { label: ({ segments }) => `Reconsider *${spell(segments)}`, apply: reconsider },
  defer: {
    label: ({ deferred }) => (deferred ? 'Defer a set' : 'Take up a deferred set'),
    apply: (sql, { set, deferred }) => defer(sql, set, deferred),
  },
}

/** Makes an edit as one step of the history. */
export async function applyEdit(project: Project, edit: Edit): Promise<EditResult> {
  const rule = rules[edit.kind] as Rule<Edit>
  const label = rule.label(edit)
  const created = await project.write(label, (sql) => rule.apply(sql, edit))
  return typeof created === 'number' ? { label, created } : { label }
}
