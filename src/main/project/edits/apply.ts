import { keyIn, type StoredEntry } from '../../../core/bibliography/bibtex.ts'
import { counted } from '../../../core/counted.ts'
import { UserError } from '../../../core/errors.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import type { Dataset } from '../../../core/lexicon/dataset.ts'
import { spellAffix } from '../../../core/morphology/affixes.ts'
import type { PatternEdit } from '../../../shared/correspondences/contract.ts'
import type { ImportDiff } from '../../../shared/import/merging.ts'
import type { EditResult } from '../../../shared/lexicon/contract.ts'
import type { Edit } from '../../../shared/lexicon/edits.ts'
import type { RevisionEdit } from '../../../shared/revisions/contract.ts'
import { bookChangeLabel, changeBook } from '../book/settings.ts'
import { putEntries, redirectCitations, removeWork, saveWork } from '../bibliography/entries.ts'
import type { Provenance } from '../datasets/baselines.ts'
import { type ModeChoice, planImport } from '../datasets/import.ts'
import { dismissFinding, dismissProblems } from '../dismissals.ts'
import {
  addHypothesis,
  changeHypothesis,
  hypothesisWithId,
  removeHypothesis,
} from '../hypotheses/hypotheses.ts'
import { deleteEquivalence, saveAcceptedError, saveEquivalence } from '../lab/leniency.ts'
import { saveSplit } from '../lab/splits.ts'
import { saveLaws } from '../laws.ts'
import { applyMerge, type MergeEdit } from '../merging/apply.ts'
import { settle } from '../merging/disagreements.ts'
import { changePatterns } from '../patterns.ts'
import { applyProfile } from '../profiles.ts'
import type { Project } from '../project.ts'
import { transcriptionWithId } from '../queries/transcriptions.ts'
import type { Sql } from '../sql.ts'
import { declareTones, tonesOf } from '../tones/tones.ts'
import { acceptParts, addAffix, affixWithId, changeAffix, removeAffix } from './affixes.ts'
import { dropAlignments, keepAlignment } from './alignments.ts'
import {
  addTypedForms,
  changeForm,
  changeMember,
  chooseMember,
  entryOf,
  entryOfMember,
} from './annotations.ts'
import { setCells } from './cells.ts'
import { accept, defer, protoformName, reconsider, reject } from './decisions.ts'
import { removeForm } from './forms.ts'
import { adoptTree, type TreeChoice } from './given-tree.ts'
import { groupForms } from './grouping.ts'
import { brief, groupingLabel, cellsLabel, changeLabel, named, setName } from './labels.ts'
import {
  addTypedLanguage,
  hideLanguages,
  languageName,
  moveLanguage,
  removeLanguage,
  renameLanguage,
  setTarget,
} from './languages.ts'
import { refuseMember, refusePairs } from './refusals.ts'
import { addMembers, mergeSets, moveMembers, splitSet } from './regrouping.ts'
import { replace } from './replace.ts'
import { reviseReconstruction } from './revised-reconstruction.ts'
import { addSet, changeCommentary, nextCode, removeSet } from './sets.ts'
import { acceptSubgroup, type SubgroupEdit } from './subgroups.ts'
import {
  makeCurrent,
  removeTranscription,
  renameTranscription,
  storeTranscripts,
  type Transcripts,
} from './transcriptions.ts'
import { changeLanguages, groupLanguages, placeLanguages } from './tree.ts'
import { changePreform } from '../preforms/changing.ts'
import { excludeSource } from '../sources/sources.ts'
import { applySourceProfile } from '../sources/profiles.ts'
import { sourceName } from '../../../core/sources/names.ts'

/** Edits that an operation works out, and that the window cannot ask for. */
type ComputedEdit =
  | {
      kind: 'import'
      dataset: Dataset
      source: Provenance
      mode: ModeChoice
      tree?: TreeChoice
      /** To be declared besides those that the project has. */
      tones?: readonly string[]
      progress?: (fraction: number) => void
    }
  | { kind: 'importWorks'; name: string; entries: readonly StoredEntry[] }
  | { kind: 'adoptTree'; tree: TreeChoice }
  | ({ kind: 'merge'; label: string } & MergeEdit)
  | { kind: 'setLaws'; laws: { language: number; text: string }[] }
  | ({ kind: 'transcribe'; name: string } & Transcripts)
  | { kind: 'addSplit'; label: string; node: ProtoNode; stem: string; places: ReadonlyMap<number, string> }
  /** It does nothing, and is `stale`, if the project has changed since the `revision` that it was worked out for. */
  | ({ kind: 'changePatterns'; label: string; revision: number } & PatternEdit)
  /** An `adopted` hypothesis is one no longer. */
  | ({
      kind: 'reviseReconstruction'
      at: number
      label: string
      revision: number
      adopted?: number
    } & RevisionEdit)
  | ({ kind: 'acceptSubgroup'; revision: number } & SubgroupEdit)

