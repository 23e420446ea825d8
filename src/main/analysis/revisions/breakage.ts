import { pathTo } from '../../../core/family/node.ts'
import { daughtersOf } from '../laws/daughters.ts'
import { derivedIn } from '../laws/trials.ts'
import type { Replica } from '../replica.ts'

/** By language and set. */
export type DerivationCounts = Map<string, { derived: number; missed: number; hasLaws: boolean }>

export function derivationCounts(replica: Replica): DerivationCounts {
  const { node, laws } = replica.settings
  const counts: DerivationCounts = new Map()
  for (const daughter of daughtersOf(replica)) {
    const hasLaws = pathTo(node, daughter.language).some((id) => laws.has(id))
    const { descents } = daughter
    derivedIn(daughter).forEach((isDerived, at) => {
      const key = `${daughter.language} ${descents[at]!.set}`
      const count = counts.get(key) ?? { derived: 0, missed: 0, hasLaws }
      count[isDerived ? 'derived' : 'missed']++
      counts.set(key, count)
    })
  }
  return counts
}
