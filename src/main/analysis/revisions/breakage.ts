import { cached } from '../../../core/cache.ts'
import { pathTo } from '../../../core/family/node.ts'
import { daughtersOf } from '../laws/daughters.ts'
import { derivedIn } from '../laws/trials.ts'
import type { Replica } from '../replica.ts'

/** By language and set. */
type Counts = Map<string, { derived: number; missed: number }>

const memoryOf = cached<Replica, [], { counts: Counts }>(() => ({ counts: new Map() }))

/** How many reflexes the laws derived when this was last asked, and now miss. One that is gone is not missed. */
export function brokenReflexes(replica: Replica): number {
  const { node, laws } = replica.settings
  const memory = memoryOf(replica)
  const counts: Counts = new Map()
  const remembered: Counts = new Map()
  for (const daughter of daughtersOf(replica)) {
    const hasLaws = pathTo(node, daughter.language).some((id) => laws.has(id))
    const { descents } = daughter
    derivedIn(daughter).forEach((isDerived, at) => {
      const key = `${daughter.language} ${descents[at]!.set}`
      const count = counts.get(key) ?? { derived: 0, missed: 0 }
      count[isDerived ? 'derived' : 'missed']++
      counts.set(key, count)
      if (hasLaws) remembered.set(key, count)
    })
  }
  let broken = 0
  for (const [key, before] of memory.counts) {
    const after = counts.get(key) ?? before
    broken += Math.max(0, Math.min(before.derived - after.derived, after.missed - before.missed))
  }
  memory.counts = remembered
  return broken
}
