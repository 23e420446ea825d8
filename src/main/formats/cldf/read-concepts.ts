import type { DatasetConcept } from '../../../core/lexicon/dataset.ts'
import { extraOf, withoutBlanks } from '../table/values.ts'
import { findColumn, identifiers, recordsOf } from './records.ts'
import type { CldfTable } from './tables.ts'

export interface Concepts {
  /** Those of which the table says more than their names. */
  described: DatasetConcept[]
  /** By ID. `concept` differs from `name` where another concept of Concepticon has that name too. */
  meanings: Map<string, { name: string; concept: string }>
}

/** Reads a ParameterTable. */
export function readConcepts(table: CldfTable | null): Concepts {
  const concepticon =
    findColumn(table, 'concepticonReference') >= 0 ? 'concepticonReference' : /^concepticon_?id$/i
  const records = recordsOf(table, { id: 'id', name: 'name', concepticon }, ['id'])
  const isNamed = findColumn(table, 'name') >= 0
  const meanings: Concepts['meanings'] = new Map()
  const firsts = new Map<string, (typeof records)[number]>()
  for (const record of records) {
    const { id, concepticon } = record.fields
    const name = isNamed ? record.fields.name : id
    const namesake = firsts.get(name)?.fields
    const concept = namesake && concepticon && namesake.concepticon !== concepticon ? `${name} (${id})` : name
    meanings.set(id, { name, concept })
    if (!firsts.has(concept)) firsts.set(concept, record)
  }
  const detailed = [...firsts].filter(
    ([name, { fields, others }]) =>
      name !== '' && (fields.concepticon !== '' || others.some(([, cell]) => cell !== '')),
  )
  const derivedIds = identifiers(detailed.map(([name]) => name))
  const described = detailed.map(([name, { fields, others }], index) => {
    const extra = extraOf([['ID', fields.id === derivedIds[index] ? '' : fields.id], ...others])
    return withoutBlanks({ name, concepticon: fields.concepticon, extra })
  })
  return { described, meanings }
}
