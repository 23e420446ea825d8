import { alignmentRequests } from '../../../shared/alignment/contract.ts'
import type { Handlers } from '../../../shared/contract.ts'
import { correspondenceRequests } from '../../../shared/correspondences/contract.ts'
import { lawRequests } from '../../../shared/laws/contract.ts'
import { loanRequests } from '../../../shared/loans/contract.ts'
import { morphologyRequests } from '../../../shared/morphology/contract.ts'
import { offerRequests } from '../../../shared/offers/contract.ts'
import { toneRequests } from '../../../shared/tones/contract.ts'
import { makeChange } from '../../operations/correspondences/changes.ts'
import { derivationsOf, draftLawsFor, setLaws } from '../../operations/laws/laws.ts'
import { findLoans } from '../../operations/loans/offers.ts'
import { findMorphology } from '../../operations/morphology/parts.ts'
import { loanTerms } from '../../project/loans/details.ts'
import type { Workbench } from '../workbench.ts'
import type { sourceRequests } from '../../../shared/sources/contract.ts'
import { sourcesOf } from '../../project/sources/sources.ts'

type Names = keyof (typeof alignmentRequests &
  typeof correspondenceRequests &
  typeof lawRequests &
  typeof loanRequests &
  typeof offerRequests &
  typeof toneRequests &
  typeof sourceRequests &
  typeof morphologyRequests)

export function analysisHandlers(workbench: Workbench): Handlers<Names> {
  return {
    'alignment.open': workbench.analysis('alignment'),
    'correspondences.patterns': workbench.analysis('listPatterns'),
    'correspondences.pattern': workbench.analysis('patternDetails'),
    'correspondences.preview': workbench.analysis('previewChange'),
    'correspondences.change': (request) => makeChange(workbench.project, workbench.node, request),
    'correspondences.table': workbench.analysis('correspondenceTable'),
    'correspondences.outcomes': workbench.analysis('outcomeViews'),
    'correspondences.irregular': workbench.analysis('irregularSets'),
    'correspondences.deviations': workbench.analysis('sharedDeviations'),
    'correspondences.segment': workbench.analysis('segmentView'),
    'offers.revisions': workbench.analysis('revisionOffers'),
    'tones.table': workbench.analysis('toneTable'),
    'loans.terms': () => workbench.project.read(loanTerms),
    'loans.offers': (query) => findLoans(workbench.project, workbench.node, query),
    'sources.list': () => workbench.project.read(sourcesOf),
    'sources.splits': workbench.analysis('sourceSplits'),
    'morphology.find': () => findMorphology(workbench.project, workbench.node),
    'laws.daughters': workbench.analysis('daughterLaws'),
    'laws.try': workbench.analysis('tryLaws'),
    'laws.draft': (language) => draftLawsFor(workbench.project, workbench.node, language),
    'laws.apply': (laws) => setLaws(workbench.project, workbench.node, laws),
    'laws.derive': ({ protoforms }) => derivationsOf(workbench.project, workbench.node, protoforms),
  }
}
