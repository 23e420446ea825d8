import type { Dataset } from '../../src/core/lexicon/dataset.ts'
import { segment } from '../../src/core/phonology/segments.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import { Project } from '../../src/main/project/project.ts'
import { queryLexicon } from '../../src/main/project/queries/lexicon.ts'
import { setViews } from '../../src/main/project/queries/sets.ts'
import { languagesOf } from '../../src/main/project/queries/summary.ts'
import type { Argument } from '../../src/shared/contract.ts'
import { edit } from '../../src/shared/lexicon/edits.ts'
import { lexiconQuery } from '../../src/shared/lexicon/contract.ts'
import { addDataset } from '../support/datasets.ts'

/**
 * A project from rows like `night | *nokte | notte; nɔtte | `: a gloss, then a cell for each of Proto, West, East.
 * Languages, sets and forms have the ids 1, 2, 3… in reading order, and a member has its form's id.
 */
export async function lexiconOf(
  rows: string[],
  adjust?: (dataset: Dataset) => void,
  project = Project.inMemory(),
) {
  const languages = ['Proto', 'West', 'East'].map((name) => ({ name }))
  const dataset: Dataset = { languages, target: 0, forms: [], sets: [] }
  for (const [index, row] of rows.entries()) {
    const [gloss = '', ...cells] = row.split('|')
    const members = cells.flatMap((cell, language) =>
      cell
        .split(';')
        .map((text) => text.trim())
        .filter(Boolean)
        .map((text) => ({
          form: dataset.forms.push({ language, text, segments: segment(text) }) - 1,
        })),
    )
    dataset.sets.push({ code: String(index + 1), gloss: gloss.trim(), members })
  }
  adjust?.(dataset)
  await project.write('Import', (sql) => addDataset(sql, dataset))

  const query = (asked: Argument<'lexicon.query'> = {}) =>
    project.read((sql) => queryLexicon(sql, project.node, lexiconQuery.parse(asked)))
  const sets = async () => {
    const ids = await query()
    return project.read((sql) => setViews(sql, project.node, ids))
  }
  return {
    project,
    query,
    sets,
    edit: (change: Argument<'lexicon.edit'>) => applyEdit(project, edit.parse(change)),
    member: async (id: number) =>
      (await sets()).flatMap(({ members }) => members).find((member) => member.id === id),
    /** The project in the notation above. */
    async rows() {
      const order = await project.read(languagesOf)
      return (await sets()).map(({ gloss, members }) => {
        const cells = order.map(({ id }) =>
          members
            .filter(({ form }) => form.language === id)
            .map(({ form }) => form.text)
            .join('; '),
        )
        return [gloss, ...cells].join(' | ').replace(/ +/g, ' ').trim()
      })
    },
  }
}
