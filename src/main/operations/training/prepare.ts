import { UserError } from '../../../core/errors.ts'
import { filterOf, type Preparation, type SetFilter, tuplesOf } from '../../../core/training/preparation.ts'
import type { StudySet } from './study.ts'

export function filtered(sets: readonly StudySet[], filter: SetFilter): StudySet[] {
  const keeps = filterOf(filter, sets)
  const kept = sets.filter(keeps)
  if (kept.length === 0 && filter !== 'all')
    throw new UserError(`No set has reflexes in ${filter === 'full' ? 'every daughter' : 'two languages'}.`)
  return kept
}

/** Call it on sets whose parts are settled, so that the tuples of a set share one. They keep the set's id. */
export function expanded(sets: readonly StudySet[], { tuples }: Preparation): StudySet[] {
  if (!tuples) return [...sets]
  return sets.flatMap((set) => {
    const sure = new Set(set.reflexes.map((reflex) => JSON.stringify(reflex)))
    return tuplesOf(set.evidence).map((reflexes) => ({
      ...set,
      evidence: { reflexes },
      reflexes: reflexes.filter((reflex) => sure.has(JSON.stringify(reflex))),
    }))
  })
}
