import type { Signature } from '../correspondences/postulates.ts'
import { type Amendment, withLanguages } from '../hypotheses/hypothesis.ts'
import type { Extra } from '../lexicon/dataset.ts'
import { withoutComments, withoutNoteColumns } from './notes.ts'

export type Row = Record<string, string | number | null>

/** The id that a row of another copy has in this one. */
export type IdMap = (table: string, id: number) => number

/** How a table merges. */
export interface TableRule {
  /** The columns that tell its rows apart. Without them, each row has an identity of its own. */
  key?: readonly string[]
  /** What is taken whole from one side or the other, by its name. A column in no unit stays as each copy has it. */
  units: Readonly<Record<string, readonly string[]>>
  /** Units in which the later change holds without a question. */
  minor?: readonly string[]
  /** The table that a column refers to. A row cannot do without these. */
  references?: Readonly<Record<string, string>>
  /** As `references`, for a row that outlasts what it names. */
  mentions?: Readonly<Record<string, string>>
  /** Replaces the ids inside its text. */
  renumber?(row: Row, idOf: IdMap): Row
  /** The unit that `renumber` needs, if not the whole row. */
  renumbers?: string
  /** Whether a row goes with what it refers to, and never keeps that from being deleted. */
  isIncidental?(row: Row): boolean
  /** The columns that differ in a copy without notes. */
  withoutNotes?(row: Row): Row
}

const single = (...columns: string[]): TableRule['units'] =>
  Object.fromEntries(columns.map((column) => [column, [column]]))

function keptColumns({ extra }: Row): Row {
  const kept = withoutNoteColumns(JSON.parse(String(extra ?? '{}')) as Extra)
  return { extra: Object.keys(kept).length > 0 ? JSON.stringify(kept) : null }
}
const unnoted = (row: Row): Row => ({ ...keptColumns(row), note: '' })
export const amendmentsOf = ({ amendments }: Row): Amendment[] =>
  JSON.parse(String(amendments ?? '[]')) as Amendment[]
const inTranscription = { transcription_id: 'transcriptions' }

