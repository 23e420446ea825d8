import { reachOf } from '../../../core/family/reach.ts'
import { Family } from '../../../core/family/tree.ts'
import type { Dataset, DatasetSet } from '../../../core/lexicon/dataset.ts'

/** What a language is to the dictionary's proto-language. A `subgroup` is a proto-language below it. */
export type Relation = 'own' | 'daughter' | 'subgroup' | 'ancestor' | 'outgroup'

/** A dataset's tree, as it looks from its target. */
export interface Relations {
  /** By language. */
  of: Relation[]
  /** The nearest first. */
  ancestors: number[]
  hasCognates(set: DatasetSet): boolean
}

export function relationsIn({ languages, forms, target }: Dataset): Relations {
  const family = new Family(
    languages.map(({ parent = null, reconstructed = false, excluded = false }, id) => ({
      id,
      parent,
      reconstructed,
      excluded,
    })),
    target,
  )
  const below = family.nodeAt(target).parents
  const ancestors = target === null ? [] : family.ancestorsOf(target)
  return {
    ancestors,
    of: family.languages.map(({ id, reconstructed }) => {
      if (id === target) return 'own'
      if (id in below) return reconstructed ? 'subgroup' : 'daughter'
      return ancestors.includes(id) ? 'ancestor' : 'outgroup'
    }),
    hasCognates({ members }) {
      const inherited = members.filter(
        ({ form, exception, status }) =>
          !forms[form]!.loan && exception === undefined && status === undefined,
      )
      return reachOf(
        family,
        inherited.map(({ form }) => forms[form]!.language),
      ).hasCognates
    },
  }
}
