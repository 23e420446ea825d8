import type { AlignedSet } from '../alignment/aligned.ts'
import { Aligner } from '../alignment/aligner.ts'
import { sameWord } from '../lexicon/evidence.ts'
import { columnsOf } from './columns.ts'
import type { HeldForm, HeldSet, News } from './holdings.ts'
import { Dictionary, Language, type Target } from './language.ts'
import { Meanings } from './meanings.ts'
import { recipe as chosen, type Recipe } from './recipe.ts'
import { hasSound } from './vocabulary.ts'

const isSame = (one: HeldForm, other: HeldForm): boolean =>
  one.id === other.id &&
  one.text === other.text &&
  one.gloss === other.gloss &&
  one.loan === other.loan &&
  sameWord(one.segments, other.segments)

/** The forms and sets that are searched. What is learned from them is worked out when it is first needed. */
export class Stock {
  /** By id. Those without a sound are left out. */
  targets = new Map<number, Target>()
  meanings = new Meanings([])
  /** Rises when a form changes, and with it perhaps the codes of its language's sounds. */
  formsRevision = 0
  readonly #recipe: Recipe
  readonly #aligner: Aligner
  readonly #sets = new Map<number, HeldSet>()
  readonly #aligned = new WeakMap<Target, AlignedSet>()
  readonly #dictionaries = new Map<number, Dictionary>()
  readonly #languages = new Map<number, Language>()
  #forms = new Map<number, readonly HeldForm[]>()
  #placed = new Set<number>()
  #refused = new Map<number, Set<number>>()
  #loose = new Map<number, number[]>()

  constructor(recipe: Recipe = chosen, aligner = new Aligner()) {
    this.#recipe = recipe
    this.#aligner = aligner
  }

  update({ forms, sets, gone, refusals }: News): void {
    if (forms) this.#takeForms(forms)
    for (const id of gone) {
      this.#sets.delete(id)
      this.#aligner.update(id, null)
    }
    for (const set of sets) {
      this.#sets.set(set.set, set)
      this.#aligner.update(set.set, set)
    }
    this.#aligner.learn()
    const targets = this.#aligner.ids
      .map((id) => this.#targetOf(id))
      .filter(({ columns }) => columns.length > 0)
    this.targets = new Map(targets.map((target) => [target.held.set, target]))
    this.meanings = new Meanings(targets.map(({ held }) => held))
    this.#placed = new Set(this.#sets.values().flatMap((set) => set.forms.map(({ id }) => id)))
    this.#loose = new Map()
    this.#refused = new Map()
    for (const [one, other] of refusals) {
      this.#refused.set(one, (this.#refused.get(one) ?? new Set<number>()).add(other))
      this.#refused.set(other, (this.#refused.get(other) ?? new Set<number>()).add(one))
    }
    for (const [id, language] of this.#languages) if (language.isOutdated(targets)) this.#languages.delete(id)
  }

  /** Those that have a form with a sound. */
  get languages(): number[] {
    return [...this.#forms.keys()]
  }

  formsOf(language: number): readonly HeldForm[] {
    return this.#forms.get(language) ?? []
  }

  isPlaced(form: number): boolean {
    return this.#placed.has(form)
  }

  /** The places, among a language's forms, of those that are in no set and are no loans. */
  looseIn(language: number): readonly number[] {
    const loose =
      this.#loose.get(language) ??
      this.formsOf(language).flatMap(({ id, loan }, at) => (loan || this.#placed.has(id) ? [] : at))
    this.#loose.set(language, loose)
    return loose
  }

  language(id: number): Language {
    const dictionary = this.#dictionaries.get(id) ?? new Dictionary(this.formsOf(id), this.#recipe)
    const language =
      this.#languages.get(id) ?? new Language(id, dictionary, [...this.targets.values()], this.#recipe)
    this.#dictionaries.set(id, dictionary)
    this.#languages.set(id, language)
    return language
  }

  /** Whether the linguist holds a form not to be cognate with some member of a set. */
  isRefused(form: number, { held }: Target): boolean {
    const others = this.#refused.get(form)
    return others !== undefined && held.forms.some(({ id }) => others.has(id))
  }

  #takeForms(forms: readonly HeldForm[]): void {
    const before = this.#forms
    this.formsRevision++
    this.#forms = Map.groupBy(
      forms.filter(({ segments }) => hasSound(segments)),
      ({ language }) => language,
    )
    for (const [id, old] of before) {
      const now = this.formsOf(id)
      if (now.length === old.length && now.every((form, at) => isSame(form, old[at]!))) continue
      this.#dictionaries.delete(id)
      this.#languages.delete(id)
    }
  }

  #targetOf(id: number): Target {
    const [held, aligned, known] = [this.#sets.get(id)!, this.#aligner.aligned(id)!, this.targets.get(id)]
    if (known?.held === held && this.#aligned.get(known) === aligned) return known
    const target = { held, columns: columnsOf(aligned) }
    this.#aligned.set(target, aligned)
    return target
  }
}
