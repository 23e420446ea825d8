import { isGuid, namesItsEntry } from '../../../core/entries/entry.ts'
import { conceptKey, conceptOf, type Dataset, type DatasetForm } from '../../../core/lexicon/dataset.ts'

/** A form that more sets than this share says nothing about which set is which. */
const commonest = 40

export const languageKey = (name: string): string => name.normalize('NFC').trim().toLowerCase()

/** What tells homonyms in one cell apart. */
export const annotationOf = ({ note = '', loan }: DatasetForm): string => `${Boolean(loan)}\t${note}`

/** What matching looks at in a dataset. */
export class Outline {
  readonly dataset: Dataset
  readonly languageKeys: string[]
  /** Each form's language and text. */
  readonly formKeys: string[]
  /** The sets that each form is in. */
  readonly setsOf: number[][]

  /** `names` are those under which its languages are compared. */
  constructor(dataset: Dataset, names = dataset.languages.map(({ name }) => name)) {
    this.dataset = dataset
    this.languageKeys = names.map(languageKey)
    this.formKeys = dataset.forms.map(
      ({ language, text }) => `${this.languageKeys[language]}\t${text.normalize('NFC')}`,
    )
    this.setsOf = dataset.forms.map(() => [])
    for (const [index, { members }] of dataset.sets.entries()) {
      for (const { form } of members) this.setsOf[form]!.push(index)
    }
  }

  languageOf(form: number): string {
    return this.languageKeys[this.dataset.forms[form]!.language]!
  }

  /** What a form is known by from one version to the next: an entry's id if that tells, else its text. */
  identityOf(form: number): string {
    const { code, senses } = this.dataset.forms[form]!
    return senses && namesItsEntry(code) ? `${this.languageOf(form)}\t${code}` : this.formKeys[form]!
  }

  keysIn(set: number): string[] {
    return this.dataset.sets[set]!.members.map(({ form }) => this.formKeys[form]!)
  }

  glossOf(set: number): string {
    return this.dataset.sets[set]!.gloss?.normalize('NFC').toLowerCase() ?? ''
  }
}

type Keys = (index: number) => string | readonly string[] | false | undefined

/** A one-to-one pairing of new items with old ones, built up from the surest evidence to the weakest. */
export class Pairing {
  /** The partner of each new item, or -1. */
  readonly oldOf: Int32Array
  readonly newOf: Int32Array

  constructor(olds: number, news: number) {
    this.oldOf = new Int32Array(news).fill(-1)
    this.newOf = new Int32Array(olds).fill(-1)
  }

  pair(old: number, fresh: number): void {
    this.oldOf[fresh] = old
    this.newOf[old] = fresh
  }

  /** Pairs items that are still single and share a key, in their order. */
  by(oldKeys: Keys, newKeys: Keys, fits: (old: number, fresh: number) => boolean = () => true): void {
    if (!this.oldOf.includes(-1) || !this.newOf.includes(-1)) return
    const waiting = this.singlesBy(oldKeys)
    for (const [fresh, partner] of this.oldOf.entries()) {
      for (const key of partner < 0 ? listed(newKeys(fresh)) : []) {
        const olds = waiting.get(key) ?? []
        while (olds.length > 0 && this.newOf[olds.at(-1)!]! >= 0) olds.pop()
        const old = olds.findLast((other) => this.newOf[other]! < 0 && fits(other, fresh))
        if (old === undefined) continue
        this.pair(old, fresh)
        break
      }
    }
  }

  /** The old items without a partner by key, the last first. */
  singlesBy(keys: Keys): Map<string, number[]> {
    const singles = new Map<string, number[]>()
    for (let old = this.newOf.length - 1; old >= 0; old--) {
      for (const key of this.newOf[old]! < 0 ? listed(keys(old)) : []) {
        if (singles.has(key)) singles.get(key)!.push(old)
        else singles.set(key, [old])
      }
    }
    return singles
  }

  /** Whether nine in ten of the pairs so far pass a test. */
  mostly(test: (old: number, fresh: number) => boolean): boolean {
    let votes = 0
    for (const [fresh, old] of this.oldOf.entries()) if (old >= 0) votes += test(old, fresh) ? 1 : -9
    return votes >= 0
  }
}

function listed(keys: ReturnType<Keys>): readonly string[] {
  return typeof keys === 'string' ? [keys] : keys || []
}

/**
 * How readily sets are taken for the same. Versions of one source may differ a lot, and `ids` goes by codes first.
 * Sets of `strangers` must agree in gloss and in most forms.
 */
export type Kinship = 'versions' | 'ids' | 'strangers'

