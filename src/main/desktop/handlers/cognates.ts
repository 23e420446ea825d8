import { Cancelled } from '../../../core/errors.ts'
import type { cognateRequests } from '../../../shared/cognates/contract.ts'
import type { Handlers } from '../../../shared/contract.ts'
import { type Detection, detectionOf, findingsOf } from '../../operations/cognates/detection.ts'
import type { Workbench } from '../workbench.ts'

export function cognateHandlers(workbench: Workbench): Handlers<keyof typeof cognateRequests> {
  function detection(): Detection {
    const found = detectionOf(workbench.project)
    found.onProgress = (fraction) => workbench.tell('cognatesProgress', fraction)
    return found
  }

  return {
    'cognates.overview': () =>
      detection()
        .ask('overview')
        .catch((error: unknown) => {
          if (error instanceof Cancelled) return null
          throw error
        }),
    'cognates.cancel': () => detection().cancel(),
    'cognates.compare': (parts) => detection().compare(parts),
    'cognates.concept': (name) => detection().ask('concept', name),
    'cognates.undecided': () => detection().ask('undecided'),
    'cognates.reasons': (asked) => detection().ask('reasons', asked),
    'cognates.findings': () => findingsOf(workbench.project),
  }
}
