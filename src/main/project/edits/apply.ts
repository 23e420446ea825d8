import { spell } from '../../../core/phonology/segments.ts'
import type { Edit, EditOf } from '../../../shared/lexicon/edits.ts'
import type { EditResult } from '../../../shared/lexicon/contract.ts'
import { dismissProblems } from '../dismissals.ts'
import type { Project } from '../project.ts'
import type { Sql } from '../sql.ts'
import {
  addTypedForms,
  changeForm,
  changeMember,
  chooseMember,
  entryOf,
  entryOfMember,
} from './annotations.ts'
import { setCells } from './cells.ts'
import { accept, defer, reconsider, reject } from './decisions.ts'
import { removeForm } from './forms.ts'
import { brief, cellsLabel, changeLabel, named, setName } from './labels.ts'
import {
  addTypedLanguage,
  hideLanguages,
  languageName,
  moveLanguage,
  removeLanguage,
  renameLanguage,
  setTarget,
} from './languages.ts'
import { addMembers, mergeSets, moveMembers, splitSet } from './regrouping.ts'
import { replace } from './replace.ts'
import { addSet, nextCode, removeSet } from './sets.ts'

/** A number is the id of the set or language that an edit made. */
type Outcome = number | void | Omit<EditResult, 'label'>

interface Rule<Change> {
  /** Sees the project as it is before the edit. */
  label(edit: Change, sql: Sql): string
  apply(sql: Sql, edit: Change): Outcome | Promise<Outcome>
}

const formNames = (sql: Sql, forms: number[]): string =>
  named(forms, 'form', (id) => brief(entryOf(sql, id).text))
const memberNames = (sql: Sql, members: number[]): string =>
  named(members, 'form', (id) => brief(entryOfMember(sql, id).text))
const setNames = (sql: Sql, sets: number[]): string => named(sets, 'set', (id) => setName(sql, id))

const rules: { [Kind in Edit['kind']]: Rule<EditOf<Kind>> } = {
  setCells: { label: (edit, sql) => cellsLabel(sql, edit), apply: setCells },
  replace: {
    label: ({ replacement: { find, replace } }) => `Replace “${brief(find)}” with “${brief(replace)}”`,
    apply: (sql, { replacement }) => replace(sql, replacement),
  },

  addSet: {
    label: () => 'Add a set',
    apply: (sql, { gloss }) => addSet(sql, { code: nextCode(sql), gloss }),
  },
  removeSets: {
    label: ({ sets }, sql) => `Delete ${setNames(sql, sets)}`,
    apply: (sql, { sets }) => sql.each(sets, (set) => removeSet(sql, set)),
  },
  mergeSets: {
    label: ({ into, sets }, sql) => `Merge ${setNames(sql, sets)} into ${setName(sql, into)}`,
    apply: mergeSets,
  },
  splitSet: { label: ({ set }, sql) => `Split ${setName(sql, set)}`, apply: splitSet },

  addForm: {
    label: ({ set, text }, sql) => `Add ${brief(text)} to ${setName(sql, set)}`,
    apply: addTypedForms,
  },
  changeForm: {
    label: (edit, sql) => changeLabel(edit, formNames(sql, [edit.form])),
    apply: changeForm,
  },
  removeForms: {
    label: ({ forms }, sql) => `Delete ${formNames(sql, forms)}`,
    apply: (sql, { forms }) => sql.each(forms, (form) => removeForm(sql, form)),
  },

  addMembers: {
    label: ({ forms, set }, sql) =>
      `Add ${formNames(sql, forms)} to ${set === null ? 'a new set' : setName(sql, set)}`,
    apply: addMembers,
  },
  moveMembers: {
    label: ({ members, to }, sql) =>
      to === null
        ? `Unassign ${memberNames(sql, members)}`
        : `Move ${memberNames(sql, members)} to ${setName(sql, to)}`,
    apply: (sql, { members, to }) => moveMembers(sql, members, to),
  },
  changeMember: {
    label: (edit, sql) => changeLabel(edit, memberNames(sql, [edit.member])),
    apply: changeMember,
  },
  preferMember: {
    label: ({ member }, sql) => `Prefer ${memberNames(sql, [member])}`,
    apply: (sql, { member }) => chooseMember(sql, member),
  },

  addLanguage: {
    label: ({ name }) => `Add ${brief(name)}`,
    apply: (sql, { name }) => addTypedLanguage(sql, name),
  },
  renameLanguage: {
    label: ({ language, name }, sql) => `Rename ${languageName(sql, language)} to ${brief(name)}`,
    apply: (sql, { language, name }) => renameLanguage(sql, language, name),
  },
  removeLanguage: {
    label: ({ language }, sql) => `Remove ${languageName(sql, language)}`,
    apply: (sql, { language }) => removeLanguage(sql, language),
  },
  moveLanguage: {
    label: ({ language }, sql) => `Move ${languageName(sql, language)}`,
    apply: (sql, { language, position }) => moveLanguage(sql, language, position),
  },
  hideLanguages: {
    label: ({ languages, hidden }, sql) =>
      `${hidden ? 'Hide' : 'Show'} ${named(languages, 'language', (id) => languageName(sql, id))}`,
    apply: (sql, { languages, hidden }) => hideLanguages(sql, languages, hidden),
  },
  setTarget: {
    label: () => 'Choose the proto-language',
    apply: (sql, { language }) => setTarget(sql, language),
  },

  accept: { label: ({ segments }) => `Accept *${spell(segments)}`, apply: accept },
  acceptMany: {
    label: ({ choices }) =>
      `Accept ${choices.length.toLocaleString('en')} protoform${choices.length === 1 ? '' : 's'}`,
    apply: (sql, { choices, model }) =>
      sql.each(choices, (choice) => accept(sql, { kind: 'accept', ...choice, model, keepRival: true })),
  },
  reject: { label: ({ segments }) => `Reject *${spell(segments)}`, apply: reject },
  reconsider: { label: ({ segments }) => `Reconsider *${spell(segments)}`, apply: reconsider },
  defer: {
    label: ({ deferred }) => (deferred ? 'Defer a set' : 'Take up a deferred set'),
    apply: (sql, { set, deferred }) => defer(sql, set, deferred),
  },

  dismissProblems: {
    label: ({ problems: [first, ...rest], dismissed }) =>
      `${dismissed ? 'Dismiss' : 'Restore'} ${
        rest.length === 0
          ? `a problem with ${brief(first!.text)}`
          : `${(rest.length + 1).toLocaleString('en')} problems`
      }`,
    apply: dismissProblems,
  },
}

/** Makes an edit as one step of the history. */
export function applyEdit(project: Project, edit: Edit): Promise<EditResult> {
  const rule = rules[edit.kind] as Rule<Edit>
  return project.write('', async (sql) => {
    // The step is named in its own turn, because the name quotes the data that the edit finds.
    const label = rule.label(edit, sql)
    sql.run('UPDATE steps SET label = ? WHERE id = (SELECT max(id) FROM steps)', label)
    const outcome = await rule.apply(sql, edit)
    return { label, ...(typeof outcome === 'number' ? { created: outcome } : outcome) }
  })
}
