import { defineStore } from 'pinia'
import { ref } from 'vue'

export type Tab = 'tree' | 'inferred' | 'innovations'

export const useFamilyScreen = defineStore('family', () => {
  const tab = ref<Tab>('tree')
  return { tab }
})
