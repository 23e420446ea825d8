import type { Handlers } from '../../../shared/contract.ts'
import type { lawRequests } from '../../../shared/laws/contract.ts'
import { deriveAll } from '../../operations/laws/deriving.ts'
import { daughterLaws, draftFor, setLaws, tryLaws } from '../../operations/laws/editing.ts'
import type { Workbench } from '../workbench.ts'

export function lawHandlers(workbench: Workbench): Handlers<keyof typeof lawRequests> {
  return {
    'laws.daughters': () => daughterLaws(workbench.project),
    'laws.try': (trial) => tryLaws(workbench.project, trial),
    'laws.draft': (language) => draftFor(workbench.project, language),
    'laws.apply': (changes) => setLaws(workbench.project, changes),
    'laws.derive': ({ protoforms }) => deriveAll(workbench.project, protoforms),
  }
}
