<script setup lang="ts">
import { TabsContent, TabsList, TabsRoot, TabsTrigger } from 'reka-ui'
import SetInspector from '../inspector/SetInspector.vue'
import { useLexicon } from '../state.ts'
import HistoryPanel from './HistoryPanel.vue'
import LooseForms from './LooseForms.vue'
import ProblemList from './ProblemList.vue'
import SoundInventory from './SoundInventory.vue'

const panels = {
  set: { label: 'Set', component: SetInspector },
  loose: { label: 'Unassigned', component: LooseForms },
  sounds: { label: 'Segments', component: SoundInventory },
  problems: { label: 'Problems', component: ProblemList },
  history: { label: 'History', component: HistoryPanel },
}
const { panel } = useLexicon()
</script>

<template>
  <TabsRoot v-model="panel" as="aside" class="side flex-column" aria-label="Inspector">
    <TabsList class="tabs underlined-tabs" aria-label="Panels">
      <TabsTrigger v-for="({ label }, name) in panels" :key="name" :value="name">{{ label }}</TabsTrigger>
    </TabsList>
    <TabsContent :key="panel" :value="panel" class="content flex-column" tabindex="-1">
      <component :is="panels[panel].component" />
    </TabsContent>
  </TabsRoot>
</template>

<style scoped>
.side {
  flex: none;
  width: 348px;
  border-left: 1px solid var(--line-strong);
  background: var(--panel);
}

.tabs {
  flex: none;
  height: 28px;
  box-shadow: inset 0 -1px var(--line-strong);
}

.tabs button {
  flex: auto;
  padding: 2px 4px 0;
  outline-offset: -3px;
  font-size: 12px;
}

.content {
  flex: 1;
  min-height: 0;
  outline: none;
}
</style>
