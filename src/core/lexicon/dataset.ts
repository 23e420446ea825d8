import type { Word } from './cognates.ts'
import type { Sense } from '../entries/senses.ts'
import type { AffixKind } from '../morphology/affixes.ts'
import { spell } from '../phonology/segments.ts'
import { type Extent, tokensCovered } from './extent.ts'
import type { LoanDetails } from '../loans/details.ts'

export const parts = ['train', 'dev', 'test'] as const
export type Part = (typeof parts)[number]

/** Where a form came from. `model` is a proposal that the linguist accepted; `pattern`, a draft from correspondences. */
export const origins = ['imported', 'typed', 'model', 'pattern'] as const
export type Origin = (typeof origins)[number]

/** How a form came into a set. The last two are suggestions that the linguist accepted, singly or many at once. */
export const judgementOrigins = ['imported', 'typed', 'suggested', 'bulk'] as const
export type JudgementOrigin = (typeof judgementOrigins)[number]

/** The statuses of a protoform that is upheld. */
export const standingStatuses = ['accepted', 'draft'] as const
/** Those of one that is kept only as a record, and is never learned from. A superseded one gave way to another. */
export const recordStatuses = ['superseded', 'rejected'] as const
export type RecordStatus = (typeof recordStatuses)[number]

export const protoformStatuses = [...standingStatuses, ...recordStatuses] as const
export type ProtoformStatus = (typeof protoformStatuses)[number]

/** Whether a member is upheld. One without a status is. */
export function isStanding({ status }: { status?: ProtoformStatus | null }): boolean {
  return !recordStatuses.some((record) => record === status)
}

/** Columns that Urform has no use for, by header. They are kept and exported again. */
export type Extra = Record<string, string>

/**
 * A comparative database as plain data: what every reader returns and every writer takes.
 * Parts refer to each other by their index in these lists.
 */
export interface Dataset {
  languages: DatasetLanguage[]
  /** The index of the language to reconstruct. */
  target: number | null
  forms: DatasetForm[]
  sets: DatasetSet[]
  /** BibTeX entries as they were written, each with the key by which sources cite it. */
  bibliography?: { key: string; entry: string }[]
  /** The concepts of which more is known than their names. */
  concepts?: DatasetConcept[]
  /** The symbols that are declared to be tones. */
  tones?: readonly string[]
  /** The forms that a dictionary has as affixes. */
  affixes?: { form: number; kind: AffixKind }[]
}

export interface DatasetConcept {
  /** Unique. It is the `conceptOf` its forms. */
  name: string
  /** The ID of its concept set in Concepticon. */
  concepticon?: string
  extra?: Extra
}

export interface DatasetLanguage {
  name: string
  /** The index of its parent in the tree. */
  parent?: number
  /** Whether it is a proto-language, and not attested. */
  reconstructed?: boolean
  /** Whether it is left out of the analysis. */
  excluded?: boolean
  extra?: Extra
}

export interface DatasetForm extends LoanDetails {
  language: number
  /** Exactly as typed. */
  text: string
  segments: Word
  /** The source's own identifier. */
  code?: string
  gloss?: string
  /** The meaning that a wordlist has it under, where that is not its gloss. */
  concept?: string
  /** Only the entry of a dictionary has these. Its `code` is the entry's id. */
  senses?: Sense[]
  source?: string
  note?: string
  loan?: boolean
  /** `imported` unless given. */
  origin?: Origin
  /** The name of the model that proposed it. */
  originDetail?: string
  extra?: Extra
}

/** The meaning that a form is listed under; empty if it has none of its own. */
export function conceptOf({ concept, gloss }: Pick<DatasetForm, 'concept' | 'gloss'>): string {
  return concept || gloss || ''
}

/** What concepts are compared by, so that `‘To  eat’` and `to eat` are one. */
export function conceptKey(concept: string): string {
  return concept
    .normalize()
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^['‘"“]([^'‘"“]+)['’"”]$/, '$1')
}

/** Gives each concept the spelling that it was first asked for with. The `settled` ones keep their own. */
export function conceptSpeller(settled: readonly string[] = []): (concept: string) => string {
  const byKey = new Map(settled.toReversed().map((name) => [conceptKey(name), name]))
  const spellings = new Map(settled.map((name) => [name, name]))
  return (concept) => {
    if (!spellings.has(concept)) {
      const key = conceptKey(concept)
      if (!byKey.has(key)) byKey.set(key, concept)
      spellings.set(concept, byKey.get(key)!)
    }
    return spellings.get(concept)!
  }
}

export interface DatasetMember {
  form: number
  /** The morpheme that is cognate, from 0; the whole form unless given. */
  morpheme?: number
  /** A cognate part that is no morpheme, as an `Extent` has it. */
  spans?: string
  /** `imported` unless given. */
  origin?: JudgementOrigin
  doubtful?: boolean
  /** The reason why this is a declared exception. */
  exception?: string
  /** What it continues in place of the set's protoform, as `formatPreform` writes it. */
  preform?: string
  /** For protoforms; `accepted` unless given. */
  status?: ProtoformStatus
  /** The member's segments with gaps, as aligned with the rest of the set. */
  alignment?: Word
  /** For a dictionary only: the places of the segments that the alignment sets aside. */
  aside?: readonly number[]
  /** Who judges the form to belong to the set. */
  source?: string
}

/** A form, cut down to its cognate part where only that is in the set. */
export function cutDown(form: DatasetForm, extent: Extent): DatasetForm {
  const segments = tokensCovered(form.segments, extent)
  return segments.length > 0 && segments.length < form.segments.length
    ? { ...form, text: spell(segments), segments }
    : form
}

export interface DatasetSet {
  /** Its ID cell, its cognate id, else its row number. */
  code: string
  gloss?: string
  note?: string
  /** For print, where the `note` is for oneself. Each line is a paragraph. */
  commentary?: string
  part?: Part
  /** Put off during review. */
  deferred?: boolean
  /** The best proposal for a set without a protoform. Written on export, always marked, and never imported. */
  proposal?: { segments: Word; text?: string; model: string }
  extra?: Extra
  /** Within a language, the preferred form comes first. */
  members: DatasetMember[]
}

export function proposalText({ proposal }: DatasetSet): string | undefined {
  return proposal && (proposal.text ?? spell(proposal.segments))
}

/**
 * What a source has a column for, filled or not: properties such as `note`, and the headers of kept columns.
 * A column that is blank says that there is nothing, and one that is missing says nothing.
 */
export interface Columns {
  sets: string[]
  forms: string[]
  /** `set` is the column of cognate codes, and a `RecordStatus` that of such protoforms. */
  members: string[]
  /** The names of the languages whose segments have a column, where some have none. */
  segmented?: string[]
  /** The name of the proto-language whose statuses it gives, where it says so. */
  statusOf?: string
}

/** One line of the account of an import. */
export interface Notice {
  kind: 'warning' | 'changed' | 'skipped'
  /** The row of the file, from 1. */
  row?: number
  message: string
}
