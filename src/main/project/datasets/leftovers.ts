import type { Dataset, DatasetForm, DatasetMember, DatasetSet, Extra } from '../../../core/lexicon/dataset.ts'
import type { Placed } from './baselines.ts'
import type { Merge } from './merge.ts'
import { languageKey } from './matching.ts'

/** A source as its baseline holds it: with the value that it revises wherever it is silent, or blank to no effect. */
export function withRetained(dataset: Dataset, merge: Merge): Dataset {
  const { links } = merge.input
  function retaining<Item extends DatasetForm | DatasetSet | DatasetMember>(
    item: Item,
    before: Item | undefined,
  ): Item {
    const fields = merge.retained.get(item)
    if (!fields || !before) return item
    const copy: Item & { extra?: Extra } = { ...item }
    for (const { label, property } of fields) {
      if (property) Object.assign(copy, { [property]: before[property as keyof Item] })
      else copy.extra = { ...copy.extra, [label]: (before as DatasetForm).extra![label]! }
    }
    return copy
  }

  const forms = dataset.forms.map((form, index) => retaining(form, links.forms[index]?.before))
  const sets = dataset.sets.map((set, index) => ({
    ...retaining(set, links.sets[index]?.before),
    members: set.members.map((member) => retaining(member, merge.revised.get(member))),
  }))
  return { ...dataset, forms, sets }
}

/**
 * The baseline that a correction leaves: the source, and after it all that the earlier baseline had, the source lacks
 * and the project keeps. So a later import can still remove that, or recognise it when it comes back.
 */
export function withLeftovers(source: Placed, earlier: Placed, merge: Merge): Placed {
  const { project, fresh } = merge.input
  const [languages, forms] = [[...source.dataset.languages], [...source.dataset.forms]]
  const sets = source.dataset.sets.map((set) => ({ ...set, members: [...set.members] }))
  const ids = { languages: [...source.languages], forms: [...source.forms], sets: [...source.sets] }
  const languageAt = new Map(fresh.languageKeys.map((key, index) => [key, index]))
  const formAt = new Map(ids.forms.map((id, index) => [id, index]))
  for (const [index, form] of earlier.dataset.forms.entries()) {
    const id = earlier.forms[index]!
    if (formAt.has(id) || !project.formById.has(id) || merge.removed.forms.has(id)) continue
    const language = earlier.dataset.languages[form.language]!
    const key = languageKey(language.name)
    if (!languageAt.has(key)) {
      languageAt.set(key, languages.push(language) - 1)
      ids.languages.push(earlier.languages[form.language]!)
    }
    formAt.set(id, forms.push({ ...form, language: languageAt.get(key)! }) - 1)
    ids.forms.push(id)
  }

  const setAt = new Map(ids.sets.map((id, index) => [id, index]))
  for (const [index, set] of earlier.dataset.sets.entries()) {
    const id = earlier.sets[index]!
    if (!project.setById.has(id) || merge.removed.sets.has(id)) continue
    if (!setAt.has(id)) {
      setAt.set(id, sets.push({ ...set, members: [] }) - 1)
      ids.sets.push(id)
    }
    for (const member of set.members) {
      const form = earlier.forms[member.form]!
      if (merge.confirmed.has(member) || !formAt.has(form)) continue
      if (project.membershipsOf(id, form).some((now) => !merge.leaving.has(now)))
        sets[setAt.get(id)!]!.members.push({ ...member, form: formAt.get(form)! })
    }
  }
  return { ...ids, dataset: { ...source.dataset, languages, forms, sets } }
}
