// The cognate detector. docs/methods.md describes it.
import { UserError } from '../errors.ts'
import { sum } from '../math/numbers.ts'
import { analyse, type Analysis } from './analysis.ts'
import { corpusOf, isSound, kinds, morphemePlaces } from './corpus.ts'
import { decisionsOf } from './decisions.ts'
import { type FamilyScores, familyScores } from './family-scores.ts'
import { findingsIn } from './findings.ts'
import { unrelatedness, verdictOf } from './kinship.ts'
import { type Likeness, likenessOf } from './likeness.ts'
import { generalModel, type Model } from './model.ts'
import { Reasons } from './reasons.ts'
import { suggestionOf } from './suggestions.ts'
import type {
  Detector,
  Finding,
  ListedForm,
  Parts,
  Part,
  Case,
  Suggestion,
  Summary,
  Wordlist,
} from './wordlist.ts'

/** With this share of compounds among the forms, `auto` compares morphemes, unless they make too many pairs. */
const fewestCompounds = 0.1
const mostMorphemePairs = 5_000_000
/** These fit in 2 GB. */
const mostPairs = 12_000_000
const largestConcept = 3000

/** What the forms alone give, which no judgement changes. */
interface Survey {
  words: FamilyScores
  morphemes: FamilyScores | null
  likeness: Likeness
}

function pairsAmong(forms: readonly ListedForm[], count: (form: ListedForm) => number): number {
  const sizes = [...Map.groupBy(forms, ({ concept }) => concept).values()].map((listed) =>
    sum(listed.map(count)),
  )
  return Math.max(0, ...sizes) > largestConcept ? Infinity : sum(sizes.map((size) => (size * (size - 1)) / 2))
}

function surveyOf(forms: readonly ListedForm[], parts: Parts, progress?: (done: number) => void): Survey {
  const counts = new Map(forms.map((form) => [form, parts === 'whole' ? 1 : morphemePlaces(form).length]))
  const compounds = [...counts.values()].filter((count) => count > 1).length
  const pairs = pairsAmong(forms, (form) => counts.get(form)!)
  const isSplit =
    compounds > 0 &&
    (parts === 'morphemes' || (compounds >= fewestCompounds * forms.length && pairs <= mostMorphemePairs))
  if ((isSplit ? pairs : pairsAmong(forms, () => 1)) > mostPairs) {
    const advice = isSplit ? 'Compare whole words, or leave' : 'Leave'
    throw new UserError(
      `Too many forms share a meaning to compare them all. ${advice} out some languages or meanings.`,
    )
  }
  const words = familyScores(corpusOf(forms, 'whole'))
  progress?.(0.25)
  const likeness = likenessOf(words)
  progress?.(0.35)
  return { words, likeness, morphemes: isSplit ? familyScores(corpusOf(forms, 'morphemes')) : null }
}

function isSameWord(one: ListedForm, other: ListedForm): boolean {
  const { concept, language, segments } = one
  const isSame =
    segments.length === other.segments.length && segments.every((each, at) => each === other.segments[at])
  return isSame && concept === other.concept && language === other.language
}

const hasSounds = ({ segments }: ListedForm): boolean => segments.some(isSound)

/** Its answers depend on the wordlist as it is now, and not on the updates that led there. */
export class CognateDetector implements Detector {
  /** The analysis of whole words, and that which suggestions are made from. They may be the same. */
  words!: Analysis
  shown!: Analysis
  readonly #parts: Parts
  readonly #model: Model
  #forms: readonly ListedForm[] = []
  #unused!: Summary['unused']
  #survey?: Survey
  /** They are worked out when they are first asked for, from the `suggestions` that they name. */
  #reasons?: { suggestions: Suggestion[]; found: Reasons }
  #suggestions?: Suggestion[]

  constructor(wordlist: Wordlist, parts: Parts, model: Model, progress?: (done: number) => void) {
    this.#parts = parts
    this.#model = model
    this.update(wordlist, progress)
  }

  update(wordlist: Wordlist, progress?: (done: number) => void): void {
    const forms = wordlist.forms.filter((form) => form.concept !== '' && hasSounds(form))
    const isKnown =
      forms.length === this.#forms.length && forms.every((form, at) => isSameWord(form, this.#forms[at]!))
    const survey = (isKnown && this.#survey) || surveyOf(forms, this.#parts, progress)
    const analysed = (family: FamilyScores, from: number, to: number): Analysis => {
      const { corpus } = family.matcher
      const decisions = decisionsOf(corpus, forms, wordlist, family === survey.words ? 'whole' : 'morphemes')
      return analyse(family, decisions, {
        protoforms: wordlist.protoforms,
        coefficients: this.#model.pair,
        areUnrelated: unrelatedness(corpus, survey.likeness, decisions, wordlist.parents),
        isUntested: verdictOf(survey.words.matcher.corpus, survey.likeness).likeness === 'untested',
        progress: (done) => progress?.(from + done * (to - from)),
      })
    }
    const words = analysed(survey.words, 0.4, survey.morphemes ? 0.6 : 0.95)
    this.shown = survey.morphemes ? analysed(survey.morphemes, 0.6, 0.95) : words
    this.words = words
    this.#forms = forms
    this.#survey = survey
    this.#suggestions = undefined
    this.#unused = {
      noGloss: wordlist.forms.filter(({ concept }) => concept === '').map(({ id }) => id),
      noSegments: wordlist.forms
        .filter((form) => form.concept !== '' && !hasSounds(form))
        .map(({ id }) => id),
    }
    progress?.(1)
  }

  suggestions(): Suggestion[] {
    const { words, shown } = this
    return (this.#suggestions ??= shown.groupings
      .map((grouping, at) => {
        const found = suggestionOf(shown.family, grouping, this.#model, this.#parts !== 'whole')
        const whole =
          this.#parts === 'whole'
            ? found
            : suggestionOf(words.family, words.groupings[at]!, this.#model, false)
        return { ...found, words: whole.groups }
      })
      .sort((one, other) => other.priority - one.priority))
  }

  reasons(concept: string, groups: readonly (readonly Part[])[]): Case[][] {
    const suggestions = this.suggestions()
    if (this.#reasons?.suggestions !== suggestions)
      this.#reasons = {
        suggestions,
        found: new Reasons(this.shown, this.#forms, suggestions, this.#reasons?.found),
      }
    return this.#reasons.found.of(concept, groups)
  }

  findings(): Finding[] {
    // Sets of whole words are judged as such, also where the screen shows morphemes.
    const groupings = this.shown.groupings.map((grouping, at) =>
      grouping.pieces.some(({ judgement }) => judgement?.spans) ? grouping : this.words.groupings[at]!,
    )
    return findingsIn(groupings, this.#model)
  }

  summary(): Summary {
    const { corpus } = this.words.family.matcher
    const consonants = corpus.symbol.filter((_, at) => corpus.kind[at] === kinds.consonant)
    const unclassed = consonants.filter((symbol) => corpus.symbols[symbol]!.soundClass === 'other')
    return {
      parts: this.shown === this.words && this.#parts !== 'morphemes' ? 'whole' : 'morphemes',
      languages: corpus.languages.length,
      concepts: corpus.concepts.length,
      ...verdictOf(corpus, this.#survey!.likeness),
      unused: this.#unused,
      hasSoundClasses: unclassed.length <= consonants.length / 2,
    }
  }
}

/** `progress` is told the share of the work that is done. */
export function createDetector(
  wordlist: Wordlist,
  { parts = 'auto' }: { parts?: Parts } = {},
  progress?: (done: number) => void,
): Detector {
  return new CognateDetector(wordlist, parts, generalModel, progress)
}
