import type { Subgroups } from '../../../core/family/node.ts'
import type { CognateSet, Reflex, Word } from '../../../core/lexicon/cognates.ts'
import { sum } from '../../../core/math/numbers.ts'
import type { Candidate } from '../types.ts'
import { Witnesses } from '../witnesses/witnesses.ts'
import { alignPairs, type WordPair } from './align.ts'
import { OpenAlphabet, wordEnd, wordStart, type Outcome, type Spelling } from './alphabet.ts'
import { Analogy, Daughter } from './daughter.ts'
import { environmentsOfChange, type Environment } from './environments.ts'
import { Inventory } from './inventory.ts'
import { Prior } from './prior.ts'
import { searchProtoforms, type Vote } from './search.ts'
import { Tally, type Observation } from './tally.ts'
import { ReflexScorer } from './reflex-scorer.ts'

/** How many protoforms the search finds, unless more are asked for. */
const searchCount = 30

/** Added to the score for each segment, since the prior favours short forms. */
const lengthBonus = 0.4

/** The search reads no more reflexes than this, the most informative; all of them count in the score. */
const maxSearchedReflexes = 40

/** How well a protoform accounts for a set. */
export interface ScoredProtoform {
  segments: Word
  logPrior: number
  /** One for each reflex. */
  logLikelihoods: number[]
  /** Their mean, in which each language has one vote. */
  meanLogLikelihood: number
  /** The prior, the weighted likelihoods and the length together: the log-probability, up to a constant of the set. */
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

type Example = WordPair & { environments: Environment[] }

/**
 * The counting model: a prior over protoforms, and for each daughter a channel in which every proto-segment yields
 * nothing, one segment or two, depending on its environment.
 */
export class NoisyChannel {
  readonly witnesses: Witnesses
  private readonly alphabet = new OpenAlphabet()
  private readonly prior: Prior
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
    const { alphabet } = this
    const witnesses = (this.witnesses = new Witnesses(sets, subgroups))
    const protoforms: Spelling[] = []
    const languages = new Map(
      witnesses.languages.map((language) => [
        language,
        { words: [] as Spelling[], examples: [] as Example[] },
      ]),
    )
    for (const { protoform, reflexes } of witnesses.sets) {
      const word = alphabet.spell(protoform ?? [])
      const source = withEdges(word)
      const environments = environmentsOfChange(source, alphabet)
      if (word.length > 0) protoforms.push(word)
      for (const { language, segments } of reflexes) {
        const { words, examples } = languages.get(language)!
        const reflex = alphabet.spell(segments)
        words.push(reflex)
        if (word.length > 0) examples.push({ source, reflex, environments })
      }
    }

    const everywhere = new Map<number, Analogy>()
    const counted: { daughter: Daughter; source: number; isDuplicate: boolean }[] = []
    for (const [language, { words, examples }] of languages) {
      const inventory = new Inventory(words, alphabet)
      const tallies = countOutcomes(examples, inventory)
      const daughter = new Daughter(inventory, tallies, everywhere, alphabet)
      const isDuplicate = witnesses.isDuplicate(language)
      for (const [source, tally] of tallies) {
        counted.push({ daughter, source, isDuplicate })
        if (isDuplicate) continue
        if (!everywhere.has(source)) everywhere.set(source, new Analogy())
        everywhere.get(source)!.add(tally, 1)
      }
      this.daughters.set(language, daughter)
      progress(this.daughters.size / (languages.size + 1))
    }
    Tally.weigh(
      counted.map(({ daughter, source, isDuplicate }) => {
        const found = daughter.of(source)
        const fallback = (outcome: Outcome): number => found.fallback(outcome, found.tally.placeOf(outcome))
        return { tally: found.tally, fallback, isDuplicate }
      }),
    )

    const distinct = [...languages].filter(([language]) => !witnesses.isDuplicate(language))
    const family = new Inventory(
      distinct.flatMap(([, { words }]) => words),
      alphabet,
    )
    this.prior = new Prior(protoforms, family, alphabet)
    this.unknownDaughter = new Daughter(family, new Map(), everywhere, alphabet)
  }

  /** Given `subgroups` replace the channel's own. */
  scorerFor(reflexes: readonly Reflex[], subgroups?: Subgroups): SetScorer {
    const votes = this.votes(reflexes, subgroups)
    const cast = this.witnesses.ordered(votes).filter(({ weight }) => weight > 0)
    const allWeights = sum(cast.map(({ weight }) => weight)) || 1
    const evaluate = (word: Spelling, segments = this.alphabet.word(word)): ScoredProtoform => {
      const source = withEdges(word)
      const environments = environmentsOfChange(source, this.alphabet)
      const logPrior = this.prior.logProbability(word)
      const logLikelihoods = votes.map(({ scorer }) => scorer.logLikelihood(source, environments))
      const weighted = cast.reduce((total, { weight, place }) => total + weight * logLikelihoods[place]!, 0)
      const meanLogLikelihood = weighted / allWeights
      return {
        segments,
        logPrior,
        logLikelihoods,
        meanLogLikelihood,
        score: logPrior + weighted + lengthBonus * word.length,
      }
    }
    return {
      evaluate: (protoform) => evaluate(this.alphabet.spell(protoform), protoform),
      search: (count = searchCount) =>
        searchProtoforms(this.searched(cast), this.prior, count)
          .map((word) => evaluate(word))
          .sort((first, second) => second.score - first.score),
    }
  }

  /** The `count` likeliest reflexes in each of the languages, each by its likeliest derivation. */
  derive(protoform: Word, languages: readonly number[], count: number): Candidate[][] {
    const source = withEdges(this.alphabet.spell(protoform))
    const environments = environmentsOfChange(source, this.alphabet)
    return languages.map((language) => {
      const daughter = this.daughters.get(language) ?? this.unknownDaughter
      let beam = [{ word: [] as Spelling, logProbability: 0 }]
      source.forEach((segment, place) => {
        const options = daughter.of(segment).options(environments[place]!).slice(0, count)
        const grown = beam
          .flatMap(({ word, logProbability }) =>
            options.map(({ segments, chance }) => ({
              word: [...word, ...segments],
              logProbability: logProbability + Math.log(chance),
            })),
          )
          .sort((first, second) => second.logProbability - first.logProbability)
        beam = [...Map.groupBy(grown, ({ word }) => word.join()).values()]
          .slice(0, count)
          .map(([best]) => best!)
      })
      return beam.map(({ word, logProbability }) => ({ segments: this.alphabet.word(word), logProbability }))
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
      ),
      weight: 1.3 * count ** -0.45 * shares[place]!,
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

/** A tally for each proto-segment. */
function countOutcomes(examples: readonly Example[], inventory: Inventory): Map<number, Tally> {
  const observations = new Map<number, Observation[]>()
  alignPairs(examples, inventory).forEach((outcomes, index) => {
    const { source, environments } = examples[index]!
    outcomes?.forEach((outcome, place) => {
      if (!observations.has(source[place]!)) observations.set(source[place]!, [])
      observations.get(source[place]!)!.push({ outcome, environment: environments[place]! })
    })
  })
  return new Map(observations.entries().map(([source, seen]) => [source, new Tally(seen)]))
}
