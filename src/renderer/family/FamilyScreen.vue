<script setup lang="ts">
import type { Component } from 'vue'
import { tabNames } from '../../shared/workspace/screens.ts'
import TabbedScreen from '../components/TabbedScreen.vue'
import ImportTree from './inferred/ImportTree.vue'
import InferredTab from './inferred/InferredTab.vue'
import InnovationsTab from './innovations/InnovationsTab.vue'
import { type Tab, useFamilyScreen } from './state.ts'
import TreeTab from './tree/TreeTab.vue'

const screen = useFamilyScreen()
const tabs: Record<Tab, Component> = {
  tree: TreeTab,
  inferred: InferredTab,
  innovations: InnovationsTab,
}
</script>

<template>
  <TabbedScreen v-model="screen.tab" label="Family" :tabs="tabNames.family">
    <KeepAlive><component :is="tabs[screen.tab]" /></KeepAlive>
    <template #actions><ImportTree /></template>
  </TabbedScreen>
</template>
