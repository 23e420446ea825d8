import { defineStore } from 'pinia'
import { ref, watch } from 'vue'
import type { TabOf } from '../../shared/workspace/screens.ts'
import { useWorkspace } from '../app/workspace.ts'

export const useCognatesScreen = defineStore('cognates', () => {
  const workspace = useWorkspace()
  const tab = ref<TabOf<'cognates'>>('group')
  watch(
    () => workspace.project?.path,
    () => (tab.value = 'group'),
    { flush: 'sync' },
  )
  return { tab }
})
