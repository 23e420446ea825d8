import { UserError } from '../../../core/errors.ts'
import {
  type Equivalence,
  Leniency,
  type AcceptedError,
  usualEquivalences,
} from '../../../core/lab/leniency.ts'
import { parseLaws } from '../../../core/laws/parse.ts'
import { Phonology } from '../../../core/laws/phonology.ts'
import type { EquivalencesView } from '../../../shared/lab/contract.ts'
import { loadFeatureTable } from '../../feature-table.ts'
import {
  deleteEquivalence,
  listEquivalences,
  listAcceptedErrors,
  protoInventory,
  saveEquivalence,
  saveAcceptedError,
} from '../../project/lab/leniency.ts'
import type { Project } from '../../project/project.ts'
import type { Sql } from '../../project/sql.ts'

export function leniencyOf(sql: Sql, features = loadFeatureTable()): Leniency {
  return new Leniency(listAcceptedErrors(sql), listEquivalences(sql), protoInventory(sql), features)
}

export function equivalencesView(sql: Sql): EquivalencesView {
  const stated = listEquivalences(sql)
  const usual = usualEquivalences(protoInventory(sql))
  return { stated, usual: usual.filter(({ name }) => !stated.some((other) => other.name === name)) }
}

export function acceptError(project: Project, miss: AcceptedError): Promise<void> {
  const label = miss.category === '' ? 'Count a miss as an error' : 'Mark a miss as acceptable'
  return project.write(label, (sql) => saveAcceptedError(sql, miss))
}

export function stateEquivalence(project: Project, equivalence: Omit<Equivalence, 'id'>): Promise<void> {
  return project.write('State an equivalence', (sql) => {
    const { rules, problem } = parseLaws(
      equivalence.rules,
      new Phonology(protoInventory(sql), loadFeatureTable),
    )
    if (problem) throw new UserError(`Line ${problem.line}, column ${problem.column}: ${problem.message}`)
    if (rules.length === 0) throw new UserError('An equivalence needs a rule, such as h > ∅.')
    saveEquivalence(sql, equivalence)
  })
}

export function removeEquivalence(project: Project, name: string): Promise<void> {
  return project.write('Remove an equivalence', (sql) => deleteEquivalence(sql, name))
}
