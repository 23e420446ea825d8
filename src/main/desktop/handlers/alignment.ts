import type { alignmentRequests } from '../../../shared/alignment/contract.ts'
import type { Handlers } from '../../../shared/contract.ts'
import { openAlignment } from '../../operations/alignment/alignments.ts'
import { keepAlignment, releaseAlignment } from '../../project/edits/alignments.ts'
import type { Workbench } from '../workbench.ts'

export function alignmentHandlers(workbench: Workbench): Handlers<keyof typeof alignmentRequests> {
  return {
    'alignment.open': (set) => openAlignment(workbench.project, set),
    'alignment.keep': (alignment) => keepAlignment(workbench.project, alignment),
    'alignment.release': (set) => releaseAlignment(workbench.project, set),
  }
}
