import { commonLaws, type DividedLaws } from '../../../core/family/innovations/common-laws.ts'
import { pathTo } from '../../../core/family/node.ts'
import { derive } from '../../../core/laws/derive.ts'
import { Phonology } from '../../../core/laws/phonology.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import { cognatePart, isInherited } from '../../../core/lexicon/evidence.ts'
import { loadFeatureTable } from '../../feature-table.ts'
import { daughterOf, inventoryDownTo } from '../laws/daughters.ts'
import type { Replica } from '../replica.ts'

/** The laws of some languages with one parent, as a new node above them would divide them. `between` are the proto-languages that will come above them, if they exist. */
export function dividedLaws(
  replica: Replica,
  { children, between }: { children: readonly number[]; between: readonly number[] },
): DividedLaws {
  const {
    sets,
    settings: { node },
  } = replica
  const formsOf = (language: number | null): Word[] =>
    sets.flatMap(({ members }) =>
      members
        .filter((member) => member.form.language === language && isInherited(member))
        .map((member) => cognatePart(member.form.segments, member)),
    )
  // What reaches the parent: its own forms, and those of each ancestor as the laws on the way leave them.
  const words = pathTo(node, children[0]!)
    .slice(0, -1)
    .reduce((above, id) => {
      const laws = daughterOf(replica, id).applied
      return [...above.map((word) => derive(laws, word).result), ...formsOf(id)]
    }, formsOf(node.proto))
  const added = between.flatMap(formsOf).flat()
  const phonologyAt = (id: number): Phonology =>
    new Phonology([...inventoryDownTo(replica, id), ...added], loadFeatureTable)
  const branches = children.map((id) => {
    const { text, applied } = daughterOf(replica, id)
    return {
      text,
      applied,
      phonology: phonologyAt(id),
      hasDescendants: Object.values(node.parents).includes(id),
    }
  })
  return commonLaws(branches, words, phonologyAt(node.parents[children[0]!]!))
}
