import type { Dataset } from '../../src/core/lexicon/dataset.ts'
import { Random } from '../../src/core/math/random.ts'
import { planImport } from '../../src/main/project/datasets/import.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import type { Project } from '../../src/main/project/project.ts'

const source = { name: 'table', location: '', shape: 'wide', hasIds: true, isExport: false }
const actions = ['import', 'undo', 'redo', 'gloss', 'remove', 'undo', 'gloss'] as const

/** An endless script of changes, the same in every process. It begins with an import. */
export function actionAt(step: number) {
  return actions[step % actions.length]!
}

export async function perform(project: Project, step: number, dataset: Dataset) {
  const action = actionAt(step)
  if (action === 'undo' || action === 'redo') return project[action]()
  const all = await project.read((sql) => sql.column<number>('SELECT id FROM sets ORDER BY id'))
  if (action === 'import')
    return project.write('Import', async (sql) =>
      (await planImport(sql, dataset, source, { kind: 'add' })).apply(),
    )
  const sets = new Random(step).shuffled(all).slice(0, 40)
  if (action === 'remove') return applyEdit(project, { kind: 'removeSets', sets })
  const cells = sets.map((set) => ({ set, column: 'gloss' as const, text: `gloss ${step}` }))
  return applyEdit(project, { kind: 'setCells', cells })
}
