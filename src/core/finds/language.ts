import { clamp } from '../math/numbers.ts'
import { Random } from '../math/random.ts'
import { Coincidences, sampledSets } from './chance.ts'
import type { Column } from './columns.ts'
import type { HeldForm, HeldSet } from './holdings.ts'
import { Glosses } from './meanings.ts'
import type { Recipe } from './recipe.ts'
import { Reflexes } from './reflexes.ts'
import { Template } from './template.ts'
import { type Coded, Vocabulary } from './vocabulary.ts'

/** What it counts against a set, in nats, that it has a reflex of the language already. */
const doublet = 2.5
/** The languages of a set count by this factor, up to `mostPrior` nats, and as if so many sets had shown no preference. */
const companyWeight = 2
export const mostPrior = 3
const priorSets = 10

/** A set in columns. It is the same object for as long as neither changes. */
export interface Target {
  held: HeldSet
  columns: Column[]
}

export function hasReflex({ held }: Target, language: number): boolean {
  return held.daughters.some((word) => word.language === language && word.regular)
}

/** All the forms of a language, ready to be matched. They go by their places in `forms`. */
export class Dictionary {
  readonly forms: readonly HeldForm[]
  readonly vocabulary: Vocabulary
  readonly words: Coded[]
  readonly glosses: Glosses

  constructor(forms: readonly HeldForm[], recipe: Recipe) {
    this.forms = forms
    this.vocabulary = new Vocabulary(
      forms.map(({ segments }) => segments),
      recipe,
    )
    this.words = forms.map(({ segments }) => this.vocabulary.read(segments))
    this.glosses = Glosses.of(forms)
  }
}

/** What the sets, as they stood at one time, teach about a language. */
export class Language {
  readonly id: number
  readonly dictionary: Dictionary
  readonly reflexes: Reflexes
  readonly #taught: ReadonlySet<Target>
  readonly #known: number
  /** By another language, how many times as often its sets have this one as sets at large do. */
  readonly #company = new Map<number, number>()
  readonly #recipe: Recipe
  readonly #templates = new WeakMap<Target, Template>()
  #coincidences: Coincidences | undefined

  constructor(id: number, dictionary: Dictionary, targets: readonly Target[], recipe: Recipe) {
    this.id = id
    this.dictionary = dictionary
    this.#taught = new Set(targets)
    this.#known = targets.filter((target) => hasReflex(target, this.id)).length
    this.#recipe = recipe
    const usual = (this.#known + 1) / (targets.length + 2)
    const members = targets.flatMap((target) =>
      [...new Set(target.held.daughters.map(({ language }) => language))].map((language) => ({
        language,
        target,
      })),
    )
    for (const [other, own] of Map.groupBy(members, ({ language }) => language)) {
      const both = own.filter(({ target }) => hasReflex(target, id)).length
      if (other !== id) this.#company.set(other, (both / usual + priorSets) / (own.length + priorSets))
    }
    const sets = targets.map(({ columns }) => columns)
    this.reflexes = new Reflexes(id, dictionary.vocabulary, sets, recipe)
  }

  /** Whether more than a twentieth of the sets have changed, or its own reflexes by a tenth. */
  isOutdated(targets: readonly Target[]): boolean {
    const kept = targets.filter((target) => this.#taught.has(target)).length
    const known = targets.filter((target) => hasReflex(target, this.id)).length
    return (
      kept < 0.95 * Math.max(targets.length, this.#taught.size) || Math.abs(known - this.#known) > known / 10
    )
  }

  /** The log-odds, before any word is seen, that a form of this language is missing from a set. A close relative in it raises them. */
  priorOf(target: Target): number {
    const ratios = target.held.daughters.flatMap(({ language }) => this.#company.get(language) ?? [])
    const company = ratios.length > 0 ? companyWeight * Math.log(Math.max(...ratios)) : 0
    return clamp(company, -mostPrior, mostPrior) - (hasReflex(target, this.id) ? doublet : 0)
  }

  templateOf(target: Target): Template {
    let template = this.#templates.get(target)
    if (!template)
      this.#templates.set(
        target,
        (template = new Template(this.reflexes.chances(target.columns), this.#recipe)),
      )
    return template
  }

  get coincidences(): Coincidences {
    if (this.#coincidences) return this.#coincidences
    const all = new Random(1).shuffled([...this.#taught])
    // The sets that it was taught on expect their own words too firmly.
    const lacking = all.filter((target) => !hasReflex(target, this.id))
    const sample = (lacking.length >= sampledSets / 4 ? lacking : all).slice(0, sampledSets)
    const templates = sample.map((target) => this.templateOf(target))
    return (this.#coincidences = new Coincidences(this.dictionary.vocabulary, templates))
  }
}
