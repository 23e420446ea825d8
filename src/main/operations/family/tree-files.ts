import type { GivenTree } from '../../../core/family/placement.ts'
import { readText } from '../../formats/input.ts'
import { firstTree } from '../../formats/trees/read.ts'

/** Reads a Newick or NEXUS file. */
export function readTreeFile(path: string): { tree: GivenTree; remarks: string[] } {
  const { root, hasMore } = firstTree(readText(path), path)
  return {
    tree: { root, source: path },
    remarks: hasMore ? ['The file has several trees. The first was read.'] : [],
  }
}
