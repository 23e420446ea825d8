import { z } from 'zod'
import { conventionChoices, type Conventions } from '../../core/lexicon/conventions.ts'
import type { Notice } from '../../core/lexicon/dataset.ts'
import { loanDetails } from '../../core/loans/details.ts'

/** What a column of a table holds. `extra` is kept as it is; `ignore` is left out. */
export const columnRoles = [
  'language',
  'id',
  'gloss',
  'concept',
  'note',
  'commentary',
  'split',
  'status',
  'origin',
  'extra',
  'ignore',
  'superseded',
  'rejected',
  'segments',
  'languageName',
  'form',
  'cognates',
  'alignment',
  'source',
  'loan',
  ...loanDetails,
  'doubt',
  'exception',
  'protoform',
  'scores',
  'formGloss',
  'formNote',
  'partOfSpeech',
  'definition',
  'sense',
  'homonym',
  'morphType',
] as const
export type ColumnRole = (typeof columnRoles)[number]

export const roleLabels: Record<ColumnRole, string> = {
  language: 'Forms of one language',
  id: 'ID',
  gloss: 'Gloss',
  concept: 'Concept',
  note: 'Note',
  commentary: 'Commentary for print',
  split: 'Train, dev or test',
  status: 'Status of the protoform',
  origin: 'Origin of the protoform',
  extra: 'Keep as it is',
  ignore: 'Leave out',
  superseded: 'Superseded protoforms',
  rejected: 'Rejected protoforms',
  segments: 'Segments',
  languageName: 'Name of the language',
  form: 'Form',
  cognates: 'Cognate set',
  alignment: 'Alignment',
  source: 'Source',
  loan: 'Loan',
  donor: 'Donor of a loan',
  sourceForm: 'Source form of a loan',
  stratum: 'Stratum of a loan',
  doubt: 'Doubtful',
  exception: 'Reason for an exception',
  protoform: 'Protoform of the set',
  scores: 'Cognate codes of all languages',
  formGloss: 'Glosses of one language',
  formNote: 'Notes on one language',
  partOfSpeech: 'Part of speech',
  definition: 'Definition',
  sense: 'Sense number',
  homonym: 'Homonym number',
  morphType: 'Morph type',
}

/** How a table is arranged. LingPy, EDICTOR and CLDF wordlists are `long`, and a dictionary has `entries`. */
export const layouts = ['wide', 'transposed', 'long', 'entries'] as const
export type Layout = (typeof layouts)[number]

export const layoutLabels: Record<Layout, string> = {
  wide: 'A column for each language',
  transposed: 'A row for each language',
  long: 'A row for each form',
  entries: 'A dictionary of one language',
}

const sharedRoles = ['id', 'gloss', 'note', 'split', 'status', 'origin', 'extra', 'ignore'] as const
/** In a wide table, the columns that go with one language's forms. */
export const companionRoles = ['segments', 'cognates', 'formGloss', 'formNote', 'source'] as const
const wideRoles = [
  'language',
  ...sharedRoles,
  'commentary',
  ...companionRoles,
  'scores',
  'superseded',
  'rejected',
] as const

/** The roles that a column can have in each layout. */
export const layoutRoles: Record<Layout, readonly ColumnRole[]> = {
  wide: wideRoles,
  transposed: wideRoles,
  long: [
    'languageName',
    'concept',
    'form',
    'segments',
    'cognates',
    'protoform',
    'alignment',
    'source',
    'loan',
    ...loanDetails,
    'doubt',
    'exception',
    ...sharedRoles,
  ],
  entries: [
    'form',
    'gloss',
    'definition',
    'concept',
    'partOfSpeech',
    'sense',
    'id',
    'homonym',
    'morphType',
    'segments',
    'note',
    'source',
    'extra',
    'ignore',
  ],
}

/** The fields of a LIFT entry that can give its form. */
export const headwordFields = ['lexical-unit', 'citation', 'pronunciation'] as const
export type HeadwordField = (typeof headwordFields)[number]

/** The options for which a LIFT or Toolbox file offers what it has. */
export const dictionaryChoices = ['recordMarker', 'headword', 'writingSystem', 'glossLanguage'] as const
export type DictionaryChoice = (typeof dictionaryChoices)[number]

export const rowKinds = ['sets', 'meanings'] as const
export type RowKind = (typeof rowKinds)[number]

/** Where a wide table has its cognate codes. */
export const codePlaces = ['none', 'beside', 'inside', 'below', 'column'] as const
export type CodePlace = (typeof codePlaces)[number]

const rowNumber = z.int().positive()

const conventions = z.strictObject(
  Object.fromEntries(
    Object.entries(conventionChoices).map(([name, { meanings }]) => [
      name,
      z.enum(Object.keys(meanings)).optional(),
    ]),
  ),
) as z.ZodType<Conventions>

/** What the tools that made a dataset leave in it: `None` for a note, and `<<x>>` among segments. */
export const droppables = ['placeholders', 'unknown-graphemes'] as const
export type Droppable = (typeof droppables)[number]