type AnyEdit = Edit | ComputedEdit
type Applied = EditResult & { diff?: ImportDiff; stale?: boolean }

/** A number is the id of the set, language or split that an edit made. */
type Outcome = number | void | Omit<Applied, 'label'>

interface Rule<Change> {
  /** Sees the project as it is before the edit. */
  label(edit: Change, sql: Sql, node: ProtoNode): string
  apply(sql: Sql, edit: Change, node: ProtoNode): Outcome | Promise<Outcome>
}

const formNames = (sql: Sql, forms: number[]): string =>
  named(forms, 'form', (id) => brief(entryOf(sql, id).text))
const memberNames = (sql: Sql, members: number[]): string =>
  named(members, 'form', (id) => brief(entryOfMember(sql, id).text))
const setNames = (sql: Sql, sets: number[]): string => named(sets, 'set', (id) => setName(sql, id))
const languageNames = (sql: Sql, languages: number[]): string =>
  named(languages, 'language', (id) => languageName(sql, id))
const affixName = (sql: Sql, id: number): string => brief(spellAffix(affixWithId(sql, id)))
const transcriptionName = (sql: Sql, id: number): string => brief(transcriptionWithId(sql, id).name)
const hypothesisName = (sql: Sql, node: ProtoNode, id: number): string =>
  `the hypothesis ${brief(hypothesisWithId(sql, node, id).name)}`

