import { UserError } from '../../../core/errors.ts'
import type { Dataset } from '../../../core/lexicon/dataset.ts'
import { checkLimit } from '../../../core/limits.ts'
import { findName } from '../reading.ts'
import { extraOf, flagOf, withoutBlanks } from '../table/values.ts'
import { identifiers, recordsOf } from './records.ts'
import type { CldfTable } from './tables.ts'

const finders = {
  id: 'id',
  name: 'name',
  target: /^Reconstruction_Target$/,
  proto: /^is_?proto$/i,
  excluded: /^Left_Out$/,
}

/** The languages of a dataset by their IDs. */
export class LanguageIndex {
  readonly ids = new Map<string, number>()
  readonly #dataset: Dataset
  readonly #path: string

  /** Adds the table's languages, each under its name unless that is missing or shared. */
  constructor(table: CldfTable | null, dataset: Dataset, path: string) {
    this.#dataset = dataset
    this.#path = path
    const records = recordsOf(table, finders, ['id'])
    checkLimit('languages', records.length, table?.path ?? '')
    const byName = Map.groupBy(records, (record) => record.fields.name)
    const names = records.map(({ fields }) =>
      fields.name !== '' && byName.get(fields.name)!.length === 1 ? fields.name : fields.id,
    )
    const derivedIds = identifiers(names)
    for (const [index, { fields, others, place }] of records.entries()) {
      if (this.ids.has(fields.id))
        throw new UserError(`${place}: the language ID ${fields.id} is used twice.`)
      this.ids.set(fields.id, index)
      if (flagOf(fields.target)) dataset.target = index
      const extra = extraOf([['ID', fields.id === derivedIds[index] ? '' : fields.id], ...others])
      dataset.languages.push({
        ...withoutBlanks({ name: names[index]!, extra, excluded: flagOf(fields.excluded) }),
        ...(fields.proto && { reconstructed: flagOf(fields.proto) }),
      })
    }
  }

  /** The index of the language with this ID, else with this name; -1 if there is none. */
  find(reference: string): number {
    const names = this.#dataset.languages.map(({ name }) => name)
    return this.ids.get(reference) ?? findName(names, reference)
  }

  /** As `find`, but a language that is missing is added. */
  get(reference: string): number {
    let index = this.ids.get(reference)
    if (index !== undefined) return index
    const { languages } = this.#dataset
    index = languages.findIndex(({ name }) => name === reference)
    if (index < 0) index = languages.push({ name: reference }) - 1
    checkLimit('languages', languages.length, this.#path)
    this.ids.set(reference, index)
    return index
  }
}
