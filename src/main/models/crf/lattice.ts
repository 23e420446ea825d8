import type { Word } from '../../../core/lexicon/cognates.ts'

/** One place of a reflex, with the labels that it may take. */
export interface Place {
  labels: readonly Word[]
  /** At `from * labels.length + to`, the factor of label `to` after label `from` of the place before. */
  factors: Float64Array
}

interface Path {
  before: Path | null
  choice: number
  probability: number
  /** The probability of its best completion. */
  prospect: number
}

/** All the labellings of one reflex, as a Markov chain. */
export class Lattice {
  readonly #places: readonly Place[]

  /** Turns the factors, in place, into the probability of each label given the one before. */
  constructor(places: readonly Place[]) {
    this.#places = places
    let onward = new Float64Array(places.at(-1)!.labels.length).fill(1)
    for (const { labels, factors } of places.toReversed()) {
      const totals = new Float64Array(factors.length / labels.length)
      for (let from = 0; from < totals.length; from++) {
        const row = from * labels.length
        for (let to = 0; to < labels.length; to++) totals[from]! += factors[row + to]! *= onward[to]!
        for (let to = 0; to < labels.length; to++) factors[row + to]! /= totals[from]!
      }
      const scale = totals.reduce((sum, total) => sum + total)
      onward = totals.map((total) => total / scale)
    }
  }

  /** What the `count` likeliest labellings spell, best first. The search is exact, since it knows each prospect. */
  bestPaths(count: number): { segments: Word; probability: number }[] {
    const completions = this.#bestCompletions()
    let paths: Path[] = [{ before: null, choice: 0, probability: 1, prospect: 1 }]
    this.#places.forEach(({ labels, factors }, place) => {
      const kept: Path[] = []
      for (const before of paths) {
        for (let choice = 0; choice < labels.length; choice++) {
          const probability = before.probability * factors[before.choice * labels.length + choice]!
          const prospect = probability * completions[place]![choice]!
          if (kept.length === count && prospect <= kept[count - 1]!.prospect) continue
          let at = Math.min(kept.length, count - 1)
          for (; at > 0 && kept[at - 1]!.prospect < prospect; at--) kept[at] = kept[at - 1]!
          kept[at] = { before, choice, probability, prospect }
        }
      }
      paths = kept
    })
    return paths.map((path) => {
      const segments: string[] = []
      for (let step = path, place = this.#places.length - 1; step.before; step = step.before, place--) {
        segments.unshift(...this.#places[place]!.labels[step.choice]!)
      }
      return { segments, probability: path.probability }
    })
  }

  /** The sum over all labellings that spell the word. */
  probabilityOf(word: Word): number {
    let reached = [{ spelt: 0, choice: 0, probability: 1 }]
    for (const { labels, factors } of this.#places) {
      const next: typeof reached = []
      for (const [spelt, before] of Map.groupBy(reached, (state) => state.spelt)) {
        for (let choice = 0; choice < labels.length; choice++) {
          if (!occursAt(labels[choice]!, word, spelt)) continue
          let probability = 0
          for (const state of before) {
            probability += state.probability * factors[state.choice * labels.length + choice]!
          }
          next.push({ spelt: spelt + labels[choice]!.length, choice, probability })
        }
      }
      reached = next
    }
    return reached.reduce(
      (sum, { spelt, probability }) => (spelt === word.length ? sum + probability : sum),
      0,
    )
  }

  /** The Viterbi algorithm, from the end: for each choice at each place, the probability of the best way on. */
  #bestCompletions(): Float64Array[] {
    const completions = [new Float64Array(this.#places.at(-1)!.labels.length).fill(1)]
    for (const { labels, factors } of this.#places.slice(1).reverse()) {
      const onward = completions[0]!
      const best = new Float64Array(factors.length / labels.length)
      for (let from = 0; from < best.length; from++) {
        for (let to = 0; to < labels.length; to++) {
          const probability = factors[from * labels.length + to]! * onward[to]!
          if (probability > best[from]!) best[from] = probability
        }
      }
      completions.unshift(best)
    }
    return completions
  }
}

function occursAt(label: Word, word: Word, start: number): boolean {
  for (let at = 0; at < label.length; at++) if (label[at] !== word[start + at]) return false
  return true
}
