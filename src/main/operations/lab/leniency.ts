import { type LeniencyRules, usualEquivalences } from '../../../core/lab/leniency.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import type { EquivalencesView } from '../../../shared/lab/contract.ts'
import { listAcceptedErrors, listEquivalences, protoInventory } from '../../project/lab/leniency.ts'
import type { Sql } from '../../project/sql.ts'

export function leniencyRules(sql: Sql, node: ProtoNode): LeniencyRules {
  return [listAcceptedErrors(sql), listEquivalences(sql), protoInventory(sql, node)]
}

export function equivalencesView(sql: Sql, node: ProtoNode): EquivalencesView {
  const stated = listEquivalences(sql)
  const usual = usualEquivalences(protoInventory(sql, node))
  return { stated, usual: usual.filter(({ name }) => !stated.some((other) => other.name === name)) }
}
