import type { Frequency, Innovation, State } from '../../../core/family/innovations/innovation.ts'

export const states: Record<State, { sign: string; label: string }> = {
  shared: { sign: '●', label: 'Has it' },
  absent: { sign: '–', label: 'Lacks it' },
  obscured: { sign: '○', label: 'Another change may hide it' },
  unknown: { sign: '?', label: 'Too little data' },
}

export const kinds: Record<Innovation['kind'], string> = {
  law: 'Applied laws',
  merger: 'Mergers',
  split: 'Splits',
  change: 'Regular changes',
  sporadic: 'Irregular changes',
  word: 'Replaced words',
}

const frequencies: Record<Frequency, string> = {
  slight: 'Slight, or only a matter of spelling: it counts for very little.',
  common: 'Common: languages often do this on their own, so it counts for little.',
  ordinary: 'Neither common nor rare.',
  rare: 'Rare: it is unlikely to have happened twice, so it counts for much.',
}

/** Why an innovation counts as it does. */
export function adviceOn({ kind, frequency }: Innovation): string {
  if (kind === 'word') return 'It may be a loan, or an old synonym, so it counts like a common change.'
  return kind === 'sporadic'
    ? 'It is found in this word alone, and may have spread by borrowing.'
    : frequencies[frequency]
}

export const figure = (weight: number): string => (weight < 0.05 ? '< 0.1' : weight.toFixed(1))

/** Some rows of the table, under a heading. */
export interface Section {
  title: string
  rows: { innovation: number; weight?: number }[]
}
