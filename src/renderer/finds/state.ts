import { defineStore } from 'pinia'
import { shallowRef, watch } from 'vue'
import type { FindQuery } from '../../shared/finds/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import { useCognatesScreen } from '../cognates/tab.ts'

/** What the search for missing cognates starts from. Any screen may ask for one. */
export const useFinding = defineStore('finding', () => {
  const workspace = useWorkspace()
  const from = shallowRef<FindQuery['from']>()
  const screen = useCognatesScreen()
  watch(
    () => workspace.project?.path,
    () => (from.value = undefined),
  )

  function search(start: FindQuery['from']): void {
    from.value = start
    screen.tab = 'find'
    workspace.screen = 'cognates'
  }

  return { from, search }
})
