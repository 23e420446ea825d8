import { writesGlideAsY } from '../../../core/phonology/sound-classes.ts'
import type { Subgroups } from '../../../core/family/node.ts'
import type { CognateSet, Reflex, Word } from '../../../core/lexicon/cognates.ts'
import { dot, sum } from '../../../core/math/numbers.ts'
import type { Candidate } from '../types.ts'
import { Witnesses } from '../witnesses/witnesses.ts'
import { alignPairs } from './align.ts'
import { OpenAlphabet, wordEnd, wordStart, type Outcome, type Spelling } from './alphabet.ts'
import { Conditioning, type Derivations } from './conditioning.ts'
import { Analogy, Daughter } from './daughter.ts'
import { deriveReflexes, likeliestReflex } from './derive.ts'
import type { Vote } from './forwards.ts'
import { marginsOf, type MarginRates } from './margins.ts'
import { Shapes } from './shapes.ts'
import { Inventory } from './inventory.ts'
import { Prior } from './prior.ts'
import { searchProtoforms, type Found } from './search.ts'
import { Counts } from './counts.ts'
import { ReflexScorer } from './reflex-scorer.ts'

/** How many protoforms the search finds, unless more are asked for. */
const searchCount = 30

/**
 * The weights of a protoform's terms: its prior; its reflexes' log-likelihoods as a sum, as a mean and as a soft
 * maximum; its shape; and what a copy in it costs. They are rounded from the fit of `bench/counting.ts`, and lean toward the sum.
 */
const termWeights = [1, 0.2, 0.95, 0.76, 0.17, 0.4]

export const scoreOf = (terms: readonly number[]): number => dot(termWeights, terms)

/** The soft maximum lets the reflexes that fit best speak for those with an affix or an irregular change. */
const softness = 3

/** In the search, which has only the sum, that has this weight. */
const searchWeight = 1.3

/** The search reads no more reflexes than this, the most informative; all of them count in the score. */
const maxSearchedReflexes = 40

/** The share of a training's time that has passed at the end of each stage. */
const stages = { read: 0.15, aligned: 0.41, conditioned: 0.86 }

/** How well a protoform accounts for a set. */
export interface ScoredProtoform {
  segments: Word
  /** One for each reflex. */
  logLikelihoods: number[]
  /** Their mean, in which each language has one vote. */
  meanLogLikelihood: number
  terms: number[]
  /** The terms, weighted: the log-probability, up to a constant of the set. */
  score: number
}

/** The reflexes of one set, ready to be explained. */
export interface SetScorer {
  /** The `count` protoforms that a beam search finds, best first. */
  search(count?: number): ScoredProtoform[]
  evaluate(protoform: Word): ScoredProtoform
}

/** The vote of the reflex at a `place` in its set. */
type PlacedVote = Vote & { language: number; place: number }

interface Example {
  derived: Derivations
  reflex: Spelling
}

/**
 * The counting model: a prior over protoforms, and for each daughter a channel in which every proto-segment yields
 * nothing, one segment or two, depending on its environment.
 */
export class NoisyChannel {
  readonly witnesses: Witnesses
  private readonly alphabet: OpenAlphabet
  private readonly conditioning: Conditioning
  /** By language, worked out when a reflex is first derived. */
  private readonly shapes = new Map<Daughter, Shapes>()
  private readonly prior: Prior
  private readonly protoShapes: Shapes
  private readonly daughters = new Map<number, Daughter>()
  /** Stands in for a language that training never met. */
  private readonly unknownDaughter: Daughter

