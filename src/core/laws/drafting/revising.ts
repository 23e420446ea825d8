import type { Phonology } from '../phonology.ts'
import { type Candidate, candidateFor, type Change, isOneSound, segmentOf } from './candidates.ts'
import type { Amendment, Cascade } from './cascade.ts'
import { type Condition, costOf, isNatural, leastFit, leastSupport } from './conditions.ts'
import type { Contexts } from './contexts.ts'
import { nothing } from './sites.ts'

const sides = ['before', 'after'] as const
const mostMembers = 8
const fewestForClass = 3
const prices = { general: 1, conditioned: 2, condition: 0.8, member: 0.2 }

/** How many segments a rule must put right to be worth its line. */
function priceOf(candidate: Candidate | null | undefined): number {
  if (!candidate) return 0
  const { changes, condition, environment } = candidate
  return (
    (environment ? prices.conditioned : prices.general) +
    prices.condition * costOf(condition) +
    prices.member * (changes.length - 1)
  )
}

/** Shortens drafted laws wherever the words lose less by it than the laws do: a minimum description length. */
export class Reviser {
  readonly #cascade: Cascade
  readonly #phonology: Phonology
  readonly #contexts: Contexts

  constructor(cascade: Cascade, phonology: Phonology, contexts: Contexts) {
    this.#cascade = cascade
    this.#phonology = phonology
    this.#contexts = contexts
  }

