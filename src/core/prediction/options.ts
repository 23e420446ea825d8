// What a missing word may have in each slot, with all the evidence for it that does not depend on the rest of the word.
import { sum } from '../math/numbers.ts'
import { nothing, shapes } from './labels.ts'
import { facetCount } from './facets.ts'
import { logScaled } from './ngrams.ts'
import { facetWitnesses, type Precedents, precedentSize } from './precedents.ts'
import { kindOfSlot, slotKinds, type Testimony } from './slots.ts'

export interface Slot {
  kind: number
  options: number[]
  /** For each option, `slotFeatures` numbers. */
  features: number[][]
  /** For each option, its chance by each witness alone. */
  chances: number[][]
  /** For each witness, its segment. */
  own: number[]
  /** The option that the witnesses favour. */
  favourite: number
}

const mostOptions = 12
const leastSupport = 0.004
/** How fast a witness's weight falls with its nearness. */
const sharpness = 10
/** Precedents are counted in these environments, each within the first. */
const [anywhere, sameBefore, sameAfter, likeBefore, likeAfter, sameFar, likeBoth, sameBoth, sameStretch] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8,
]
const environments = 9
/** How strongly the analogies favour the precedents that agree in most witnesses. */
const analogyPowers = [4, 10, 24]

export const slotFeatures = 30 + environments + analogyPowers.length + facetCount

/** The witnesses come nearest first. The weights sum to 1. */
export function weightsOf(precedents: Precedents, witnesses: readonly { language: number }[]): number[] {
  const weights = witnesses.map(({ language }) => Math.exp(sharpness * precedents.nearness(language)))
  const total = sum(weights)
  return weights.map((weight) => weight / total)
}

/** Weighs the options of one word's slots. */
export class Inquiry {
  readonly #precedents: Precedents
  readonly #witnesses: readonly Testimony[]
  readonly #weights: number[]
  /** Flatter, for the analogies. */
  readonly #votes: number[]
  /** By case, the votes of the witnesses that it shares with this word. */
  readonly #shared: number[]
  /** By slot of the precedents, the votes that it agrees with. Zero between uses. */
  readonly #agreement: Float32Array

