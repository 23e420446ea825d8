import type { Effort, Knob, Options } from '../../../core/training/settings.ts'

export const widestWindow = 5
export const longestList = 100

export const knobs: readonly Knob[] = [
  {
    name: 'window',
    label: 'Segments seen on each side (window)',
    kind: 'integer',
    least: 1,
    most: widestWindow,
    search: { least: 1, most: widestWindow },
  },
  { name: 'widestWindow', label: 'Widest window to try', kind: 'integer', least: 1, most: widestWindow },
  { name: 'iterations', label: 'Iterations, at most', kind: 'integer', least: 1, most: 1000 },
  {
    name: 'trialIterations',
    label: 'Iterations for each window tried',
    kind: 'integer',
    least: 1,
    most: 1000,
  },
  {
    name: 'l2',
    label: 'L2 penalty',
    kind: 'number',
    least: 0.001,
    most: 100,
    search: { least: 0.03, most: 3, logarithmic: true },
  },
  {
    name: 'listLength',
    label: 'Candidates from each language',
    kind: 'integer',
    least: 1,
    most: longestList,
  },
]

/** Appendix A.1.1 of Dinu et al. (2024): every window is trained to the end before one is chosen. */
export const presets = { dinu: { widestWindow, iterations: 100, trialIterations: 100 } }

export interface Plan {
  /** The windows among which the dev sets choose. */
  windows: number[]
  /** The window of a daughter with too few dev forms to choose by. */
  usualWindow: number
  iterations: number
  trialIterations: number
  l2: number
  listLength: number
}

const usualWindow = 3

const byEffort = {
  quick: { window: usualWindow, iterations: 50, trialIterations: 20 },
  standard: { window: undefined, iterations: 100, trialIterations: 20 },
  thorough: { window: undefined, iterations: 200, trialIterations: 200 },
}

export function planOf(effort: Effort, options: Options): Plan {
  const set = options as Partial<Record<string, number>>
  const usual = byEffort[effort]
  const window = set.window ?? (set.widestWindow ? undefined : usual.window)
  const widest = set.widestWindow ?? widestWindow
  const iterations = set.iterations ?? usual.iterations
  return {
    windows: window ? [window] : Array.from({ length: widest }, (_, index) => index + 1),
    usualWindow: window ?? Math.min(usualWindow, widest),
    iterations,
    trialIterations: Math.min(iterations, set.trialIterations ?? usual.trialIterations),
    l2: set.l2 ?? 0.5,
    listLength: set.listLength ?? 10,
  }
}
