import { replay } from '../../../core/hypotheses/replay.ts'
import { sameWord } from '../../../core/lexicon/evidence.ts'
import { sum } from '../../../core/math/numbers.ts'
import { nearestReading } from '../../../core/phonology/alternatives.ts'
import { inventoryOf, startOf } from '../../../core/revisions/reconstruction.ts'
import { outcomesOf } from '../../../core/revisions/revise.ts'
import type { Checked } from '../../../shared/contract.ts'
import type { Account, Comparison, ContestedSet } from '../../../shared/hypotheses/contract.ts'
import { draftingMaterial } from '../laws/trials.ts'
import type { Replica } from '../replica.ts'
import { acceptedState } from '../revisions/accepted.ts'
import { stateUnder } from '../revisions/previews.ts'

export function compareHypotheses(replica: Replica, rivals: Checked<'hypotheses.compare'>): Comparison {
  const accepted = acceptedState(replica)
  const sides = rivals.map((amendments) => {
    const { state, problems } = replay(accepted, amendments)
    return { state, problems, right: outcomesOf(state).map(({ outcome }) => outcome.isRight) }
  })
  const reflexes = outcomesOf(sides[0]!.state)
  const { sets } = accepted.deriver.attestation
  // A set that has pre-forms and no protoform has nothing to compare.
  const bySet = [...Map.groupBy(reflexes.keys(), (at) => reflexes[at]!.set)].filter(([set]) => sets.has(set))
  const accounts = sides.map(({ state, problems, right }): Account => {
    const derived = right.filter(Boolean).length
    return {
      sounds: [...inventoryOf(state).values()].filter(Boolean).length,
      laws: sum([...state.laws].map(([language, text]) => state.deriver.read(language, text).rules.length)),
      derived,
      exceptions: right.length - derived,
      open: bySet.filter(([set]) => state.deriver.readings(set).length > 1).length,
      explained: bySet.filter(([, own]) => own.every((at) => right[at])).length,
      problems,
    }
  })
  const contested = bySet.flatMap(([set, own]): ContestedSet | [] => {
    const disputed = own.filter((at) => sides[0]!.right[at] !== sides[1]!.right[at])
    if (disputed.length === 0) return []
    return {
      set,
      name: sets.get(set)!.name,
      total: own.length,
      sides: sides.map(({ state, right }) => ({
        protoform: state.deriver.protoformOf(set),
        derived: own.filter((at) => right[at]).length,
        only: [...new Set(disputed.filter((at) => right[at]).map((at) => reflexes[at]!.language))],
      })),
    }
  })
  const [one, other] = sides.map(({ state }) => state.deriver)
  const differing = bySet.filter(([set]) => !sameWord(one!.protoformOf(set), other!.protoformOf(set))).length
  return { accounts, sets: bySet.length, differing, contested }
}

/** As `draftingMaterial`, with the protoforms and the laws above as a hypothesis has them. */
export function draftingMaterialUnder(
  replica: Replica,
  { under, language }: Checked<'hypotheses.draft'>,
): ReturnType<typeof draftingMaterial> {
  const { deriver, laws } = stateUnder(replica, under)
  const descend = deriver.descent(laws, language, true)
  const { examples: accepted, splits } = draftingMaterial(replica, language)
  const examples = accepted.map((descent) => {
    const origin = nearestReading(deriver.protoformOf(startOf(descent)), [descent.reflex])
    return { ...descent, origin, protoform: descend(origin).word, rivals: undefined }
  })
  return { examples, splits, inventory: deriver.inventory(language) }
}
