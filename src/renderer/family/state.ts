import { defineStore } from 'pinia'
import { ref } from 'vue'
import type { TabOf } from '../../shared/workspace/screens.ts'

export type Tab = TabOf<'family'>

export const useFamilyScreen = defineStore('family', () => {
  const tab = ref<Tab>('tree')
  return { tab }
})