const rules: { [Kind in AnyEdit['kind']]: Rule<Extract<AnyEdit, { kind: Kind }>> } = {
  setCells: { label: (edit, sql) => cellsLabel(sql, edit), apply: setCells },
  replace: {
    label: ({ replacement: { find, replace } }) => `Replace “${brief(find)}” with “${brief(replace)}”`,
    apply: (sql, { replacement }) => replace(sql, replacement),
  },

  addSet: {
    label: () => 'Add a set',
    apply: (sql, { gloss }) => addSet(sql, { code: nextCode(sql), gloss }),
  },
  changeCommentary: {
    label: ({ set }, sql) => `Edit the commentary on ${setName(sql, set)}`,
    apply: changeCommentary,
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
  groupForms: { label: (edit, sql) => groupingLabel(sql, edit), apply: groupForms },
  refuseMember: {
    label: ({ form, set }, sql) => `Take ${formNames(sql, [form])} out of ${setName(sql, set)}`,
    apply: refuseMember,
  },
  refusePairs: {
    label: ({ refused }) => (refused ? 'Mark forms as not cognate' : 'Take back “not cognate”'),
    apply: refusePairs,
  },
  dismissFinding: {
    label: ({ dismissed }) => `${dismissed ? 'Dismiss' : 'Restore'} a finding`,
    apply: dismissFinding,
  },
  changeMember: {
    label: (edit, sql) => changeLabel(edit, memberNames(sql, [edit.member])),
    apply: changeMember,
  },
  changePreform: {
    label: ({ member }, sql) => `Change the pre-form of ${memberNames(sql, [member])}`,
    apply: changePreform,
  },
  preferMember: {
    label: ({ member }, sql) => `Prefer ${memberNames(sql, [member])}`,
    apply: (sql, { member }) => chooseMember(sql, member),
  },

  acceptParts: {
    label: ({ parts, affixes: [affix, ...others] }, sql) =>
      affix
        ? `Accept ${others.length > 0 ? `${others.length + 1} affixes` : `${brief(spellAffix(affix))} in ${languageName(sql, affix.language)}`}`
        : `Accept the cognate part of ${memberNames(
            sql,
            parts.map(({ member }) => member),
          )}`,
    apply: acceptParts,
  },
  addAffix: { label: ({ text }) => `Add the affix ${brief(text)}`, apply: addAffix },
  changeAffix: { label: ({ affix }, sql) => `Change ${affixName(sql, affix)}`, apply: changeAffix },
  removeAffix: {
    label: ({ affix }, sql) => `Remove ${affixName(sql, affix)}`,
    apply: (sql, { affix }) => removeAffix(sql, affix),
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
    label: ({ languages, hidden }, sql) => `${hidden ? 'Hide' : 'Show'} ${languageNames(sql, languages)}`,
    apply: (sql, { languages, hidden }) => hideLanguages(sql, languages, hidden),
  },
  setTarget: {
    label: () => 'Choose the proto-language',
    apply: (sql, { language }) => setTarget(sql, language),
  },
  placeLanguages: {
    label: ({ languages, parent }, sql) =>
      parent === null
        ? `Take ${languageNames(sql, languages)} out of the tree`
        : `Move ${languageNames(sql, languages)} under ${languageName(sql, parent)}`,
    apply: (sql, { languages, parent }) => placeLanguages(sql, new Map(languages.map((id) => [id, parent]))),
  },
  groupLanguages: {
    label: ({ languages, name }, sql) => `Group ${languageNames(sql, languages)} under ${brief(name)}`,
    apply: groupLanguages,
  },
  acceptSubgroup: {
    label: ({ name }) => `Accept the subgroup ${brief(name)}`,
    apply: (sql, edit) =>
      edit.revision === sql.revisions.latest ? acceptSubgroup(sql, edit) : { stale: true },
  },
  changeLanguages: {
    label({ languages, reconstructed, excluded }, sql) {
      const names = languageNames(sql, languages)
      if (excluded !== undefined) return excluded ? `Leave out ${names}` : `Include ${names}`
      return `Mark ${names} as ${reconstructed ? 'reconstructed' : 'attested'}`
    },
    apply: changeLanguages,
  },
  adoptTree: { label: ({ tree }) => `Adopt ${tree.source}`, apply: (sql, { tree }) => adoptTree(sql, tree) },
  addTarget: {
    label: ({ name }) => `Add ${brief(name)}`,
    apply: (sql, { name }) => setTarget(sql, addTypedLanguage(sql, name, true)),
  },
  excludeSource: {
    label: ({ source, excluded }) => `${excluded ? 'Leave out' : 'Include'} ${brief(sourceName(source))}`,
    apply: excludeSource,
  },
  setProfile: {
    label: ({ language, source, rules }, sql) =>
      `${rules.length > 0 ? 'Apply' : 'Remove'} the profile of ${languageName(sql, language)}${source === undefined ? '' : ` in ${brief(sourceName(source))}`}`,
    apply: async (sql, { language, source, rules, replacesGiven }) => ({
      changed: await (source === undefined
        ? applyProfile(sql, language, rules, replacesGiven)
        : applySourceProfile(sql, { language, source, rules, replacesGiven })),
    }),
  },

  saveWork: {
    label({ entry, was }) {
      const key = brief(keyIn(entry) ?? '')
      if (was === undefined) return `Add the reference ${key}`
      return was === keyIn(entry)
        ? `Edit the reference ${key}`
        : `Rename the reference ${brief(was)} to ${key}`
    },
    apply: saveWork,
  },
  removeWork: { label: ({ key }) => `Delete the reference ${brief(key)}`, apply: removeWork },
  redirectCitations: {
    label: ({ work, key }) => `Cite ${brief(key)} for ${brief(work)}`,
    apply: redirectCitations,
  },
  importWorks: {
    label: ({ name }) => `Import ${name}`,
    apply: (sql, { entries }) => putEntries(sql, entries),
  },

  chooseTranscription: {
    label: ({ transcription }, sql) => `Switch to ${transcriptionName(sql, transcription)}`,
    apply: (sql, { transcription }) => makeCurrent(sql, transcription),
  },
  renameTranscription: {
    label: ({ transcription, name }, sql) =>
      `Rename ${transcriptionName(sql, transcription)} to ${brief(name)}`,
    apply: (sql, { transcription, name }) => renameTranscription(sql, transcription, name),
  },
  removeTranscription: {
    label: ({ transcription }, sql) => `Remove the transcription ${transcriptionName(sql, transcription)}`,
    apply: (sql, { transcription }) => removeTranscription(sql, transcription),
  },
  transcribe: { label: ({ name }) => `Transcribe into ${brief(name)}`, apply: storeTranscripts },

  keepAlignment: { label: ({ set }, sql) => `Align ${setName(sql, set)}`, apply: keepAlignment },
  releaseAlignment: {
    label: ({ set }, sql) => `Align ${setName(sql, set)} automatically`,
    apply: (sql, { set }, node) => dropAlignments(sql, node, set),
  },
  changePatterns: {
    label: ({ label }) => label,
    apply: (sql, edit, node) =>
      edit.revision === sql.revisions.latest ? changePatterns(sql, edit, node) : { stale: true },
  },
  reviseReconstruction: {
    label: ({ label }) => label,
    apply(sql, edit, node) {
      if (edit.revision !== sql.revisions.latest) return { stale: true }
      if (edit.adopted) removeHypothesis(sql, edit.adopted)
      return reviseReconstruction(sql, edit, node)
    },
  },
  setLaws: {
    label: ({ laws }, sql) =>
      `Change the sound laws of ${laws.length === 1 ? languageName(sql, laws[0]!.language) : `${laws.length} languages`}`,
    apply: (sql, { laws }, node) => laws.forEach(({ language, text }) => saveLaws(sql, node, language, text)),
  },

  accept: { label: (form, sql, node) => `Accept *${protoformName(sql, node, form)}`, apply: accept },
  acceptMany: {
    label: ({ choices }) => `Accept ${counted(choices.length, 'protoform')}`,
    apply: (sql, { choices, model }, node) =>
      sql.each(choices, (choice) => accept(sql, { kind: 'accept', ...choice, model, keepRival: true }, node)),
  },
  reject: { label: (form, sql, node) => `Reject *${protoformName(sql, node, form)}`, apply: reject },
  reconsider: {
    label: (form, sql, node) => `Reconsider *${protoformName(sql, node, form)}`,
    apply: reconsider,
  },
  defer: {
    label: ({ deferred }) => (deferred ? 'Defer a set' : 'Take up a deferred set'),
    apply: (sql, { set, deferred }, node) => defer(sql, node, set, deferred),
  },

  addHypothesis: { label: ({ name }) => `Add the hypothesis ${brief(name)}`, apply: addHypothesis },
  changeHypothesis: {
    label: ({ hypothesis }, sql, node) => `Change ${hypothesisName(sql, node, hypothesis)}`,
    apply: changeHypothesis,
  },
  removeHypothesis: {
    label: ({ hypothesis }, sql, node) => `Delete ${hypothesisName(sql, node, hypothesis)}`,
    apply: (sql, { hypothesis }) => removeHypothesis(sql, hypothesis),
  },

  changeBook: {
    label: ({ change }) => bookChangeLabel(change),
    apply: (sql, { change }) => changeBook(sql, change),
  },

  declareTones: {
    label: ({ tones }) =>
      tones.length > 0 ? `Declare the tones ${brief(tones.join(' '))}` : 'Declare no tones',
    apply: (sql, { tones }) => declareTones(sql, tones),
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

  addSplit: { label: ({ label }) => label, apply: saveSplit },
  acceptError: {
    label: ({ category }) => (category === '' ? 'Count a miss as an error' : 'Mark a miss as acceptable'),
    apply: saveAcceptedError,
  },
  stateEquivalence: { label: () => 'State an equivalence', apply: saveEquivalence },
  removeEquivalence: {
    label: () => 'Remove an equivalence',
    apply: (sql, { name }) => deleteEquivalence(sql, name),
  },

  merge: {
    label: ({ label }) => label,
    apply: (sql, edit) => (edit.revision === sql.revisions.latest ? applyMerge(sql, edit) : { stale: true }),
  },
  settle: {
    label: ({ disagreements: { length } }) =>
      length === 1 ? 'Settle a disagreement' : `Settle ${length.toLocaleString('en')} disagreements`,
    apply: settle,
  },
  import: {
    label: ({ source }) => `Import ${source.name}`,
    async apply(sql, { dataset, source, mode, tree, tones, progress }) {
      const { apply, diff } = await planImport(sql, dataset, source, mode)
      await apply(progress)
      if (tones) declareTones(sql, [...tonesOf(sql), ...tones])
      if (tree) await adoptTree(sql, tree)
      return { diff }
    },
  },
}

/** Makes an edit as one step of the history. Nothing else changes the linguist's data. */
export function applyEdit(project: Project, edit: AnyEdit): Promise<Applied> {
  const rule = rules[edit.kind] as Rule<AnyEdit>
  return project.write('', async (sql) => {
    if ('at' in edit && edit.at !== undefined && edit.at !== project.node.proto)
      throw new UserError('That decided nothing, because another node has come into view.')
    // The step is named under the lock, because the name quotes the data that the edit finds.
    const label = rule.label(edit, sql, project.node)
    sql.run('UPDATE steps SET label = ? WHERE id = (SELECT max(id) FROM steps)', label)
    const outcome = await rule.apply(sql, edit, project.node)
    return { label, ...(typeof outcome === 'number' ? { created: outcome } : outcome) }
  })
}
