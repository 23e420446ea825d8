// The worker that keeps a wordlist's cognate detector.
import { createDetector } from '../../../core/cognates/detector.ts'
import type { Detector, Parts, Suggestion } from '../../../core/cognates/wordlist.ts'
import type { Answer, Checked } from '../../../shared/contract.ts'
import type { CognateOverview, ConceptView, FindingView } from '../../../shared/cognates/contract.ts'
import type { OnReport } from '../../../shared/training/reports.ts'
import { type SoundLaws, withDerived } from './derived.ts'
import { type ShownWordlist, Views } from './views.ts'

/** `update` comes first, and only its first call takes `parts`. */
type Tasks = {
  update(input: { wordlist: ShownWordlist; parts: Parts; laws?: SoundLaws }): void
  overview(): CognateOverview
  suggestions(): Suggestion[]
  concept(name: string): ConceptView | null
  undecided(): ConceptView[]
  reasons(input: Checked<'cognates.reasons'>): Answer<'cognates.reasons'>
  findings(): FindingView[]
}

export function serve(report: OnReport): Tasks {
  let detector: Detector | undefined
  let views: Views
  return {
    update({ wordlist, parts, laws }) {
      const taught = laws ? withDerived(report, wordlist, laws) : wordlist
      if (detector) detector.update(taught)
      else detector = createDetector(taught, { parts }, (fraction) => report({ kind: 'progress', fraction }))
      views = new Views(detector, { ...wordlist, protoforms: taught.protoforms })
    },
    overview: () => views.overview(),
    suggestions: () => views.suggestions,
    concept: (name) => views.concept(name),
    undecided: () => views.queue.filter(({ isDecided }) => !isDecided),
    reasons: ({ concept, groups }) => views.reasons(concept, groups),
    findings: () => views.findings(),
  }
}