  /** Drops the rules that do not earn their line, or that fail in too many of the words they change. */
  prune(): void {
    for (let count = Infinity; this.#cascade.rules.length < count;) {
      count = this.#cascade.rules.length
      for (const { place } of this.#cascade.rules.reverse()) {
        const removal = new Map([[place, null]])
        if (this.#isBorneOut(place)) this.#takeBest([removal])
        else this.#cascade.amend(removal)
      }
    }
  }

  /** Frees rules of needless conditions, makes one rule of two, and names the classes that their sounds make. */
  generalise(): void {
    const { places } = this.#cascade
    for (const { place, candidate } of this.#cascade.rules)
      this.#takeBest(this.#at([place], [...this.#loosened(candidate), ...this.#compensated(candidate)]))
    for (const { place: second } of this.#cascade.rules) {
      for (const { place: first, candidate } of this.#cascade.rules.reverse()) {
        const later = places[second]
        if (first >= second || !later) continue
        const joined = [
          ...this.#joined(candidate, later),
          ...this.#fused(candidate, later),
          ...this.#fused(later, candidate),
        ]
        this.#takeBest(this.#at([second, first], joined))
      }
    }
    for (const { place, candidate } of this.#cascade.rules)
      this.#takeBest(this.#at([place], this.#named(candidate)))
  }

  /** Each of the candidates at each of the places, instead of the rules at all of them. */
  #at(places: readonly number[], candidates: readonly Candidate[]): Amendment[] {
    const distinct = new Map(candidates.map((candidate) => [candidate.rule.text, candidate]))
    return [...distinct.values()].flatMap((candidate) =>
      places.map((chosen) => new Map(places.map((place) => [place, place === chosen ? candidate : null]))),
    )
  }

  #takeBest(amendments: readonly Amendment[]): void {
    let best = { amendment: null as Amendment | null, gain: 0 }
    for (const amendment of amendments) {
      let { gain } = this.#cascade.effectOf(amendment)
      for (const [place, candidate] of amendment)
        gain += priceOf(this.#cascade.places[place]) - priceOf(candidate)
      if (gain > best.gain + 1e-9) best = { amendment, gain }
    }
    if (!best.amendment) return
    const undoing = new Map([...best.amendment.keys()].map((place) => [place, this.#cascade.places[place]!]))
    this.#cascade.amend(best.amendment)
    // A wider rule may spoil nothing only because the words that it fails in were wrong already.
    if ([...best.amendment].some(([place, candidate]) => candidate && !this.#isBorneOut(place)))
      this.#cascade.amend(undoing)
  }

  #isBorneOut(place: number): boolean {
    const { changed, fitting, helped } = this.#cascade.fitAt(place)
    return helped >= leastSupport && fitting >= leastFit * changed + 0.5
  }

  #rule(changes: readonly Change[], condition: Condition): Candidate[] {
    const candidate = candidateFor(changes, condition, this.#phonology)
    return candidate ? [candidate] : []
  }

  /** Without one side of the condition, or one member of a set. */
  #loosened({ changes, condition }: Candidate): Candidate[] {
    return sides.flatMap((side) => {
      const own = condition[side]
      const fewer = own.map((dropped) => own.filter((context) => context !== dropped))
      return (own.length > 1 ? [[], ...fewer] : fewer).flatMap((kept) =>
        this.#rule(changes, { ...condition, [side]: kept }),
      )
    })
  }

  /** One change under two conditions; parallel changes, as {p, t} > {b, d}; or a merger, as {l, n} > r. */
  #joined(first: Candidate, second: Candidate): Candidate[] {
    const all = [...first.changes, ...second.changes]
    const changes = [...new Map(all.map((change) => [`${change.from} > ${change.to}`, change])).values()]
    if (changes.length > mostMembers || new Set(changes.map(({ from }) => from)).size < changes.length)
      return []
    if (changes.length > 1 && !changes.every(({ from }) => isOneSound(from))) return []
    const kinds = new Set(changes.map(({ from }) => this.#phonology.phone(segmentOf(from)).isNucleus))
    const isMerger = kinds.size === 1 && changes.every(({ to }) => to === changes[0]!.to)
    if (first.shift !== second.shift && !isMerger) return []
    const [one, other] = [first.condition, second.condition]
    const common = (side: keyof Condition): Condition['before'] =>
      one[side].filter((context) => other[side].includes(context))
    const isRelated =
      first.environment === second.environment || sides.some((side) => common(side).length > 0)
    if (changes.length === all.length && !isRelated) return []
    const united = (side: keyof Condition): Condition['before'] => {
      const contexts = [...new Set([...one[side], ...other[side]])]
      const isAsked = one[side].length > 0 && other[side].length > 0
      return isAsked && (contexts.length === 1 || isNatural(contexts)) ? contexts : []
    }
    const conditions = [one, other, { before: united('before'), after: united('after') }]
    return conditions.flatMap((condition) => this.#rule(changes, condition))
  }

  /** A change beside a sound, and the loss of that sound, as one contraction: a u > o. */
  #fused({ changes: [change, ...more], condition }: Candidate, loss: Candidate): Candidate[] {
    const [lost] = loss.changes
    if (more.length > 0 || loss.changes.length > 1 || lost!.to !== nothing) return []
    if (change!.to === nothing || ![change!.from, lost!.from].every(isOneSound)) return []
    return sides.flatMap((side) => {
      if (condition[side].length !== 1 || condition[side][0]!.text !== lost!.from) return []
      const pair = side === 'after' ? [change!.from, lost!.from] : [lost!.from, change!.from]
      return this.#rule([{ from: pair.join(' '), to: change!.to }], { ...condition, [side]: [] })
    })
  }

  /** A loss beside a vowel as a contraction that leaves the vowel long: o a > oː. */
  #compensated({ changes: [loss, ...more], condition }: Candidate): Candidate[] {
    if (more.length > 0 || loss!.to !== nothing || !isOneSound(loss!.from)) return []
    return sides.flatMap((side) => {
      const [vowel, ...others] = condition[side]
      if (others.length > 0 || vowel?.neighbour !== 'vocalic' || !(vowel.sound ?? vowel.text === 'V'))
        return []
      const pair = side === 'before' ? [vowel.text, loss!.from] : [loss!.from, vowel.text]
      return this.#rule([{ from: pair.join(' '), to: `${vowel.text}ː` }], { ...condition, [side]: [] })
    })
  }

  /** With a class for its sounds, if they all have one outcome. */
  #named({ changes, condition }: Candidate): Candidate[] {
    const { to } = changes[0]!
    if (changes.length < fewestForClass || changes.some((change) => change.to !== to)) return []
    return this.#contexts
      .classesOf(changes.map(({ from }) => this.#phonology.phone(segmentOf(from))))
      .flatMap((from) => this.#rule([{ from, to }], condition))
  }
}
