import { useLocalStorage } from '@vueuse/core'
import type { QueuedConcept } from '../../shared/cognates/contract.ts'
import type { Draft } from '../../shared/cognates/draft.ts'
import { useWorkspace } from '../app/workspace.ts'

/** The linguist's moves in one concept. The first of `drafts` is the suggestion, and `at` is the one in force. */
export interface Moves {
  basis: string
  drafts: Draft[]
  at: number
}

export interface KeptMoves {
  /** Those that were made in the concept as it is now. */
  of(concept: QueuedConcept): Moves | undefined
  /** Forgets the concept's moves if its forms or sets have changed since, and tells whether any were in force. */
  dropOutdated(concept: QueuedConcept): boolean
  keep(concept: string, moves: Moves | undefined): void
}

/** Moves that are not accepted yet. They are no part of the project, and stay on this computer across restarts. */
export function useKeptMoves(): KeptMoves {
  const { path } = useWorkspace().project!
  const kept = useLocalStorage(`cognate moves ${path}`, new Map<string, Moves>(), {
    flush: 'sync',
    shallow: true,
    writeDefaults: false,
  })

  function keep(concept: string, moves: Moves | undefined): void {
    const others = [...kept.value].filter(([name]) => name !== concept)
    kept.value = new Map(moves ? [...others, [concept, moves]] : others)
  }

  return {
    keep,
    of({ concept, basis }) {
      const moves = kept.value.get(concept)
      return moves?.basis === basis ? moves : undefined
    },
    dropOutdated({ concept, basis }) {
      const moves = kept.value.get(concept)
      if (!moves || moves.basis === basis) return false
      keep(concept, undefined)
      return moves.at > 0
    },
  }
}
