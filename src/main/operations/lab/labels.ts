import { preparationLabel } from '../../../core/lab/wording.ts'
import type { Options, TrainingSettings } from '../../../core/training/settings.ts'
import type { RunOrder } from '../../../shared/lab/contract.ts'

/** Settings in a few words. Those that differ only in seed or device share them, and no others do. */
export function labelOf({ system, predictor, preset, augment, effort, options }: TrainingSettings): string {
  return [
    predictor ? `${system} + ${predictor}` : system,
    preset && `preset ${preset}`,
    augment && 'augmented',
    effort,
    optionsLabel(options ?? {}),
  ]
    .filter(Boolean)
    .join(', ')
}

export function optionsLabel(options: Options): string {
  return Object.keys(options)
    .sort()
    .map((name) => `${name}=${options[name]}`)
    .join(', ')
}

/** What a run is scored on. All folds of a split share it. */
export function scoredOn(run: RunOrder): string {
  const { split, on } = run
  return (on === 'folds' ? split.name : `${split.name}: ${on} sets`) + preparationLabel(run)
}

/** Equal for runs that are to do the same. */
export function identityOf(run: RunOrder): string {
  const { node, settings, split, on, fold } = run
  return JSON.stringify([node, labelOf(settings), settings.seed, split.id, preparationLabel(run), on, fold])
}
