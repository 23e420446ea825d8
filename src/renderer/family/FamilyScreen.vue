<script setup lang="ts">
import type { Component } from 'vue'
import TabbedScreen from '../components/TabbedScreen.vue'
import ImportTree from './inferred/ImportTree.vue'
import InferredTab from './inferred/InferredTab.vue'
import InnovationsTab from './innovations/InnovationsTab.vue'
import { type Tab, useFamilyScreen } from './state.ts'
import TreeTab from './tree/TreeTab.vue'

const screen = useFamilyScreen()
const tabs: Record<Tab, { label: string; component: Component }> = {
  tree: { label: 'Tree', component: TreeTab },
  inferred: { label: 'From cognates', component: InferredTab },
  innovations: { label: 'Shared innovations', component: InnovationsTab },
}
</script>

<template>
  <TabbedScreen v-model="screen.tab" label="Family" :tabs>
    <KeepAlive><component :is="tabs[screen.tab].component" /></KeepAlive>
    <template #actions><ImportTree /></template>
  </TabbedScreen>
</template>
