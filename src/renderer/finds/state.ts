import { defineStore } from 'pinia'
import { ref, shallowRef, watch } from 'vue'
import type { FindQuery } from '../../shared/finds/contract.ts'
import { useWorkspace } from '../app/workspace.ts'

/** What the search for missing cognates starts from. Any screen may ask for one. */
export const useFinding = defineStore('finding', () => {
  const workspace = useWorkspace()
  const from = shallowRef<FindQuery['from']>()
  /** Whether the Cognates screen is to turn to the search. It clears this. */
  const isWanted = ref(false)
  watch(
    () => workspace.project?.path,
    () => (from.value = undefined),
  )

  function search(start: FindQuery['from']): void {
    from.value = start
    isWanted.value = true
    workspace.screen = 'cognates'
  }

  return { from, isWanted, search }
})
