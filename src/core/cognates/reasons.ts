// A form's place in a group, explained by the correspondences that it makes there.
import type { Analysis } from './analysis.ts'
import { pairOf } from './corpus.ts'
import { tableFor } from './family-scores.ts'
import type { ListedForm, Reason } from './wordlist.ts'

/** A correspondence is regular if so many other groups have it. */
const fewestExamples = 2
/** A group has it if this share of the languages that are in both agree. */
const leastAgreement = 0.75

/** One sound of an item, and by language what answers to it. */
interface Column {
  segment: number
  sound: string
  answers: Map<number, string>
}

type Example = Reason['examples'][number]

export class Reasons {
  readonly #analysis: Analysis
  readonly #forms: readonly ListedForm[]
  /** By language and sound, the columns that it has in all groups. */
  readonly #sites = new Map<number, Map<string, (Column & { example: Example })[]>>()

  constructor(analysis: Analysis, forms: readonly ListedForm[]) {
    this.#analysis = analysis
    this.#forms = forms
  }

  of(concept: string, form: number, group: readonly number[]): Reason[] {
    const [item, ...others] = this.#closest(concept, form, group)
    if (item === undefined) return []
    const { language } = this.#formOf(item)
    return this.#columns(item, others)
      .filter(({ answers }) => answers.size > 0)
      .map(({ segment, sound, answers }) => {
        const sites = (this.#sitesOf(language).get(sound) ?? []).filter((site) => {
          const shared = [...answers.keys()].filter((other) => site.answers.has(other))
          const agreeing = shared.filter((other) => site.answers.get(other) === answers.get(other))
          return (
            site.example.concept !== concept && agreeing.length >= Math.max(1, leastAgreement * shared.length)
          )
        })
        const examples = [...new Set(sites.map(({ example }) => example))]
        const sounds = [
          { language, sound },
          ...[...answers].map(([language, sound]) => ({ language, sound })),
        ]
        return { segment, sounds, isRegular: examples.length >= fewestExamples, examples }
      })
  }

  #formOf(item: number): ListedForm {
    return this.#forms[this.#analysis.family.matcher.corpus.items[item]!.form]!
  }

  /** The item of the form that best fits the group, and then the item of each other form that best fits that. */
  #closest(name: string, form: number, group: readonly number[]): number[] {
    const { guesses, matcher } = this.#analysis.family
    const concept = matcher.corpus.concepts.find((each) => each.name === name)
    if (!concept) return []
    const { first, size } = concept
    const byForm = Map.groupBy(Array(size).keys(), (at) => this.#formOf(first + at).id)
    const others = [...new Set(group)]
      .filter((id) => id !== form && byForm.has(id))
      .map((id) => byForm.get(id)!)
    const choices = (byForm.get(form) ?? []).map((own) => {
      const fit = (other: number): number => guesses[pairOf(concept, own, other)]!
      const partners = others.map((items) =>
        items.reduce((best, item) => (fit(item) > fit(best) ? item : best)),
      )
      return { items: [own, ...partners], fit: partners.reduce((total, item) => total + fit(item), 0) }
    })
    return choices.sort((one, other) => other.fit - one.fit)[0]?.items.map((at) => first + at) ?? []
  }

  /** The first form of each other language answers. Beyond its ends by more than a sound, it says nothing. */
  #columns(item: number, others: readonly number[]): Column[] {
    const { family } = this.#analysis
    const { matcher } = family
    const { items, starts } = matcher.corpus
    const own = this.#formOf(item)
    const columns = items[item]!.places.map((segment): Column => ({
      segment,
      sound: own.segments[segment]!,
      answers: new Map(),
    }))
    const heard = new Set([own.language])
    for (const other of others) {
      const { language, segments } = this.#formOf(other)
      if (heard.has(language)) continue
      heard.add(language)
      matcher.score(item, other, tableFor(family, items[item]!.concept))
      matcher.trace()
      const [trailing, leading] = [matcher.overhang(1), matcher.overhang(-1)]
      const isApart = trailing === matcher.columns
      const end = matcher.columns - (leading > 1 && !isApart ? leading : 0)
      for (let at = trailing > 1 && !isApart ? trailing : 0; at < end; at++) {
        const [left, right] = [matcher.left[at]!, matcher.right[at]!]
        const sound = right < 0 ? '-' : segments[items[other]!.places[right - starts[other]!]!]!
        if (left >= 0) columns[left - starts[item]!]!.answers.set(language, sound)
      }
    }
    return columns
  }

  #sitesOf(language: number): Map<string, (Column & { example: Example })[]> {
    if (this.#sites.has(language)) return this.#sites.get(language)!
    const sites = this.#analysis.groupings.flatMap(({ concept, pieces, groups }) =>
      groups.flatMap((group) => {
        const members = group.map((at) => pieces[at]!).filter(({ form }) => !form.loan)
        const own = members.find(({ form }) => form.language === language)
        if (!own) return []
        const set = members.find(({ judgement }) => judgement)?.judgement?.set ?? null
        const example = {
          concept: concept.name,
          set,
          forms: [...new Set(members.map(({ form }) => form.id))],
        }
        const items = members.map((piece) => concept.first + piece.items[0]!)
        return this.#columns(concept.first + own.items[0]!, items).map((column) => ({ ...column, example }))
      }),
    )
    return this.#sites
      .set(
        language,
        Map.groupBy(sites, ({ sound }) => sound),
      )
      .get(language)!
  }
}
