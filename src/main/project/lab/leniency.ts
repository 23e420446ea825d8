import { UserError } from '../../../core/errors.ts'
import type { AcceptedError, Equivalence } from '../../../core/lab/leniency.ts'
import { parseLaws } from '../../../core/laws/parse.ts'
import { Phonology } from '../../../core/laws/phonology.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import { loadFeatureTable } from '../../feature-table.ts'
import type { Sql } from '../sql.ts'

export function listAcceptedErrors(sql: Sql): AcceptedError[] {
  return sql.all<AcceptedError>(
    'SELECT set_id AS "set", protoform, proposal, category FROM pardons ORDER BY id',
  )
}

/** An empty category withdraws it. */
export function saveAcceptedError(sql: Sql, { set, protoform, proposal, category }: AcceptedError): void {
  const miss = [set, protoform, proposal]
  sql.run('DELETE FROM pardons WHERE (set_id, protoform, proposal) = (?, ?, ?)', ...miss)
  if (category === '') return
  sql.run(
    'INSERT INTO pardons (set_id, protoform, proposal, category) VALUES (?, ?, ?, ?)',
    ...miss,
    category,
  )
}

/** Oldest first, which is the order in which they apply. */
export function listEquivalences(sql: Sql): Equivalence[] {
  return sql.all<Equivalence>('SELECT id, name, rules FROM equivalences ORDER BY id')
}

/** One with the same name is replaced, and keeps its place. */
export function saveEquivalence(sql: Sql, { name, rules }: Omit<Equivalence, 'id'>, node: ProtoNode): void {
  const laws = parseLaws(rules, new Phonology(protoInventory(sql, node), loadFeatureTable))
  const { problem } = laws
  if (problem) throw new UserError(`Line ${problem.line}, column ${problem.column}: ${problem.message}`)
  if (laws.rules.length === 0) throw new UserError('An equivalence needs a rule, such as h > ∅.')
  if (listEquivalences(sql).some((other) => other.name === name))
    sql.run('UPDATE equivalences SET rules = ? WHERE name = ?', rules, name)
  else sql.run('INSERT INTO equivalences (name, rules) VALUES (?, ?)', name, rules)
}

export function deleteEquivalence(sql: Sql, name: string): void {
  if (!listEquivalences(sql).some((other) => other.name === name))
    throw new UserError(`There is no equivalence called "${name}".`)
  sql.run('DELETE FROM equivalences WHERE name = ?', name)
}

/** The segments of the proto-language, in all its transcriptions. */
export function protoInventory(sql: Sql, { proto }: ProtoNode): Set<string> {
  const words = sql.column<string>(
    `SELECT segments FROM transcripts JOIN forms ON forms.id = form_id
     WHERE language_id = ?`,
    proto,
  )
  return new Set(words.flatMap((word) => word.split(' ')).filter(Boolean))
}
