import { preparationLabel } from '../../core/lab/wording.ts'
import type { RunView, ScoredPart, SplitView } from '../../shared/lab/contract.ts'

export const partWording: Record<ScoredPart, { label: string; meaning: string }> = {
  dev: { label: 'Dev sets', meaning: 'Held-out sets for choosing among systems.' },
  test: { label: 'Test sets', meaning: 'For the figure that you report, once you have chosen.' },
  folds: { label: 'Folds', meaning: 'Every set in turn. Slower, and steadier for a small family.' },
}

export function scoredOn(run: RunView): string {
  const { split, on, fold } = run
  return `${on === 'folds' ? `Fold ${fold}` : partWording[on].label} · ${split.name}${preparationLabel(run)}`
}

export function splitSizes({ folds, sizes }: SplitView): string {
  const { train = 0, dev = 0, test = 0 } = sizes
  if (folds > 0) return `About ${sizes[1] ?? 0} sets in each fold.`
  return `${train} training, ${dev} dev and ${test} test sets.`
}
