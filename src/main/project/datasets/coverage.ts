import type { Columns, RecordStatus } from '../../../core/lexicon/dataset.ts'
import type { Provenance } from './baselines.ts'
import type { Field } from './fields.ts'
import { loanDetails } from '../../../core/loans/details.ts'

type Table = 'sets' | 'forms' | 'members'

/** What needs no column, since it can stand beside a form or a cognate code, as in `ka (plural)` and `12?`. */
const inline: Record<string, readonly string[]> = {
  wide: [
    'forms.note',
    'forms.loan',
    ...loanDetails.map((detail) => `forms.${detail}`),
    'members.doubtful',
    'members.exception',
    'members.preform',
  ],
  long: ['forms.note', 'forms.loan', 'members.doubtful'],
}

/** What a source speaks of. A column that it lacks altogether says nothing, so it never clears or removes. */
export class Coverage {
  readonly isWide: boolean
  readonly #columns: Columns | undefined
  readonly #earlier: Columns | undefined
  readonly #inline: readonly string[]

  /** `earlier` are the columns of the version that the source corrects, if they are known. */
  constructor({ shape, columns }: Provenance, earlier: Columns | undefined) {
    this.isWide = shape === 'wide' || shape === 'export'
    this.#columns = columns
    this.#earlier = earlier
    this.#inline = (this.isWide ? inline.wide : earlier && inline[shape]) ?? []
  }

  /** Those of `fields` that the source neither fills nor has a place for. */
  silent<Item>(table: Table, fields: readonly Field<Item>[], items: readonly Item[]): Field<Item>[] {
    return fields.filter((field) => {
      const name = field.property ?? field.label
      const isInline = this.#inline.includes(`${table}.${name}`) && !this.#earlier?.[table].includes(name)
      return (
        !isInline && !this.#columns?.[table].includes(name) && items.every((item) => field.read(item) === '')
      )
    })
  }

  lacks(column: 'set' | RecordStatus): boolean {
    return this.#columns !== undefined && !this.#columns.members.includes(column)
  }

  /** Whether a language's segments are only Urform's own reading of its forms. */
  lacksSegments(language: string): boolean {
    const columns = this.#columns
    return (
      columns !== undefined && !columns.forms.includes('segments') && !columns.segmented?.includes(language)
    )
  }
}

/** The columns that a source has, or had in an earlier version. */
export function allColumns(now: Columns | undefined, earlier: Columns | undefined): Columns | undefined {
  const both = (table: Table): string[] => [...new Set([...now![table], ...(earlier?.[table] ?? [])])]
  return now && { sets: both('sets'), forms: both('forms'), members: both('members') }
}
