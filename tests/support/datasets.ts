import type { Dataset } from '../../src/core/lexicon/dataset.ts'
import {
  addBibliography,
  addConcepts,
  addForms,
  addMembers,
  addSets,
  joinLanguages,
} from '../../src/main/project/datasets/add.ts'
import type { Sql } from '../../src/main/project/sql.ts'

/** Adds a dataset's rows with the steps of an import, but plans nothing and keeps no baseline. */
export async function addDataset(sql: Sql, dataset: Dataset): Promise<void> {
  const languages = joinLanguages(sql, dataset)
  await addBibliography(sql, dataset, false)
  await addConcepts(sql, dataset, false)
  const forms = await addForms(sql, dataset.forms, languages)
  const sets = await addSets(sql, dataset.sets)
  await addMembers(
    sql,
    dataset.sets.flatMap(({ members }, index) =>
      members.map((member) => ({ set: sets[index]!, form: forms[member.form]!, member })),
    ),
  )
}
