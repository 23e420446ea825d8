import { z } from 'zod'
import { counted } from '../../core/counted.ts'
import { id } from '../request.ts'

const clear = z.boolean().optional()

/**
 * How a source enters a project that has data already.
 * - `update`: it is a corrected version of an earlier import. With `remove`, what it no longer has is deleted.
 * - `revise`: it is an edited export. `remove` counts only if the project knows what the export had.
 * - `join`: its forms join the sets that have the same ID.
 * - `extend`: it is other data. Only sets that the project plainly has already are not added again.
 * - `add`: all of it is added as new sets.
 *
 * A blank cell clears the project's value only with `clear`.
 */
export const importMode = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('update'), earlier: id, remove: z.boolean(), clear }),
  z.strictObject({ kind: z.literal('revise'), remove: z.boolean().optional(), clear }),
  z.strictObject({ kind: z.enum(['join', 'extend', 'add']) }),
])
export type ImportMode = z.infer<typeof importMode>

/**
 * `conflict`: the file and the linguist both changed it. `kept`: the file lacks it, but it stays.
 * `blank`: the file has a blank for one of its values, which stays unless it is `cleared`.
 */
export const differenceKinds = [
  'conflict',
  'kept',
  'blank',
  'removed',
  'cleared',
  'changed',
  'moved',
  'added',
] as const
export type DifferenceKind = (typeof differenceKinds)[number]

export interface Difference {
  kind: DifferenceKind
  /** The set, and the language or field. */
  place: string
  before: string
  after: string
}

/** What an import does to a project. */
export interface ImportDiff {
  mode: ImportMode
  /** The imports that a file could update, the latest first. */
  earlier: { id: number; name: string }[]
  /** The name of the transcription that it goes into, if the project has several. */
  transcription?: string
  counts: Record<'sets' | 'forms', Record<DifferenceKind, number>>
  /** How many of the conflicts wait as disagreements. The others concern what is deleted, or cannot be written. */
  waiting: number
  /** Whether the source is an export, and the log has the step that it was made at. */
  knowsExport: boolean
  /** How many values the file has a blank for, by field, whether or not they are cleared. */
  blanks: { field: string; count: number }[]
  /** The languages of the earlier import that the file has no column for. Their forms stay. */
  missingLanguages: string[]
  /** The source's languages that the project does not have. */
  newLanguages: string[]
  renamed: { before: string; after: string }[]
  /** Every difference, the gravest kind first, but only the first 10,000 additions. */
  examples: Difference[]
}

/** Whether it is known what the source had before, so that what it lacks can be removed. */
export const canRemove = ({ mode, knowsExport }: ImportDiff): boolean =>
  mode.kind === 'update' || (mode.kind === 'revise' && knowsExport)

const outcomes: Record<DifferenceKind, string> = {
  added: 'added',
  changed: 'changed',
  moved: 'moved',
  removed: 'removed',
  cleared: 'cleared',
  blank: 'kept though the file leaves them blank',
  kept: 'kept though the file lacks them',
  conflict: 'left as you edited them',
}

/** A phrase for each kind of difference that occurs, such as "2 sets and 9 forms added". */
export function describeDiff({ counts, blanks, renamed }: ImportDiff): string[] {
  const ifAny = (count: number, noun: string): string[] => (count === 0 ? [] : [counted(count, noun)])
  const phrases = differenceKinds.toReversed().flatMap((kind) => {
    const rows = counts.sets[kind] + counts.forms[kind]
    const isOfValues = rows > 0 && (kind === 'blank' || kind === 'cleared')
    const values = blanks.reduce((sum, { count }) => sum + count, 0)
    const things = isOfValues
      ? ifAny(values, 'value')
      : [...ifAny(counts.sets[kind], 'set'), ...ifAny(counts.forms[kind], 'form')]
    const isOne = (isOfValues ? values : rows) === 1
    const outcome = isOne ? outcomes[kind].replace('them', 'it') : outcomes[kind]
    return things.length === 0 ? [] : [`${things.join(' and ')} ${outcome}`]
  })
  return [...phrases, ...renamed.map(({ before, after }) => `${before} renamed to ${after}`)]
}

/** What one value and several of a field are called. Any other field is a kept column. */
const valueNames: ReadonlyMap<string, [string, string]> = new Map([
  ['ID', ['ID', 'IDs']],
  ['gloss', ['gloss', 'glosses']],
  ['senses', ['list of senses', 'lists of senses']],
  ['source', ['source', 'sources']],
  ['concept', ['concept', 'concepts']],
  ['source of the judgement', ['source of a judgement', 'sources of judgements']],
  ['note', ['note', 'notes']],
  ['commentary', ['commentary', 'commentaries']],
  ['alignment', ['alignment', 'alignments']],
  ['loan', ['loan mark', 'loan marks']],
  ['donor', ['donor', 'donors']],
  ['source form', ['source form', 'source forms']],
  ['stratum', ['stratum', 'strata']],
  ['doubtful', ['mark of doubt', 'marks of doubt']],
  ['exception', ['exception', 'exceptions']],
  ['pre-form', ['pre-form', 'pre-forms']],
  ['deferred', ['deferral', 'deferrals']],
])

/** What a file has blanks for, such as "12 notes and 1 loan mark". */
export function describeBlanks({ blanks }: Pick<ImportDiff, 'blanks'>): string {
  const phrases = blanks.map(({ field, count }) => {
    const [one, several] = valueNames.get(field) ?? [`value under ${field}`, `values under ${field}`]
    return `${count.toLocaleString('en')} ${count === 1 ? one : several}`
  })
  return new Intl.ListFormat('en').format(phrases)
}

export function describeWaiting({ waiting }: ImportDiff): string {
  if (waiting === 0) return ''
  const values = waiting === 1 ? '1 value' : `${waiting.toLocaleString('en')} values`
  return `You and the file both changed ${values}. Yours stays, and the file’s waits under Disagreements.`
}

export function describeMissing({ missingLanguages: names }: ImportDiff): string {
  if (names.length === 0) return ''
  const forms = names.length === 1 ? 'Its forms' : 'Their forms'
  return `The file has no column for ${names.join(', ')}. ${forms} stay; to delete a language, use Languages in the Lexicon.`
}
