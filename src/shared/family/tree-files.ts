import { z } from 'zod'
import type { Clade } from '../../core/family/clade.ts'
import type { InferredTree } from '../../core/family/inference/infer.ts'
import type { GivenTree } from '../../core/family/placement.ts'
import type { Taxon } from '../../core/family/tree.ts'
import { nothing, request } from '../request.ts'

const clade: z.ZodType<Clade, Clade> = z.object({
  name: z.string().optional(),
  isBare: z.boolean().optional(),
  place: z.string().optional(),
  get children() {
    return z.array(clade)
  },
})
const givenTree = z.strictObject({ root: clade, source: z.string(), prunes: z.boolean().optional() })

/** The family as it would be with a tree. */
export interface TreePreview {
  languages: (Taxon & { name: string; change?: 'new' | 'moved' })[]
  target: number | null
  remarks: string[]
}

export const treeFileRequests = {
  /** Asks for a Newick or NEXUS file, and reads it. */
  'family.readTree': request(nothing).answers<{ tree: GivenTree; remarks: string[] } | null>(),
  'family.previewTree': request(givenTree).answers<TreePreview>(),
  /** One step, which replaces the places of the languages that the tree names. */
  'family.adoptTree': request(givenTree).answers<void>(),
  /** A tree of the witnesses of the node in view, or why there is none. */
  'family.infer': request(z.strictObject({ outgroup: z.string().optional() })).answers<
    InferredTree | { problem: string }
  >(),
}
