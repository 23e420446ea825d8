import { commonLaws, type DividedLaws } from '../../../core/family/innovations/common-laws.ts'
import { pathTo } from '../../../core/family/node.ts'
import { derive } from '../../../core/laws/derive.ts'
import { Phonology } from '../../../core/laws/phonology.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import { cognatePart, isInherited } from '../../../core/lexicon/evidence.ts'
import { loadFeatureTable } from '../../feature-table.ts'
import { daughterOf, inventoryDownTo } from '../laws/daughters.ts'
import type { Replica } from '../replica.ts'

/** The laws of some languages with one parent, as a new node above them would divide them. */
export function dividedLaws(replica: Replica, children: readonly number[]): DividedLaws {
  const {
    sets,
    settings: { node },
  } = replica
  const formsOf = (language: number | null): Word[] =>
    sets.flatMap(({ members }) =>
      members
        .filter((member) => member.form.language === language && isInherited(member))
        .map(({ form, morpheme }) => cognatePart(form.segments, morpheme)),
    )
  // What reaches the parent: its own forms, and those of each ancestor as the laws on the way leave them.
  const words = pathTo(node, children[0]!)
    .slice(0, -1)
    .reduce((above, id) => {
      const laws = daughterOf(replica, id).applied
      return [...above.map((word) => derive(laws, word).result), ...formsOf(id)]
    }, formsOf(node.proto))
  const branches = children.map((id) => {
    const { text, applied } = daughterOf(replica, id)
    return { text, phonology: applied.phonology, hasDescendants: Object.values(node.parents).includes(id) }
  })
  const inventory = inventoryDownTo(replica, node.parents[children[0]!]!)
  return commonLaws(branches, words, new Phonology(inventory, loadFeatureTable))
}