/** The user's corrections to what a reader would guess. */
export const readOptions = z.strictObject({
  /** The name of the proto-language. */
  proto: z.string().optional(),
  /** Roles by column index. */
  roles: z.record(z.string(), z.enum(columnRoles)).optional(),
  /** A change of layout changes the columns, so `roles` and `cognates` must be dropped with it. */
  layout: z.enum(layouts).optional(),
  /** The header of the column that groups the forms of a long table into sets. */
  cognates: z.string().optional(),
  /** Whether a long table numbers its sets anew for each concept. */
  cognatesPerConcept: z.boolean().optional(),
  /** Whether the code 0 names a set, and does not mean "in no set". */
  zeroIsCode: z.boolean().optional(),
  /** What the rows of a wide table are, where no cognate codes tell. */
  rowsAre: z.enum(rowKinds).optional(),
  codes: z.enum(codePlaces).optional(),
  /** The first and the last row of the header. */
  headerRows: z.union([z.tuple([rowNumber, rowNumber]), z.literal('none')]).optional(),
  firstRow: rowNumber.optional(),
  /** Below 0, it counts the filled rows at the end that are left out. */
  lastRow: z.int().optional(),
  /** Headers by column index, in place of the file's. */
  names: z.record(z.string(), z.string()).optional(),
  /** The language of a list that has only one. */
  language: z.string().optional(),
  /** Of a dictionary: the field, marker or column that gives the forms. */
  headword: z.string().optional(),
  /** Of LIFT: the tags of the headwords' writing system and of the glosses' language. */
  writingSystem: z.string().optional(),
  glossLanguage: z.string().optional(),
  /** Of Toolbox: the marker that begins a record. */
  recordMarker: z.string().optional(),
  /** The project's name for a language that the source calls otherwise. */
  sameLanguages: z.record(z.string(), z.string()).optional(),
  /** The name of a workbook's sheet. */
  sheet: z.string().optional(),
  /** The label of a text's encoding, if it is not Unicode. */
  encoding: z.string().optional(),
  /** How the cells of a column are read, by its index. */
  conventions: z.record(z.string(), conventions).optional(),
  /** The ids of the questions whose guess the user has confirmed. */
  confirmed: z.array(z.string()).optional(),
  drop: z.array(z.enum(droppables)).optional(),
  /** False to pass over the source's tree and its subgroups. */
  ownTree: z.boolean().optional(),
})
export type ReadOptions = z.infer<typeof readOptions>

/** What a reader cannot tell from the file. The dialog asks it, and the command line warns or stops. */
export interface Question {
  /** The same at each reading of a file. */
  id: string
  message: string
  /** Each with the options that it stands for. The first is the guess that the reading follows. Any answer confirms `id`. */
  answers: { label: string; options: ReadOptions }[]
  /** How to answer on the command line. */
  advice: string
  /** Whether the guess would probably import nonsense, so that nothing is imported without an answer. */
  stops?: boolean
}

export interface PreviewColumn {
  header: string
  role: ColumnRole
  /** Whether its cells are already split into segments by spaces. */
  segmented: boolean
  /** For a column of forms, those in force. */
  conventions?: Conventions
  /** The language that it goes with. */
  owner?: string
  /** What the user has called it. */
  name?: string
}

/** A row as the file has it. */
export interface SourceRow {
  number: number
  cells: string[]
  use: 'header' | 'data' | 'skipped'
}

/** Where a table stands in its file, with the first and last rows of that. */
export interface Frame {
  source: SourceRow[]
  headerRows: [first: number, last: number] | 'none'
  firstRow: number
  lastRow: number
  /** How many filled rows follow the last. */
  rowsAfter: number
}

/** How a file was understood, for the user to check. */
export interface TablePreview {
  columns: PreviewColumn[]
  /** The first rows as typed, with the segments of each form in a language's cell, and what else was read of each. */
  rows: { text: string; forms: string[][]; details?: string[] }[][]
  frame?: Frame
  /** Set where no cognate codes tell. */
  rowsAre?: RowKind
  codes?: CodePlace
  /** The name of its only language, where no column gives that. */
  language?: string
  /** The layout that was read. The preview of a transposed table is turned, so that its sets are rows. */
  layout?: Layout
  /** Set where the file declares its own layout and roles, as CLDF does, so that they cannot be changed. */
  declared?: boolean
  /** Toolbox offers a record marker. LIFT offers the others, and its columns have fixed roles. */
  choices?: Partial<Record<DictionaryChoice, { chosen: string; offered: string[] }>>
  /** The headers on offer for `ReadOptions.cognates`, and the one in use. */
  cognateColumns?: string[]
  cognates?: string
  cognatesPerConcept?: boolean
  zeroIsCode?: boolean
  /** The names on offer for `ReadOptions.sheet`, and the one in use. */
  sheets?: string[]
  sheet?: string
}

/** The counts include the proto-language and its forms. */
export interface ImportCounts {
  languages: number
  forms: number
  sets: number
  setsWithProtoform: number
}

export interface ImportPreview extends TablePreview {
  languages: string[]
  /** The chosen proto-language, else the likeliest one, else null. */
  proto: string | null
  /** The languages that were taken for reconstructed. */
  reconstructed: string[]
  /** How many languages the source's tree places. */
  placed: number
  /** The nodes of that tree that have no forms. */
  nodesOnly: string[]
  counts: ImportCounts
  /** How many forms are in no set, and under how many meanings. */
  unassigned: { forms: number; meanings: number }
  /** How many of a dictionary's entries are affixes. */
  affixes: number
  notices: Notice[]
  questions: Question[]
}