  /**
   * Sets without a protoform only show which segments each language has. A language that duplicates another has its
   * own channel, but adds nothing to what the languages lend each other.
   */
  constructor(
    sets: readonly CognateSet[],
    subgroups: Subgroups = [],
    progress: (fraction: number) => void = () => {},
  ) {
    const witnesses = (this.witnesses = new Witnesses(sets, subgroups))
    const distinct = witnesses.sets.flatMap(({ reflexes }) =>
      reflexes.filter(({ language }) => !witnesses.isDuplicate(language)).map(({ segments }) => segments),
    )
    const alphabet = (this.alphabet = new OpenAlphabet(writesGlideAsY(distinct)))
    const derivations: Derivations[] = []
    const languages = new Map(
      witnesses.languages.map((language) => [
        language,
        { words: [] as Spelling[], examples: [] as Example[] },
      ]),
    )
    for (const { protoform, reflexes } of witnesses.sets) {
      const derived = protoform?.length
        ? { source: withEdges(alphabet.spell(protoform)), reflexes: [] }
        : null
      if (derived) derivations.push(derived)
      for (const { language, segments } of reflexes) {
        const { words, examples } = languages.get(language)!
        const reflex = alphabet.spell(segments)
        words.push(reflex)
        if (derived) examples.push({ derived, reflex })
      }
    }

    progress(stages.read)

    const everywhere = new Map<number, Analogy>()
    for (const [language, { words, examples }] of languages) {
      const [index, isDuplicate] = [this.daughters.size, witnesses.isDuplicate(language)]
      const inventory = new Inventory(words, alphabet)
      const { counted, marginRates } = countOutcomes(
        withAllMorphemes(examples, alphabet),
        index,
        inventory,
        alphabet,
      )
      for (const [source, counts] of isDuplicate ? [] : counted) {
        if (!everywhere.has(source)) everywhere.set(source, new Analogy())
        everywhere.get(source)!.add(counts, 1)
      }
      this.daughters.set(
        language,
        new Daughter({ index, isDuplicate, inventory, counted, marginRates }, everywhere, alphabet),
      )
      progress(stages.read + (stages.aligned - stages.read) * (this.daughters.size / languages.size))
    }
    this.conditioning = new Conditioning(derivations, [...this.daughters.values()], alphabet, (done) =>
      progress(stages.aligned + (stages.conditioned - stages.aligned) * done),
    )

    const family = new Inventory(
      distinct.map((word) => alphabet.spell(word)),
      alphabet,
    )
    const protoforms = derivations.map(({ source }) => source.slice(1, -1))
    this.prior = new Prior(protoforms, family, alphabet)
    this.protoShapes = new Shapes(protoforms, alphabet)
    this.unknownDaughter = new Daughter(
      { index: -1, isDuplicate: false, inventory: family, ...countOutcomes([], -1, family, alphabet) },
      everywhere,
      alphabet,
    )
  }

  /** Given `subgroups` replace the channel's own. */
  scorerFor(reflexes: readonly Reflex[], subgroups?: Subgroups): SetScorer {
    const votes = this.votes(reflexes, subgroups)
    const cast = this.witnesses.ordered(votes).filter(({ weight }) => weight > 0)
    const allWeights = sum(cast.map(({ weight }) => weight)) || 1
    const evaluate = ({ word, logPrior }: Found, segments = this.alphabet.word(word)): ScoredProtoform => {
      const sites = this.conditioning.sitesOf(withEdges(word))
      const logLikelihoods = votes.map(({ scorer }) => scorer.logLikelihood(sites, this.conditioning))
      const meanOf = (value: (logLikelihood: number) => number): number =>
        cast.reduce((total, { weight, place }) => total + weight * value(logLikelihoods[place]!), 0) /
        allWeights
      const meanLogLikelihood = meanOf((each) => each)
      const terms = [
        logPrior,
        (meanLogLikelihood * allWeights) / searchWeight,
        meanLogLikelihood,
        softness * Math.log(meanOf((each) => Math.exp(each / softness)) || 1),
        this.protoShapes.fit(word),
        this.prior.costOfCopy(word),
      ]
      return { segments, logLikelihoods, meanLogLikelihood, terms, score: scoreOf(terms) }
    }
    return {
      evaluate: (protoform) => {
        const word = this.alphabet.spell(protoform)
        return evaluate({ word, logPrior: this.prior.logProbability(word) }, protoform)
      },
      search: (count = searchCount) =>
        searchProtoforms(this.searched(cast), this.prior, count)
          .map((found) => evaluate(found))
          .sort((first, second) => second.score - first.score),
    }
  }

  /** The `count` likeliest reflexes in each of the languages. */
  derive(protoform: Word, languages: readonly number[], count: number): Candidate[][] {
    return this.inEach(protoform, languages, (...inputs) =>
      deriveReflexes(...inputs, count).map(({ word, logProbability }) => ({
        segments: this.alphabet.word(word),
        logProbability,
      })),
    )
  }

