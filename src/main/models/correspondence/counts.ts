import type { Outcome } from './alphabet.ts'

/** `discount` is taken off each count and `strength` is added to their total, both in favour of the fallback. */
export interface Smoothing {
  discount: number
  strength: number
}
const smoothing: Smoothing = { discount: 0.7, strength: 3 }

/** How often each outcome was seen, smoothed by absolute discounting (Ney, Essen & Kneser 1994). */
export class Counts {
  readonly outcomes: Outcome[] = []
  readonly byPlace: number[] = []
  readonly total: number
  private readonly places = new Map<Outcome, number>()

  constructor(seen: readonly Outcome[]) {
    this.total = seen.length
    for (const outcome of seen) {
      if (!this.places.has(outcome)) this.places.set(outcome, this.outcomes.push(outcome) - 1)
      const place = this.placeOf(outcome)
      this.byPlace[place] = (this.byPlace[place] ?? 0) + 1
    }
  }

  /** The outcome's index in `outcomes`, or -1. */
  placeOf(outcome: Outcome): number {
    return this.places.get(outcome) ?? -1
  }

  /** The probability of the outcome at a place. */
  overall(place: number, fallback: number): number {
    return discounted(
      place < 0 ? 0 : this.byPlace[place]!,
      this.total,
      this.outcomes.length,
      fallback,
      smoothing,
    )
  }

  /** The same, had it been seen once less. */
  leftOut(place: number, fallback: number): number {
    const count = this.byPlace[place]!
    return discounted(
      count - 1,
      this.total - 1,
      this.outcomes.length - Number(count === 1),
      fallback,
      smoothing,
    )
  }
}

/** `kinds` is how many different outcomes make up the `total`. */
export function discounted(
  count: number,
  total: number,
  kinds: number,
  fallback: number,
  { discount, strength }: Smoothing,
): number {
  return (Math.max(0, count - discount) + (strength + discount * kinds) * fallback) / (total + strength)
}
