import { attesting, reachOf } from '../../../core/family/reach.ts'
import { Family } from '../../../core/family/tree.ts'
import { type Dataset, type DatasetSet, isStanding } from '../../../core/lexicon/dataset.ts'

/** What a language is to the dictionary's proto-language. A `subgroup` is a proto-language below it. */
export type Relation = 'own' | 'daughter' | 'subgroup' | 'ancestor' | 'outgroup'

/** A dataset's tree, as it looks from its target. */
export interface Relations {
  /** By language. */
  of: Relation[]
  /** The nearest first. */
  ancestors: number[]
  family: Family
  /** The languages below the target, each subgroup together and after its proto-language. */
  descendants: number[]
  /** Those that are not placed yet are children of the target. */
  childrenOf(language: number | null): number[]
  hasCognates(set: DatasetSet): boolean
  /** False for the history of a single language, where no set can have a second witness. */
  isComparative: boolean
  /** How many languages vouch for a set. A loan does not, nor a protoform beside its own reflexes. */
  witnessesOf(set: DatasetSet): number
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
  const children = Map.groupBy(Object.keys(below).map(Number), (id) => below[id])
  const childrenOf = (id: number | null): number[] => children.get(id) ?? []
  const under = (id: number | null): number[] => childrenOf(id).flatMap((child) => [child, ...under(child)])
  return {
    ...{ ancestors, family, childrenOf },
    descendants: under(target),
    isComparative: attesting(family, [...languages.keys()]).length > 1,
    witnessesOf: ({ members }) =>
      attesting(
        family,
        members.flatMap((member) => {
          const { loan, language } = forms[member.form]!
          return loan || !isStanding(member) ? [] : language
        }),
      ).length,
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