  /** The likeliest reflex in each of the languages. */
  predict(protoform: Word, languages: readonly number[]): Word[] {
    return this.inEach(protoform, languages, likeliestReflex).map((word) => this.alphabet.word(word))
  }

  private inEach<Value>(
    protoform: Word,
    languages: readonly number[],
    derive: (...inputs: Parameters<typeof likeliestReflex>) => Value,
  ): Value[] {
    const { alphabet, conditioning, shapes } = this
    const sites = conditioning.sitesOf(withEdges(alphabet.spell(protoform)))
    return languages.map((language) => {
      const daughter = this.daughters.get(language) ?? this.unknownDaughter
      if (!shapes.has(daughter)) shapes.set(daughter, new Shapes(daughter.inventory.words, alphabet))
      return derive(sites, daughter, conditioning, shapes.get(daughter)!)
    })
  }

  /** Related languages are not independent witnesses, so each counts less the more there are. */
  private votes(reflexes: readonly Reflex[], subgroups?: Subgroups): PlacedVote[] {
    const { shares, count } = this.witnesses.votes(reflexes, subgroups)
    return reflexes.map(({ language, segments }, place) => ({
      language,
      place,
      scorer: new ReflexScorer(
        this.alphabet.spell(segments),
        this.daughters.get(language) ?? this.unknownDaughter,
        this.alphabet,
      ),
      weight: searchWeight * count ** -0.45 * shares[place]!,
    }))
  }

  /** The first votes. That of a duplicate goes to an earlier one for the same word, and so takes up no room. */
  private searched(cast: readonly PlacedVote[]): Vote[] {
    const same = Map.groupBy(
      cast,
      ({ language, scorer }) => `${this.witnesses.voterOf(language)} ${scorer.reflex}`,
    )
    return [...same.values()].slice(0, maxSearchedReflexes).map((votes) => ({
      scorer: votes[0]!.scorer,
      weight: sum(votes.map(({ weight }) => weight)),
    }))
  }
}

/** What turns the scores of a search's results, best first, into log-probabilities when it is taken off them. */
export function logTotal(found: readonly ScoredProtoform[]): number {
  const best = found[0]?.score ?? 0
  return best + Math.log(sum(found.map(({ score }) => Math.exp(score - best))))
}

function withEdges(word: Spelling): Spelling {
  return [wordStart, ...word, wordEnd]
}

/**
 * A reflex that lacks a morpheme of its protoform, as `kano` of `*kano-fi`, is no sign that those sounds are lost.
 * It is told by being a syllable shorter than its language's erosion would make it.
 */
function withAllMorphemes(examples: readonly Example[], alphabet: OpenAlphabet): Example[] {
  const soundsIn = (word: Spelling): number => word.filter((segment) => !alphabet.isBoundary(segment)).length
  const losses = examples.map(({ derived, reflex }) => soundsIn(derived.source) - soundsIn(reflex))
  const usual = losses.toSorted((one, other) => one - other)[Math.floor(0.75 * losses.length)]!
  return examples.filter(
    ({ derived: { source } }, at) => soundsIn(source) === source.length || losses[at]! < usual + 2,
  )
}

/** Aligns a daughter's reflexes, notes that with each protoform, and counts what each proto-segment yields. */
function countOutcomes(
  examples: readonly Example[],
  daughter: number,
  inventory: Inventory,
  alphabet: OpenAlphabet,
): { counted: Map<number, Counts>; marginRates: MarginRates } {
  const observations = new Map<number, Outcome[]>()
  const { aligned, rates } = alignPairs(
    examples.map(({ derived, reflex }) => ({
      source: derived.source,
      reflex,
      margins: marginsOf(reflex, inventory, alphabet),
    })),
    inventory,
  )
  aligned.forEach((outcomes, index) => {
    if (!outcomes) return
    const { source, reflexes } = examples[index]!.derived
    reflexes.push({ daughter, outcomes })
    outcomes.forEach((outcome, place) => {
      if (!observations.has(source[place]!)) observations.set(source[place]!, [])
      observations.get(source[place]!)!.push(outcome)
    })
  })
  const counted = new Map(observations.entries().map(([source, seen]) => [source, new Counts(seen)]))
  return { counted, marginRates: rates }
}