/** Each table comes after those that it refers to. */
export const tableRules: Readonly<Record<string, TableRule>> = {
  transcriptions: {
    units: { name: ['name'], recipe: ['source_id', 'recipe'] },
    minor: ['recipe'],
    references: { source_id: 'transcriptions' },
  },
  languages: {
    units: single('name', 'position', 'spaced', 'extra', 'parent_id', 'reconstructed', 'excluded'),
    references: { parent_id: 'languages' },
    minor: ['position', 'spaced'],
    withoutNotes: keptColumns,
  },
  splits: { units: { name: ['name', 'node_id'] }, mentions: { node_id: 'languages' } },
  project: { key: ['id'], units: single('target_id'), references: { target_id: 'languages' } },
  sets: { units: single('code', 'gloss', 'note', 'commentary', 'deferred', 'extra'), withoutNotes: unnoted },
  forms: {
    units: {
      ...single('language_id', 'code', 'gloss', 'concept', 'source', 'note', 'loan', 'extra'),
      ...single('donor', 'source_form', 'stratum', 'senses'),
      origin: ['origin', 'origin_detail'],
    },
    minor: ['origin'],
    references: { language_id: 'languages' },
    withoutNotes: unnoted,
  },
  transcripts: {
    key: ['form_id', 'transcription_id'],
    units: { text: ['text', 'segments', 'generated', 'made_from'] },
    references: { form_id: 'forms', ...inTranscription },
    isIncidental: ({ made_from }) => made_from !== null,
  },
  memberships: {
    units: {
      ...single(
        'set_id',
        'form_id',
        'doubtful',
        'exception',
        'preform',
        'preferred',
        'judgement_source',
        'judgement_origin',
      ),
      // The spans have the segments that they were chosen in, so they hold whichever side's text is taken.
      morpheme: ['morpheme', 'spans', 'stripped'],
      status: ['status', 'former_status'],
    },
    minor: ['preferred', 'judgement_origin'],
    references: { set_id: 'sets', form_id: 'forms' },
  },
  refusals: {
    key: ['form_id', 'other_id'],
    units: {},
    references: { form_id: 'forms', other_id: 'forms' },
    renumber(row, idOf) {
      const ids = [row.form_id, row.other_id].map((id) => idOf('forms', Number(id)))
      return { form_id: Math.min(...ids), other_id: Math.max(...ids) }
    },
    isIncidental: () => true,
  },
  // The rows of one set are taken together: see `alignments.ts`.
  alignments: {
    key: ['membership_id', 'transcription_id', 'node_id'],
    mentions: { node_id: 'languages' },
    units: single('columns'),
    references: { membership_id: 'memberships', ...inTranscription },
    isIncidental: () => true,
  },
  parts: {
    key: ['set_id', 'split_id'],
    units: single('part'),
    references: { set_id: 'sets', split_id: 'splits' },
    isIncidental: () => true,
  },
  deferrals: {
    key: ['set_id', 'node_id'],
    units: {},
    references: { set_id: 'sets', node_id: 'languages' },
    isIncidental: () => true,
  },
  profiles: {
    key: ['language_id', 'transcription_id'],
    units: single('rules'),
    references: { language_id: 'languages', ...inTranscription },
  },
  source_profiles: {
    key: ['language_id', 'transcription_id', 'source'],
    units: single('rules'),
    references: { language_id: 'languages', ...inTranscription },
  },
  excluded_sources: {
    key: ['language_id', 'source'],
    units: {},
    references: { language_id: 'languages' },
    isIncidental: () => true,
  },
  affixes: {
    key: ['language_id', 'transcription_id', 'kind', 'segments'],
    units: single('gloss', 'note'),
    references: { language_id: 'languages', ...inTranscription },
    withoutNotes: () => ({ note: '' }),
  },
  book_settings: {
    key: ['name'],
    units: { value: ['value', 'language_id'] },
    references: { language_id: 'languages' },
    isIncidental: ({ name }) => name === 'node',
  },
  abbreviations: {
    key: ['language_id'],
    units: single('abbreviation'),
    references: { language_id: 'languages' },
    isIncidental: () => true,
  },
  tones: { key: ['name'], units: {} },
  bibliography: { key: ['citation_key'], units: single('entry') },
  concepts: { key: ['name'], units: single('concepticon', 'extra'), withoutNotes: keptColumns },
  patterns: {
    units: { pattern: ['target_id', 'transcription_id', 'signatures', 'proto', 'splits'] },
    mentions: { target_id: 'languages', ...inTranscription },
    renumber(row, idOf) {
      const signatures = (JSON.parse(String(row.signatures)) as Signature[]).map((signature) => {
        const reflexes = Object.entries(signature.reflexes).map(([id, sound]) => [
          idOf('languages', Number(id)),
          sound,
        ])
        return { ...signature, reflexes: Object.fromEntries(reflexes) }
      })
      return { signatures: JSON.stringify(signatures) }
    },
  },
  laws: {
    key: ['target_id', 'language_id', 'transcription_id'],
    units: single('text'),
    references: { target_id: 'languages', language_id: 'languages', ...inTranscription },
    withoutNotes: ({ text }) => ({ text: withoutComments(String(text)) }),
  },
  hypotheses: {
    units: { name: ['name'], amendments: ['amendments', 'target_id', 'transcription_id'] },
    references: { target_id: 'languages', ...inTranscription },
    renumbers: 'amendments',
    renumber: (row, idOf) => ({
      amendments: JSON.stringify(withLanguages(amendmentsOf(row), (id) => idOf('languages', id))),
    }),
    withoutNotes: (row) => ({
      amendments: JSON.stringify(
        amendmentsOf(row).map((each) =>
          each.kind === 'laws' ? { ...each, text: withoutComments(each.text) } : each,
        ),
      ),
    }),
  },
  pardons: {
    key: ['set_id', 'protoform', 'proposal'],
    units: single('category'),
    mentions: { set_id: 'sets' },
  },
  dismissals: {
    key: ['form_id', 'set_id', 'text', 'finding'],
    units: {},
    mentions: { form_id: 'forms', set_id: 'sets' },
  },
  equivalences: {
    key: ['name'],
    units: single('rules'),
    withoutNotes: ({ rules }) => ({ rules: withoutComments(String(rules)) }),
  },
  disagreements: {
    key: ['name'],
    units: { options: ['kind', 'options'] },
    minor: ['options'],
    renumber: (row, idOf) => ({
      options: JSON.stringify(
        optionsOf(row).map((option) => ({
          ...option,
          changes: option.changes.map((change) => ({
            ...change,
            row: renumbered(change.table, change.row, idOf),
            ...(change.into !== undefined && { into: idOf('sets', change.into) }),
          })),
        })),
      ),
    }),
  },
}

