import { UserError } from '../../../core/errors.ts'
import { filterOf, type Preparation, type SetFilter, tuplesOf } from '../../../core/training/preparation.ts'
import type { CorpusSet } from './corpus.ts'

export function filtered(sets: readonly CorpusSet[], filter: SetFilter): CorpusSet[] {
  const keeps = filterOf(filter, sets)
  const kept = sets.filter(keeps)
  if (kept.length === 0 && filter !== 'all')
    throw new UserError(`No set has reflexes in ${filter === 'full' ? 'every daughter' : 'two languages'}.`)
  return kept
}

/** Call it on sets whose parts are settled, so that the tuples of a set share one. They keep the set's id. */
export function expanded(sets: readonly CorpusSet[], { tuples }: Preparation): CorpusSet[] {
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
