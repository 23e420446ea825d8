import { isProtoName } from '../../../core/family/names.ts'
import { sameWord } from '../../../core/lexicon/evidence.ts'
import type { Dataset, DatasetSet, Notice } from '../../../core/lexicon/dataset.ts'
import { columnReader } from '../table/column.ts'
import { withoutBlanks } from '../table/values.ts'
import { starredIn } from '../trees/reconstructed.ts'
import type { LanguageIndex } from './read-languages.ts'

/** A protoform that a CognatesetTable gives its set. `language` is a name or an ID. */
export interface Root {
  set: DatasetSet
  text: string
  language: string
  place: string
}

/** Adds the roots to their sets. Those that are given for an attested language become a language of their own. */
export function addRoots(roots: readonly Root[], dataset: Dataset, languages: LanguageIndex): Notice[] {
  if (roots.length === 0) return []
  const notices: Notice[] = []
  const starred = starredIn(dataset)
  const withForms = new Set(dataset.forms.map(({ language }) => language))
  function homeFor(reference: string): number {
    const found = languages.find(reference)
    const index = found >= 0 ? found : languages.get(reference)
    const language = dataset.languages[index]!
    if (!withForms.has(index)) language.reconstructed ??= true
    const isReconstructed = language.reconstructed ?? (starred[index] || isProtoName(language.name))
    if (isReconstructed || !withForms.has(index)) return index
    const name = `${language.name} (roots)`
    if (languages.find(name) < 0)
      notices.push({
        kind: 'changed',
        message: `${language.name} is attested, so the roots that are given for it stand apart, in ${name}.`,
      })
    return homeFor(name)
  }

  // Brackets around a language mark a loan or a guess.
  const byLanguage = Map.groupBy(
    roots,
    ({ language }) => language.replace(/^[[(]([^[\]()]*)[\])]$/, '$1') || 'Proto-language',
  )
  for (const [reference, own] of byLanguage) {
    const language = homeFor(reference)
    const reader = columnReader(
      own.map(({ text }) => text),
      {},
      'long',
    )
    for (const { set, text: cell, place } of own) {
      const { forms, remarks } = reader.read(cell, '', () => place)
      for (const { kind, message } of remarks)
        notices.push({ kind, message: `The root of set ${set.code}: ${message}` })
      for (const { text, segments, gloss, note, loan, doubtful } of forms) {
        const isMember = set.members
          .map(({ form }) => dataset.forms[form]!)
          .some((form) => form.language === language && sameWord(form.segments, segments))
        if (isMember) continue
        const form = dataset.forms.push(withoutBlanks({ language, text, segments, gloss, note, loan })) - 1
        set.members.push(withoutBlanks({ form, doubtful }))
      }
    }
  }
  return notices
}
