import type { Verdict } from '../../core/finds/chance.ts'
import type { SetCard } from '../../shared/finds/contract.ts'
import { starred } from '../../core/phonology/segments.ts'

export const verdicts: Record<Verdict, { label: string; tone: string }> = {
  likely: { label: 'likely', tone: 'good' },
  possible: { label: 'possible', tone: '' },
  weak: { label: 'may be chance', tone: 'warn' },
}

/** “1 in 300”, no more exact than such an estimate is. */
export function odds(chance: number): string {
  if (chance < 1e-4) return '< 1 in 10,000'
  if (chance > 0.9) return '> 9 in 10'
  if (chance > 0.3) return `${Math.round(10 * chance)} in 10`
  return `1 in ${Number((1 / chance).toPrecision(1)).toLocaleString('en')}`
}

/** The word that stands for a set: its protoform, else its first. */
export function headword({ forms: [first] }: SetCard): string {
  return first?.isProtoform ? starred(first.text) : (first?.text ?? '')
}

export const quoted = (gloss: string): string => (gloss ? `‘${gloss}’` : '')

export const setLabel = ({ code, gloss }: SetCard): string => `set ${code} ${quoted(gloss)}`.trim()
