import type { Dataset } from '../../../core/lexicon/dataset.ts'
import type { ImportDiff } from '../../../shared/import/merging.ts'
import { languageNamed, languagesOf } from '../queries/summary.ts'
import type { Sql } from '../sql.ts'
import type { Placed } from './baselines.ts'
import { languageKey } from './matching.ts'

/** Close dialects share many forms, so a language under a new name must share nearly all. */
const sameLanguage = 0.9

/** The name that each language of a source has in the `base` that it revises, even if the source has renamed it. */
export function namesInBase(sql: Sql, given: Dataset, earlier: Placed | undefined): string[] {
  if (!earlier) return given.languages.map(({ name }) => name)
  const { dataset: base } = earlier
  const present = languagesOf(sql)
  // The source may have taken over the name that the linguist has given a language since.
  const names = given.languages.map(({ name }) => {
    const before = base.languages[earlier.languages.indexOf(languageNamed(present, name)?.id ?? -1)]?.name
    const isFree =
      before !== undefined && !languageNamed(given.languages, before) && !languageNamed(base.languages, name)
    return isFree ? before : name
  })
  const dataset = { ...given, languages: names.map((name) => ({ name })) }
  const lacking = (one: Dataset, other: Dataset): Map<number, Set<string>> => {
    const keys = new Set(other.languages.map(({ name }) => languageKey(name)))
    const texts = new Map<number, Set<string>>()
    for (const [index, { name }] of one.languages.entries()) {
      if (!keys.has(languageKey(name))) texts.set(index, new Set())
    }
    for (const { language, text } of one.forms) texts.get(language)?.add(text.normalize('NFC'))
    return texts
  }
  const gone = lacking(base, dataset)
  for (const [language, has] of lacking(dataset, base)) {
    const [best] = [...gone]
      .map(([was, had]) => ({ was, share: had.intersection(has).size / Math.max(had.size, has.size, 1) }))
      .sort((one, other) => other.share - one.share)
    if (!best || best.share < sameLanguage) continue
    names[language] = base.languages[best.was]!.name
    gone.delete(best.was)
  }
  return names
}

/** The id of each language that the project has already, even if it has been renamed there since `earlier`. */
export function knownLanguages(
  sql: Sql,
  names: readonly string[],
  earlier: Placed | undefined,
): (number | undefined)[] {
  const present = languagesOf(sql)
  return names.map((name) => {
    const was = earlier?.languages[earlier.dataset.languages.findIndex((language) => language.name === name)]
    return (present.find(({ id }) => id === was) ?? languageNamed(present, name))?.id
  })
}

/** The languages that a corrected source has renamed and the linguist has not. */
export function renamings(
  sql: Sql,
  { languages }: Dataset,
  namesBefore: readonly string[],
): (ImportDiff['renamed'][number] & { id: number })[] {
  const present = languagesOf(sql)
  return languages.flatMap(({ name: after }, index) => {
    const language = present.find(({ name }) => name === namesBefore[index])
    return language && !languageNamed(present, after)
      ? [{ id: language.id, before: language.name, after }]
      : []
  })
}

/** The names of the project's languages that an earlier import had, and that are not among those now `known`. */
export function missingLanguages(
  sql: Sql,
  earlier: Placed,
  known: readonly (number | undefined)[],
): string[] {
  return languagesOf(sql).flatMap(({ id, name }) =>
    earlier.languages.includes(id) && !known.includes(id) ? name : [],
  )
}
