import { counted } from '../../../core/counted.ts'
import type { DatasetSet } from '../../../core/lexicon/dataset.ts'
import {
  type Difference,
  type DifferenceKind,
  differenceKinds,
  type ImportDiff,
} from '../../../shared/import/merging.ts'

/** What an import takes away or alters is listed before what it leaves alone, since few read to the end. */
const listed: readonly DifferenceKind[] = [
  'conflict',
  'removed',
  'cleared',
  'changed',
  'moved',
  'kept',
  'blank',
  'added',
]

/** More would only repeat the file. */
const mostAdditions = 10_000

export const titleOf = ({ code, gloss }: DatasetSet): string => (gloss ? `${code} ‘${gloss}’` : `Set ${code}`)

export const setOfSize = (forms: number): string => `a set of ${counted(forms, 'form')}`

/** A set or a form, by its id or, if it is new, by a negative number. `place` names it for the user. */
export interface Subject {
  thing: 'sets' | 'forms'
  id: number
  place(): string
}

/** The account of a merge. A set or a form counts once for each kind of difference, however many fields differ. */
export class Ledger {
  readonly #counted = { sets: perKind(() => new Set<number>()), forms: perKind(() => new Set<number>()) }
  readonly #examples = perKind<Difference[]>(() => [])
  readonly #blanks = new Map<string, number>()

  note(kind: DifferenceKind, subject: Subject, before: string, after: string, field?: string): void {
    this.#counted[subject.thing][kind].add(subject.id)
    if (kind === 'blank' || kind === 'cleared') this.#blanks.set(field!, (this.#blanks.get(field!) ?? 0) + 1)
    if (kind === 'added' && this.#examples.added.length >= mostAdditions) return
    const place = subject.place()
    const last = this.#examples[kind].at(-1)
    // An entry's senses may say no more than its gloss.
    if (
      field === 'senses' &&
      last?.place === `${place}, gloss` &&
      last.before === before &&
      last.after === after
    )
      return
    this.#examples[kind].push({ kind, place: field ? `${place}, ${field}` : place, before, after })
  }

  summary(): Pick<ImportDiff, 'counts' | 'blanks' | 'examples'> {
    const { sets, forms } = this.#counted
    return {
      counts: { sets: perKind((kind) => sets[kind].size), forms: perKind((kind) => forms[kind].size) },
      blanks: [...this.#blanks].map(([field, count]) => ({ field, count })),
      examples: listed.flatMap((kind) => this.#examples[kind]),
    }
  }
}

function perKind<Value>(make: (kind: DifferenceKind) => Value): Record<DifferenceKind, Value> {
  return Object.fromEntries(differenceKinds.map((kind) => [kind, make(kind)])) as Record<
    DifferenceKind,
    Value
  >
}
