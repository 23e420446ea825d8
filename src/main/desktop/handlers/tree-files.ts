import { basename } from 'node:path'
import { UserError } from '../../../core/errors.ts'
import type { Handlers } from '../../../shared/contract.ts'
import type { treeFileRequests } from '../../../shared/family/tree-files.ts'
import { formats } from '../../formats/registry.ts'
import { inferTreeAt } from '../../operations/family/inference.ts'
import { previewTree, readTreeFile } from '../../operations/family/tree-files.ts'
import { applyEdit } from '../../project/edits/apply.ts'
import type { FileDialogs } from '../dialogs.ts'
import type { Workbench } from '../workbench.ts'

export function treeFileHandlers(
  workbench: Workbench,
  dialogs: FileDialogs,
): Handlers<keyof typeof treeFileRequests> {
  return {
    async 'family.readTree'() {
      const extensions = [...new Set([...formats.newick.endings, ...formats.nexus.endings])]
      const path = await dialogs.open('Import a tree', { name: 'Newick and NEXUS trees', extensions })
      if (path === null) return null
      workbench.checkNotOpen(path)
      return readTreeFile(path, basename(path))
    },
    'family.previewTree': (tree) => workbench.project.read(previewTree, tree),
    async 'family.adoptTree'(tree) {
      await applyEdit(workbench.project, { kind: 'adoptTree', tree })
    },
    'family.infer': ({ outgroup }) =>
      inferTreeAt(workbench.project, workbench.project.node, outgroup).catch((error) => {
        if (error instanceof UserError) return { problem: error.message }
        throw error
      }),
  }
}