/** Pairs the sets that are still single in `sets`. A code counts only if the source has IDs and they have not shifted. */
export function matchSets(
  old: Outline,
  fresh: Outline,
  sets: Pairing,
  kinship: Kinship,
  hasIds: boolean,
): void {
  const code = (outline: Outline, set: number): string => outline.dataset.sets[set]!.code
  const content = (outline: Outline, set: number): string =>
    `${outline.glossOf(set)}\n${outline.keysIn(set).sort().join('\n')}`
  const by = (
    key: (outline: Outline, set: number) => string | false,
    fits?: (was: number, set: number) => boolean,
  ): void =>
    sets.by(
      (set) => key(old, set),
      (set) => key(fresh, set),
      fits,
    )
  const sameCode = (was: number, set: number): boolean => code(old, was) === code(fresh, set)
  const sameGloss = (was: number, set: number): boolean =>
    fresh.glossOf(set) !== '' && old.glossOf(was) === fresh.glossOf(set)
  const mayBeSame = (was: number, set: number): boolean =>
    kinship === 'versions' ||
    sameGloss(was, set) ||
    ((old.glossOf(was) === '' || fresh.glossOf(set) === '') && (!hasIds || sameCode(was, set)))

  by((outline, set) => `${code(outline, set)}\n${content(outline, set)}`)
  if (kinship === 'ids') by(code)
  by(content, mayBeSame)
  if (!sets.oldOf.includes(-1) || !sets.newOf.includes(-1)) return

  const holders = sets.singlesBy((set) => [...new Set(old.keysIn(set))])
  const candidates: { was: number; set: number; score: number }[] = []
  for (const [set, partner] of sets.oldOf.entries()) {
    if (partner >= 0) continue
    const keys = new Set(fresh.keysIn(set))
    const near = [...keys].map((key) => holders.get(key) ?? []).filter((olds) => olds.length <= commonest)
    for (const was of new Set(near.flat())) {
      if (!mayBeSame(was, set)) continue
      const had = new Set(old.keysIn(was))
      const shared = had.intersection(keys).size
      const share = shared / Math.min(had.size, keys.size)
      const labels = Number(sameGloss(was, set)) + Number(hasIds && sameCode(was, set))
      const isAlike = kinship === 'versions' ? share >= 0.5 || labels > 0 : share > 0.5 && shared + labels > 1
      if (isAlike) candidates.push({ was, set, score: shared / Math.max(had.size, keys.size) + labels / 2 })
    }
  }
  for (const { was, set } of candidates.sort((one, other) => other.score - one.score)) {
    if (sets.newOf[was]! < 0 && sets.oldOf[set]! < 0) sets.pair(was, set)
  }
  if (kinship !== 'versions') return
  if (hasIds && sets.mostly(sameCode)) by(code)
  by(
    (outline, set) => outline.glossOf(set) || false,
    (was, set) => !hasIds || sameCode(was, set),
  )
}

/**
 * Pairs forms within paired sets. Between `versions`, it also finds those that were retyped or moved.
 * With `trustsIds`, a form's ID counts for more than its text, unless most IDs have shifted.
 */
export function matchForms(
  old: Outline,
  fresh: Outline,
  sets: Pairing,
  forms: Pairing,
  kinship: Kinship,
  trustsIds = false,
): void {
  type Key = (outline: Outline, form: number) => string | false
  const by = (key: Key, fits?: (was: number, form: number) => boolean): void =>
    forms.by(
      (form) => key(old, form),
      (form) => key(fresh, form),
      (was, form) => mayBeSame(was, form) && (fits?.(was, form) ?? true),
    )
  // An entry of a dictionary is not a wordlist's form that looks like it, nor an entry with another guid.
  const mayBeSame = (was: number, form: number): boolean => {
    const [before, after] = [old.dataset.forms[was]!, fresh.dataset.forms[form]!]
    if (!after.senses) return true
    return isGuid(before.code) && isGuid(after.code) ? before.code === after.code : Boolean(before.senses)
  }
  const withinSets = (key: Key): void => {
    const keys = (outline: Outline, form: number, homes: readonly number[]): string[] => {
      const own = key(outline, form)
      if (own === false) return []
      if (homes.length === 0) return [`\t${gloss(outline, form)}\t${own}`]
      return homes.filter((set) => set >= 0).map((set) => `${set}\t${own}`)
    }
    forms.by(
      (form) => keys(old, form, old.setsOf[form]!),
      (form) =>
        keys(
          fresh,
          form,
          fresh.setsOf[form]!.map((set) => sets.oldOf[set]!),
        ),
      mayBeSame,
    )
  }
  const text: Key = (outline, form) => outline.formKeys[form]!
  const code = (outline: Outline, form: number): string => outline.dataset.forms[form]!.code ?? ''
  const gloss = (outline: Outline, form: number): string =>
    conceptKey(conceptOf(outline.dataset.forms[form]!))

  if (fresh.dataset.forms.some(({ senses }) => senses)) {
    const entry: Key = (outline, form) =>
      Boolean(outline.dataset.forms[form]!.senses) && `${code(outline, form)}\t${outline.identityOf(form)}`
    by(entry, (was, form) => isGuid(code(fresh, form)) || gloss(old, was) === gloss(fresh, form))
  }
  withinSets(
    (outline, form) => code(outline, form) !== '' && `${code(outline, form)}\t${text(outline, form)}`,
  )
  const byCode: Key = (outline, form) =>
    code(outline, form) !== '' && `${code(outline, form)}\t${outline.languageOf(form)}`
  if (trustsIds && forms.oldOf.filter((was) => was >= 0).length > forms.oldOf.length / 2) withinSets(byCode)
  withinSets((outline, form) => `${text(outline, form)}\t${annotationOf(outline.dataset.forms[form]!)}`)
  withinSets(text)
  if (kinship !== 'versions') return
  if (forms.mostly((was, form) => code(old, was) === code(fresh, form))) by(byCode)
  // An entry whose senses were rewritten still has its headword.
  by((outline, form) => Boolean(outline.dataset.forms[form]!.senses) && text(outline, form))
  // Without a gloss, a word of a deleted set that turns up in another set is more likely a homophone.
  by(text, (was, form) =>
    gloss(fresh, form) === '' || gloss(old, was) === ''
      ? old.setsOf[was]!.every((set) => sets.newOf[set]! >= 0)
      : gloss(old, was) === gloss(fresh, form),
  )
  withinSets(
    (outline, form) =>
      (outline.setsOf[form]!.length > 0 || gloss(outline, form) !== '') && outline.languageOf(form),
  )
}