  constructor(precedents: Precedents, witnesses: readonly Testimony[]) {
    this.#precedents = precedents
    this.#witnesses = witnesses
    this.#weights = weightsOf(precedents, witnesses)
    const total = sum(this.#weights.map(Math.sqrt))
    this.#votes = this.#weights.map((weight) => Math.sqrt(weight) / total)
    const votes = new Map(witnesses.map(({ language }, at) => [language, this.#votes[at]!]))
    this.#shared = precedents.cases.map((each) =>
      each.witnesses.reduce((all, { language }) => all + (votes.get(language) ?? 0), 0),
    )
    this.#agreement = new Float32Array(precedents.fillings.length)
  }

  slots(): Slot[] {
    const { length } = this.#witnesses[0]!.own
    return Array.from({ length }, (_, slot) => this.#slot(slot, kindOfSlot(slot, length)))
  }

  #options(slot: number, kind: number): number[] {
    const precedents = this.#precedents
    const { labels, fillings, caseOf, withheld, frequencies, totals } = precedents
    const support = new Float32Array(labels.parts.length)
    const seen = [nothing]
    support[nothing] = 2
    const add = (label: number, amount: number): void => {
      if (support[label] === 0) seen.push(label)
      support[label]! += amount
    }
    this.#witnesses.forEach(({ language, key, own }, at) => {
      const found = precedents.of(language, key[slot]!)
      const share = this.#votes[at]! / (found.length / precedentSize + 1)
      for (let place = 0; place < found.length; place += precedentSize)
        if (caseOf[found[place]!] !== withheld) add(fillings[found[place]!]!, share)
      add(own[slot]!, 0.3 * this.#votes[at]!)
    })
    const nearest = this.#witnesses.find(({ own }) => own[slot] !== nothing)?.own[slot]
    for (const [label, count] of frequencies[kind]!) {
      if (count === 0) continue
      const likeness = nearest === undefined ? 1 : labels.similarity(nearest, label) ** 4
      add(label, 1e-6 + likeness * ((0.2 * count) / totals[kind]! + (nearest === undefined ? 0 : 0.01)))
    }
    return seen
      .filter((label) => support[label]! >= leastSupport)
      .sort((one, other) => support[other]! - support[one]!)
      .slice(0, mostOptions)
  }

  /** Each option's chance where a witness has this segment and there is no precedent: a like sound that is common. */
  #priors(options: readonly number[], kind: number, own: number): number[] {
    const { labels, frequencies, totals } = this.#precedents
    const frequency = (label: number): number => frequencies[kind]!.get(label) ?? 0
    if (kind !== slotKinds.column)
      return options.map((label) => (frequency(label) + Number(label === nothing)) / (totals[kind]! + 1))
    const likelihoods = options.map(
      (label) =>
        Math.sqrt(frequency(label) + 0.1) *
        Math.exp(4 * (label === nothing ? 0.3 : labels.similarity(own, label))),
    )
    const total = sum(likelihoods)
    const copying = own === nothing || frequency(own) > 0 ? 0.4 : 0.4 / (1 + totals[kind]! / 200)
    return options.map(
      (label, at) => ((1 - copying) * likelihoods[at]!) / total + (label === own ? copying : 0),
    )
  }

  /** By environment, how often each option, and last any other label, has faced what a witness shows. */
  #counts(witness: number, slot: number, placeOf: Int8Array, width: number, met: number[]): Float32Array {
    const { labels, fillings, caseOf, withheld } = this.#precedents
    const { soundClass } = labels
    const testimony = this.#witnesses[witness]!
    const [before, after, far] = [testimony.before[slot]!, testimony.after[slot]!, testimony.far[slot]!]
    const stretch = testimony.stretch[slot]!
    const found = this.#precedents.of(testimony.language, testimony.key[slot]!)
    const counts = new Float32Array(environments * width)
    const vote = this.#votes[witness]!
    for (let place = 0; place < found.length; place += precedentSize) {
      const precedent = found[place]!
      if (caseOf[precedent] === withheld) continue
      const option = placeOf[fillings[precedent]!]!
      const isBefore = found[place + 1] === before
      const isAfter = found[place + 2] === after
      const isLikeBefore = soundClass[found[place + 1]!] === soundClass[before]
      const isLikeAfter = soundClass[found[place + 2]!] === soundClass[after]
      let agreement = 0.5
      counts[anywhere * width + option]!++
      if (isBefore) counts[sameBefore * width + option]!++
      if (isAfter) counts[sameAfter * width + option]!++
      if (isLikeBefore) counts[likeBefore * width + option]!++
      if (isLikeAfter) counts[likeAfter * width + option]!++
      if (isLikeBefore && isLikeAfter) counts[likeBoth * width + option]!++
      if (isBefore && isAfter) counts[sameBoth * width + option]!++
      if (found[place + 3] === far) {
        counts[sameFar * width + option]!++
        agreement += 0.1
      }
      if (found[place + 4] === stretch) {
        counts[sameStretch * width + option]!++
        agreement += 0.15
      }
      agreement += 0.1 * (+isBefore + +isAfter + +isLikeBefore + +isLikeAfter)
      if (this.#agreement[precedent] === 0) met.push(precedent)
      this.#agreement[precedent]! += vote * agreement
    }
    return counts
  }

  /** By power, each option's share among the precedents, which weigh by their agreement. Then its best agreement. */
  #analogies(met: readonly number[], placeOf: Int8Array, width: number): number[][] {
    const { fillings, caseOf } = this.#precedents
    const shares = analogyPowers.map(() => Array<number>(width).fill(0))
    const best = Array<number>(width).fill(0)
    for (const precedent of met) {
      const option = placeOf[fillings[precedent]!]!
      const agreement = this.#agreement[precedent]! / (0.6 * this.#shared[caseOf[precedent]!]! + 0.4)
      this.#agreement[precedent] = 0
      if (agreement > best[option]!) best[option] = agreement
      for (let at = 0; at < shares.length; at++)
        shares[at]![option]! += Math.exp(analogyPowers[at]! * agreement)
    }
    const totals = shares.map((each) => sum(each) + 1)
    return [...shares.map((each, at) => each.map((share) => share / totals[at]!)), best]
  }

