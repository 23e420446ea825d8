import { z } from 'zod'

/** The kinds of protoforms and sets that the linguist can put into the book or leave out. */
export const entryStatuses = [
  'accepted',
  'draft',
  'superseded',
  'rejected',
  'deferred',
  'proposed',
  'bare',
  'isolated',
] as const
export type EntryStatus = (typeof entryStatuses)[number]

/** Every set that has a cognate or a protoform, without the protoforms that were rejected or that nobody has reviewed. */
export const usualStatuses: readonly EntryStatus[] = ['accepted', 'draft', 'superseded', 'deferred', 'bare']

/** The parts of the book after its introduction. One with nothing to say is left out. */
export const bookSections = [
  'key',
  'tree',
  'inventories',
  'correspondences',
  'laws',
  'innovations',
  'affixes',
  'entries',
  'glossIndex',
  'reflexIndex',
  'references',
] as const
export type BookSection = (typeof bookSections)[number]

/** What an entry may have besides its headword, its gloss and its reflexes. */
export const entryFields = [
  /** A form's own gloss, where it is not the entry's. */
  'glosses',
  /** The forms of the node's ancestors. */
  'ancestors',
  /** The protoforms of the nodes below it. */
  'lowerProtoforms',
  /** Cognates in languages that do not descend from it. */
  'outgroups',
  'loans',
  'doubtful',
  'crossReferences',
  /** The commentary for print, which is no working note. */
  'commentary',
  'sources',
  /** The ID of the set in the project. */
  'setIds',
] as const
export type EntryField = (typeof entryFields)[number]

export const paperSizes = ['A4', 'Letter'] as const
export type PaperSize = (typeof paperSizes)[number]

/** Languages are named here as a `Dataset` names them. The project file refers to them by id. */
export const bookSettingsSchema = z.strictObject({
  /** If it is empty, the book is named after its proto-language. */
  title: z.string().max(500),
  /** One line, printed as it is typed. */
  authors: z.string().max(1000),
  /** Plain text, with a paragraph on each line. */
  introduction: z.string().max(200_000),
  /** By the name of the language. One that has none is printed in full. */
  abbreviations: z.record(z.string(), z.string().max(40)).readonly(),
  /** As `readAlphabet` takes it. If it is empty, the order is Unicode's. */
  alphabet: z.string().max(2000),
  sections: z.record(z.enum(bookSections), z.boolean()).readonly(),
  fields: z.record(z.enum(entryFields), z.boolean()).readonly(),
  include: z.array(z.enum(entryStatuses)).readonly(),
  /** Whether each reflex is derived step by step by the sound laws. */
  derivations: z.boolean(),
  /** Whether the working notes are printed: those on sets and forms, and the comments among the sound laws. */
  notes: z.boolean(),
  /** A set is left out if fewer attested languages have a form in it. Those outside the node count too. */
  leastWitnesses: z.int().min(1).max(999),
  /** The name of the proto-language that the book is of; null for the project's own. */
  node: z.string().nullable(),
  /** Those of the entries. */
  columns: z.literal([1, 2]),
  paper: z.enum(paperSizes),
})
export type BookSettings = z.infer<typeof bookSettingsSchema>

function allOf<Name extends string>(names: readonly Name[]): Record<Name, boolean> {
  return Object.fromEntries(names.map((name) => [name, true])) as Record<Name, boolean>
}

/** A book that can be submitted: no set of one language, no working note, nothing unreviewed. */
export const defaultBookSettings: BookSettings = {
  title: '',
  authors: '',
  introduction: '',
  abbreviations: {},
  alphabet: '',
  sections: allOf(bookSections),
  fields: { ...allOf(entryFields), setIds: false },
  include: usualStatuses,
  derivations: false,
  notes: false,
  leastWitnesses: 2,
  node: null,
  columns: 1,
  paper: 'A4',
}

/** The letters in their order, each with the spellings that are filed under it: `a=ā b ch` is `[[a, ā], [b], [ch]]`. */
export function readAlphabet(alphabet: string): string[][] {
  return alphabet
    .normalize()
    .replace(/\s*=\s*/g, '=')
    .split(/[\s,]+/)
    .map((letter) => letter.split('=').filter(Boolean))
    .filter((spellings) => spellings.length > 0)
}
