import type { Handlers } from '../../../shared/contract.ts'
import type { correspondenceRequests } from '../../../shared/correspondences/contract.ts'
import * as operations from '../../operations/correspondences/index.ts'
import type { Workbench } from '../workbench.ts'

export function correspondenceHandlers(workbench: Workbench): Handlers<keyof typeof correspondenceRequests> {
  return {
    'correspondences.patterns': (query) => operations.listPatterns(workbench.project, query),
    'correspondences.pattern': (query) => operations.patternDetails(workbench.project, query),
    'correspondences.preview': (request) => operations.previewChange(workbench.project, request),
    'correspondences.change': (request) => operations.makeChange(workbench.project, request),
    'correspondences.addTarget': (name) => operations.addTarget(workbench.project, name),
    'correspondences.table': () => operations.correspondenceTable(workbench.project),
    'correspondences.outcomes': (query) => operations.outcomeViews(workbench.project, query),
    'correspondences.irregular': (query) => operations.irregularSets(workbench.project, query),
    'correspondences.segment': (query) => operations.segmentView(workbench.project, query),
  }
}
