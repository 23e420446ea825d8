import type { Behaviour } from '../../../core/lab/analysis.ts'
import { percent } from '../../workspace/wording.ts'

export const behaviourWording: Record<Behaviour, { label: string; meaning: string }> = {
  improved: { label: 'Improved', meaning: 'Reranking moved the known protoform up.' },
  unchanged: { label: 'Unchanged', meaning: 'The known protoform kept its place among the candidates.' },
  worsened: { label: 'Worsened', meaning: 'Reranking moved the known protoform down.' },
  'not-in': { label: 'Not proposed', meaning: 'The known protoform was not among the candidates.' },
}

/** A dash where there is nothing to take a share of. */
export function shareOf(part: number, whole: number): string {
  return whole === 0 ? '–' : percent(part / whole)
}
