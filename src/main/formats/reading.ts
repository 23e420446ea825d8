import type { Columns, Dataset, DatasetForm, Notice } from '../../core/lexicon/dataset.ts'
import type { GivenTree } from '../../core/family/placement.ts'
import { UserError } from '../../core/errors.ts'
import { checkLimit } from '../../core/limits.ts'
import type { Question, ReadOptions, TablePreview } from '../../shared/import/preview.ts'
import { keepHeapSmall } from '../heap.ts'
import { unifyComposition } from './composition.ts'
import { markReconstructed, starredIn } from './trees/reconstructed.ts'
import { loanWording } from '../../core/loans/details.ts'

/** What a reader made of its input. */
export interface Reading {
  dataset: Dataset
  /** What was changed, skipped or doubted, in the order of the rows. */
  notices: Notice[]
  /** Those that the options leave open. */
  questions?: Question[]
  /** Those that it was read with. */
  options?: ReadOptions
  preview: TablePreview
  columns: Columns
  /** Whether Urform wrote it. */
  isExport: boolean
  /** The version of the project that its stamp names. */
  version?: string
  /** The source's trees, until `placeByTree` has put them into the dataset. */
  trees?: GivenTree[]
  /** The target if there is one, else the language that looks most like a proto-language. */
  likelyProto: string | null
}

/** A refusal, with as much of the table as was found. */
export class Unreadable extends UserError {
  readonly table: TablePreview

  constructor(message: string, table: TablePreview) {
    super(message)
    this.table = table
  }
}

export const previewRows = 30

const loosely = (name: string): string => name.normalize('NFC').trim().replace(/^\*/, '').toLowerCase()

/** The position of `wanted` among `names`, by preference an exact match, else ignoring case and a star; -1 if absent. */
export function findName(names: readonly string[], wanted: string): number {
  const exact = names.indexOf(wanted)
  return exact >= 0 ? exact : names.findIndex((name) => loosely(name) === loosely(wanted))
}

/** Like `findName`, for a name that the user chose: an unknown one is refused with the list of those found. */
export function choose(names: readonly string[], wanted: string, kind: string, source: string): number {
  const index = findName(names, wanted)
  if (index >= 0) return index
  const found = names.length > 0 ? `Its ${kind}s are: ${names.join(', ')}.` : `It has no ${kind}s.`
  throw new UserError(`${source} has no ${kind} named "${wanted}". ${found}`)
}

const ancestorNames = [/^(\*|proto)/i, /^(old|middle|ancient|classical|common|vulgar)\b|^(latin|sanskrit)\b/i]

/** The target, else the language whose forms are starred, else one named like an ancestor. Only a suggestion. */
export function likelyProto(dataset: Dataset): string | null {
  const { languages, target } = dataset
  const names = languages.map((language) => language.name)
  if (target !== null) return names[target] ?? null
  const starred = starredIn(dataset)
  const guesses = [
    names.find((_, language) => starred[language]),
    ...ancestorNames.map((pattern) => names.find((name) => pattern.test(name))),
  ]
  return guesses.find((name) => name !== undefined) ?? null
}

/** Completes a reader's work, and refuses a source in which it found nothing. */
export function finishReading(source: string, read: Omit<Reading, 'likelyProto'>): Reading {
  if (read.dataset.forms.length === 0) throw new UserError(`${source} holds no forms.`)
  read.dataset.forms.forEach(formCounter(source))
  markReconstructed(read.dataset)
  const notices = read.notices
    .concat(unifyComposition(read.dataset))
    .sort((one, other) => (one.row ?? 0) - (other.row ?? 0))
  return { ...read, notices, likelyProto: likelyProto(read.dataset) }
}

/** What was read of a form besides its segments, for the preview. `sets` are its cognate codes. */
export function detailsOf(
  { gloss, note, loan, ...details }: Partial<DatasetForm>,
  { doubtful }: { doubtful?: boolean },
  sets: readonly string[] = [],
): string {
  return [
    gloss && `‘${gloss}’`,
    note && `(${note})`,
    loan && loanWording(details).join(''),
    doubtful && 'doubtful',
    sets.length > 0 && `set ${sets.join(', ')}`,
  ]
    .filter(Boolean)
    .join(' ')
}

/** Counts forms as they are read, and refuses the source once they are too many. */
export function formCounter(source: string): (form: Pick<DatasetForm, 'segments'>) => void {
  let [forms, sounds] = [0, 0]
  return ({ segments }) => {
    checkLimit('forms', ++forms, source)
    if (forms % 100_000 === 0) keepHeapSmall(forms)
    checkLimit('segments', (sounds += segments.length), source)
  }
}