  /** For each option and facet, the witnesses' mean log-chance. */
  #facets(slot: number, kind: number, options: readonly number[]): number[][] {
    const means = options.map(() => Array<number>(facetCount).fill(0))
    const witnesses = kind === slotKinds.column ? this.#witnesses.slice(0, facetWitnesses) : []
    const total = sum(this.#votes.slice(0, facetWitnesses))
    witnesses.forEach((witness, at) =>
      this.#precedents.facets
        .chances(witness, slot, options)
        .forEach((chances, facet) =>
          chances.forEach(
            (chance, option) => (means[option]![facet]! += (this.#votes[at]! / total) * logScaled(chance)),
          ),
        ),
    )
    return means
  }

  #slot(slot: number, kind: number): Slot {
    const { labels, frequencies, totals } = this.#precedents
    const options = this.#options(slot, kind)
    const own = this.#witnesses.map((witness) => witness.own[slot]!)
    if (options.length === 1) return { kind, options, features: [], chances: [], own, favourite: nothing }
    const width = options.length + 1
    const placeOf = new Int8Array(labels.parts.length).fill(options.length)
    options.forEach((label, at) => (placeOf[label] = at))
    const met: number[] = []
    const tables = own.map((sound, witness) =>
      smoothed(this.#counts(witness, slot, placeOf, width, met), this.#priors(options, kind, sound)),
    )
    const analogies = this.#analogies(met, placeOf, width)
    const [weights, votes] = [this.#weights, this.#votes]
    const gaps = sum(own.map((sound, at) => (sound === nothing ? weights[at]! : 0)))
    const chances = options.map((_, option) => tables.map((table) => table.blend[option]!))
    const facets = this.#facets(slot, kind, options)
    const features = options.map((label, option) => {
      const means = Array<number>(environments).fill(0)
      let [product, flatProduct, mixture, sure, sureness, most, least] = [0, 0, 0, 0, 0, 0, 1]
      let [same, flatSame, sameLetters, alike, filledSame] = [0, 0, 0, 0, 0]
      tables.forEach((table, at) => {
        const weight = weights[at]!
        const chance = table.blend[option]!
        const logChance = logScaled(chance)
        for (let each = 0; each < environments; each++)
          means[each]! += weight * table.chances[each * width + option]!
        product += weight * logChance
        flatProduct += logChance / own.length
        mixture += weight * chance
        sure += votes[at]! * table.sureness * chance
        sureness += votes[at]! * table.sureness
        most = Math.max(most, chance)
        least = Math.min(least, chance)
        if (own[at] === label) [same, flatSame] = [same + weight, flatSame + 1 / own.length]
        if (own[at] === nothing || label === nothing) return
        if (labels.letters[own[at]!] === labels.letters[label]) sameLetters += votes[at]!
        alike += weight * labels.similarity(own[at]!, label)
        filledSame += own[at] === label ? weight / (1.0001 - gaps) : 0
      })
      const frequency = frequencies[kind]!.get(label) ?? 0
      return [
        product,
        flatProduct,
        logScaled(mixture),
        logScaled(sure / sureness),
        ...means.map(logScaled),
        ...analogies.slice(0, -1).map((shares) => logScaled(shares[option]!)),
        analogies.at(-1)![option]!,
        analogies[1]![option]!,
        ...facets[option]!,
        mixture,
        logScaled(most),
        logScaled(least),
        logScaled(chances[option]![0]!),
        logScaled(chances[option]![1] ?? mixture),
        same,
        flatSame,
        Number(same > 0),
        sameLetters,
        alike,
        filledSame,
        logScaled(frequency / (totals[kind]! + 1)),
        1 / (1 + frequency),
        Number(label === nothing),
        Number(labels.shape[label] === shapes.vowel),
        Number(labels.shape[label] === shapes.tone),
        Number(labels.shape[label] === shapes.boundary),
        Number(kind === slotKinds.column),
        Number(kind === slotKinds.end),
        kind === slotKinds.column ? gaps : 0,
        1 / own.length,
        this.#precedents.nearness(this.#witnesses[0]!.language),
      ]
    })
    const favourite =
      options[features.reduce((best, [chance], at) => (chance! > features[best]![0]! ? at : best), 0)]!
    return { kind, options, features, chances, own, favourite }
  }
}

/** For each environment, the wider ones that it falls back on where it has few precedents. */
const wider: [environment: number, one: number, other: number][] = [
  [likeBefore, anywhere, anywhere],
  [likeAfter, anywhere, anywhere],
  [sameFar, anywhere, anywhere],
  [sameBefore, likeBefore, likeBefore],
  [sameAfter, likeAfter, likeAfter],
  [likeBoth, likeBefore, likeAfter],
  [sameBoth, sameBefore, sameAfter],
  [sameStretch, sameBoth, sameBoth],
]
const smoothing = 3

/** One witness's chances in each environment, their blend, and how sure the witness is of its favourite. */
function smoothed(
  counts: Float32Array,
  priors: readonly number[],
): { chances: Float32Array; blend: number[]; sureness: number } {
  const width = priors.length + 1
  const chances = new Float32Array(counts.length)
  const fill = (environment: number, prior: (option: number) => number): void => {
    const start = environment * width
    let total = smoothing
    for (let option = 0; option < width; option++) total += counts[start + option]!
    for (let option = 0; option < priors.length; option++)
      chances[start + option] = (counts[start + option]! + smoothing * prior(option)) / total
  }
  fill(anywhere, (option) => priors[option]!)
  for (const [environment, one, other] of wider)
    fill(environment, (option) => (chances[one * width + option]! + chances[other * width + option]!) / 2)
  const blend = priors.map(
    (_, option) =>
      0.5 * chances[sameStretch * width + option]! +
      0.3 * chances[likeBoth * width + option]! +
      0.2 * chances[sameFar * width + option]!,
  )
  return { chances, blend, sureness: Math.max(...blend) ** 4 }
}
