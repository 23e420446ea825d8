import { defineStore } from 'pinia'
import { computed, ref, shallowRef, watch } from 'vue'
import type { Concordance } from '../../shared/hypotheses/contract.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useWorkspace } from '../app/workspace.ts'

/** The hypotheses of the node in view, and the two that are compared. */
export const useHypotheses = defineStore('hypotheses', () => {
  const workspace = useWorkspace()
  const list = useAnswer(() => ask('hypotheses.list'), {
    isShown: () => workspace.screen === 'correspondences',
  })
  const all = computed(() => list.value ?? [])
  /** Null is the accepted reconstruction. The newest hypothesis stands in on the right for one that is gone. */
  const chosen = ref<[number | null, number | null]>([null, 0])
  const sides = computed(() =>
    chosen.value.map(
      (wanted, side) =>
        all.value.find(({ id }) => id === wanted) ??
        (side === 1 && wanted !== null ? all.value.at(-1) : null) ??
        null,
    ),
  )
  /** The list of the last one adopted, which can still be saved. It is void once that `hypothesis` is back. */
  const adopted = shallowRef<{ hypothesis: number; concordance: Concordance } | null>(null)

  watch(
    () => workspace.subject,
    () => {
      chosen.value = [null, 0]
      adopted.value = null
    },
  )

  function show(id: number): void {
    if (chosen.value[0] !== id) chosen.value[1] = id
  }

  return { isLoaded: computed(() => list.value !== undefined), all, chosen, sides, adopted, show }
})