/** These do not merge. Each copy has its own imports, history, models and lab, and the log is joined as it is. */
export const unmergedTables: readonly string[] = [
  ...['imports', 'steps', 'changes'],
  ...['models', 'weights', 'exposures', 'proposals', 'audits', 'searches', 'runs', 'results', 'checkpoints'],
  ...['log', 'log_entries', 'log_head', 'identities', 'authors'],
]

/** Stands for the whole row, where a unit is named. */
export const wholeRow = '*'

export const keyColumns = (table: string): readonly string[] => tableRules[table]!.key ?? ['id']

export function keyOf(table: string, row: Row): string {
  // An alignment from before the tree is that of the project's own proto-language.
  return JSON.stringify(keyColumns(table).map((column) => row[column] ?? (column === 'node_id' ? 0 : null)))
}

/** The key of a row that has an identity of its own. */
export const idKey = (id: Row[string] | undefined): string => `[${id}]`

/** A row that has only the columns of its key. */
export function rowOfKey(table: string, key: string): Row {
  const values = JSON.parse(key) as Row[string][]
  return Object.fromEntries(keyColumns(table).map((column, index) => [column, values[index] ?? null]))
}

export function columnsOf(table: string, unit: string): readonly string[] {
  const { units } = tableRules[table]!
  return unit === wholeRow ? Object.values(units).flat() : (units[unit] ?? [])
}

export function picked(row: Row, columns: readonly string[]): Row {
  return Object.fromEntries(columns.map((column) => [column, row[column] ?? null]))
}

/** The units in which two versions of a row differ. Either may be absent. */
export function differingUnits(table: string, one: Row | undefined, other: Row | undefined): string[] {
  if (!one || !other) return one === other ? [] : [wholeRow]
  const units: string[] = []
  const all = tableRules[table]!.units
  for (const unit in all)
    if (all[unit]!.some((column) => (one[column] ?? null) !== (other[column] ?? null))) units.push(unit)
  return units
}

/** A row, or some of its columns, with each id replaced. */
export function renumbered(table: string, row: Row, idOf: IdMap): Row {
  const rule = tableRules[table]!
  const copy = { ...row }
  if (!rule.key) copy.id = idOf(table, Number(row.id))
  for (const columns of [rule.references, rule.mentions])
    for (const column in columns)
      if (typeof row[column] === 'number') copy[column] = idOf(columns[column]!, row[column])
  const isWhole =
    rule.renumber && columnsOf(table, rule.renumbers ?? wholeRow).every((column) => column in row)
  return isWhole ? Object.assign(copy, rule.renumber!(row, idOf)) : copy
}

/** The rows that a row cannot do without. */
export function referencesOf(table: string, row: Row): [table: string, key: string][] {
  return Object.entries(tableRules[table]!.references ?? {}).flatMap(([column, other]): [string, string][] =>
    typeof row[column] === 'number' ? [[other, idKey(row[column])]] : [],
  )
}

/** One way to settle a disagreement: who is for it, since when, and what it writes. */
export interface Option {
  /** The step behind it, if it is in the log. */
  step?: string
  author: string
  time: string
  /**
   * Each row has its key, and the columns to set. A set that was merged away is removed `into` its heir. With `partly`,
   * `extra` has only the kept columns to set, and null for those to clear.
   */
  changes: { table: string; row: Row; remove?: true; into?: number; partly?: true }[]
}

/** Those of a row of `disagreements`. The first is in force while it waits. */
export function optionsOf({ options }: Row): [Option, Option] {
  return JSON.parse(String(options)) as [Option, Option]
}
