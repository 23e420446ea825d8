import type { Dataset } from '../../../core/dataset.ts'
import { addForm, addMember } from '../edits/forms.ts'
import { addLanguage, setTarget } from '../edits/languages.ts'
import { addSet } from '../edits/sets.ts'
import { languageNamed, languagesOf } from '../queries/summary.ts'
import type { Sql } from '../sql.ts'

/** Adds every form and set of a dataset to the project. Its languages join those of the same name. */
export async function addDataset(sql: Sql, dataset: Dataset): Promise<void> {
  const languages = joinLanguages(sql, dataset)
  const forms: number[] = []
  await sql.each(dataset.forms, (form) => {
    forms.push(addForm(sql, { ...form, language: languages[form.language] as number }))
  })
  await sql.each(dataset.sets, (set) => {
    const id = addSet(sql, set)
    for (const member of set.members) addMember(sql, id, { ...member, form: forms[member.form] as number })
  })
}

/** The project's id for each of the dataset's languages, which are added where they are new. */
export function joinLanguages(sql: Sql, dataset: Dataset): number[] {
  const present = languagesOf(sql)
  const spacing = dataset.languages.map(() => 0)
  for (const { language, text, segments } of dataset.forms) {
    if (segments.length > 1)
      spacing[language] = (spacing[language] ?? 0) + (text.split(' ').length === segments.length ? 1 : -1)
  }
  const ids = dataset.languages.map(
    (language, index) =>
      languageNamed(present, language.name)?.id ?? addLanguage(sql, language, (spacing[index] ?? 0) > 0),
  )
  if (dataset.target !== null) setTarget(sql, ids[dataset.target] ?? null)
  return ids
}
