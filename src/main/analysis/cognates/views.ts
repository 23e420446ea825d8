import type {
  Detector,
  Judgement,
  Part,
  Reason,
  Suggestion,
  Wordlist,
} from '../../../core/cognates/wordlist.ts'
import { spell } from '../../../core/phonology/segments.ts'
import type {
  CaseView,
  CognateOverview,
  ConceptView,
  FindingView,
  ReasonView,
} from '../../../shared/cognates/contract.ts'
import type { WordlistForm } from '../../../shared/lexicon/contract.ts'

export type ShownWordlist = Omit<Wordlist, 'forms'> & { forms: readonly WordlistForm[] }

const mostExamples = 30
const mostAhead = 8

/** What the detector makes of one state of a wordlist, as the window shows it. */
export class Views {
  readonly suggestions: Suggestion[]
  readonly #detector: Detector
  readonly #forms: Map<number, WordlistForm>
  readonly #judgements: readonly Judgement[]
  readonly #spellings = new Map<number, string>()
  readonly #concepts: Map<string, ConceptView>

  constructor(detector: Detector, { forms, judgements, protoforms }: ShownWordlist) {
    this.#detector = detector
    this.#forms = new Map(forms.map((form) => [form.id, form]))
    this.#judgements = judgements
    this.suggestions = detector.suggestions()
    const byForm = Map.groupBy(judgements, ({ form }) => form)
    const bySet = new Map(protoforms.map((protoform) => [protoform.set, protoform]))
    const views = this.suggestions.map(({ concept, groups, confidence }): ConceptView => {
      const ids = new Set(groups.flatMap(({ members }) => members.map(({ form }) => form)))
      const forms = [...ids].sort((one, other) => one - other).map((id) => this.#forms.get(id)!)
      const judged = forms.flatMap(({ id }) => byForm.get(id) ?? [])
      return {
        ...{ concept, groups, confidence, forms },
        basis: JSON.stringify([
          forms.map(({ id, segments, loan }) => [id, segments.join(' '), loan]),
          judged.map(Object.values),
        ]),
        isDecided: forms.every(({ id }) => byForm.has(id)),
        isUnreviewed: judged.some(({ isUnreviewed }) => isUnreviewed),
        protoforms: groups.flatMap(({ set }) => (set === null ? [] : (bySet.get(set) ?? []))),
        doubts: judged.flatMap(({ form, set, doubtful }) => (doubtful ? { form, set } : [])),
      }
    })
    this.#concepts = new Map(views.map((view) => [view.concept, view]))
  }

  /** The concepts that have something to compare. */
  get queue(): ConceptView[] {
    return [...this.#concepts.values()]
      .filter(({ forms }) => forms.some(({ language }) => language !== forms[0]!.language))
      .sort((one, other) => Number(one.isDecided) - Number(other.isDecided))
  }

  overview(): CognateOverview {
    const queue = this.queue.map(({ concept, basis, isDecided, isUnreviewed, confidence }) => ({
      ...{ concept, basis, isDecided, isUnreviewed, confidence },
    }))
    const ahead = this.queue.slice(0, mostAhead).filter(({ isDecided }) => !isDecided)
    return { queue, ahead, lone: this.#concepts.size - queue.length, summary: this.#detector.summary() }
  }

  concept(name: string): ConceptView | null {
    return this.#concepts.get(name) ?? null
  }

  reasons(concept: string, groups: readonly (readonly Part[])[]): CaseView[][] {
    return this.#detector
      .reasons(concept, groups)
      .map((cases) =>
        cases.map(({ rival, reasons }) => ({ rival, reasons: reasons.map((each) => this.#shown(each)) })),
      )
  }

  /** The sets that are decided come first. */
  #shown({ examples, ...reason }: Reason): ReasonView {
    const listed = examples.toSorted((one, other) => Number(one.set === null) - Number(other.set === null))
    return {
      ...reason,
      count: examples.length,
      examples: listed.slice(0, mostExamples).map(({ concept, set, forms }) => {
        const spoken = new Map(forms.toReversed().map((id) => [this.#forms.get(id)!.language, id]))
        const ids = reason.sounds.flatMap(({ language }) => spoken.get(language) ?? [])
        return { concept, set, words: [...new Set(ids.map((id) => this.#spelled(id)))] }
      }),
    }
  }

  #spelled(form: number): string {
    return (
      this.#spellings.get(form) ??
      this.#spellings.set(form, spell(this.#forms.get(form)!.segments)).get(form)!
    )
  }

  findings(): FindingView[] {
    const members = Map.groupBy(this.#judgements, ({ set }) => set)
    return this.#detector.findings().map((finding) => ({
      finding,
      sets: (finding.kind === 'misfit' ? [finding.set] : finding.sets).map((set) => ({
        set,
        forms: members.get(set)!.map(({ form }) => this.#forms.get(form)!),
      })),
    }))
  }
}
