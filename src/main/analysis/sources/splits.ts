import { cached } from '../../../core/cache.ts'
import { splitsBySource } from '../../../core/sources/splits.ts'
import type { LanguageSplit } from '../../../shared/sources/contract.ts'
import { daughterOf, daughtersOf, type Descent } from '../laws/daughters.ts'
import type { Replica } from '../replica.ts'

/** Among the descents that are not doubtful. */
export const splitsAmong = cached((descents: readonly Descent[]) =>
  splitsBySource(descents.filter(({ doubtful }) => !doubtful)),
)

/** In one attested daughter, or in all. */
export function sourceSplits(replica: Replica, { language }: { language?: number }): LanguageSplit[] {
  return (language === undefined ? daughtersOf(replica) : [daughterOf(replica, language)])
    .filter((daughter) => !replica.settings.node.reconstructed.includes(daughter.language))
    .flatMap((daughter) =>
      splitsAmong(daughter.descents).splits.map((split) => ({ ...split, language: daughter.language })),
    )
}
