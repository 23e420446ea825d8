import { type GivenTree, someOf, treeRemarks } from '../../../core/family/placement.ts'
import type { TreePreview } from '../../../shared/family/tree-files.ts'
import { readText } from '../../formats/input.ts'
import { firstTree } from '../../formats/trees/read.ts'
import { planTree } from '../../project/edits/given-tree.ts'
import { familyOf } from '../../project/queries/summary.ts'
import type { Sql } from '../../project/sql.ts'

/** Reads a Newick or NEXUS file, which messages call `source`. */
export function readTreeFile(path: string, source = path): { tree: GivenTree; remarks: string[] } {
  const { root, hasMore } = firstTree(readText(path), source)
  return {
    tree: { root, source },
    remarks: hasMore ? ['The file has several trees. The first was read.'] : [],
  }
}

export function previewTree(sql: Sql, tree: GivenTree): TreePreview {
  const before = familyOf(sql)
  const { after, added, emptied, included, marked, pruned } = planTree(sql, tree)
  const about = (names: readonly string[], sentence: string): string[] =>
    names.length > 0 ? [`${sentence}: ${someOf(names)}.`] : []
  const namesOf = (languages: readonly { name: string }[]): string[] => languages.map(({ name }) => name)
  const losses = before.nodes.flatMap(({ id, name }) => {
    const lost = before.languages.filter(
      (language) =>
        !language.reconstructed && before.descends(language.id, id) && !after.descends(language.id, id),
    )
    const stays = before.hasTree && after.languages.some((language) => language.id === id)
    return stays && lost.length > 0
      ? `${name} (${lost.length > 2 ? `${lost.length} languages` : namesOf(lost).join(' and ')})`
      : []
  })
  return {
    languages: after.languages.map(({ id, name, parent, reconstructed, excluded }) => ({
      ...{ id, name, parent, reconstructed, excluded },
      change: added.some((node) => node.id === id)
        ? 'new'
        : before.hasTree && ![null, parent].includes(before.parentOf(id))
          ? 'moved'
          : undefined,
    })),
    target: after.target,
    remarks: [
      ...about(losses, 'These nodes lose witnesses'),
      ...about(pruned, 'Pruned'),
      ...about(namesOf(emptied), 'Removed, since they are left with no descendant, form or law'),
      ...about(namesOf(included), 'No longer left out'),
      ...about(namesOf(marked), 'Now marked as reconstructed'),
      ...treeRemarks(after),
    ],
  }
}
