<script setup lang="ts">
import { TabsList, TabsRoot, TabsTrigger } from 'reka-ui'
import type { Component } from 'vue'
import AlignmentDialog from '../alignment/AlignmentDialog.vue'
import SoundLaws from '../laws/SoundLaws.vue'
import ChangeDialog from './ChangeDialog.vue'
import IrregularTab from './IrregularTab.vue'
import './matrix.css'
import PatternsTab from './PatternsTab.vue'
import ProtoSoundsTab from './ProtoSoundsTab.vue'
import { type Tab, useCorrespondences } from './state.ts'

const screen = useCorrespondences()
const tabs: Record<Tab, { label: string; component: Component }> = {
  patterns: { label: 'Patterns', component: PatternsTab },
  sounds: { label: 'Proto-sounds', component: ProtoSoundsTab },
  irregular: { label: 'Irregular forms', component: IrregularTab },
  laws: { label: 'Sound laws', component: SoundLaws },
}
</script>

<template>
  <div class="screen">
    <TabsRoot v-model="screen.tab" activation-mode="manual" class="toolbar">
      <TabsList class="tabs" aria-label="Correspondences">
        <TabsTrigger
          v-for="(tab, name) in tabs"
          :key="name"
          :value="name"
          class="quiet"
          aria-controls="correspondences"
        >
          {{ tab.label }}
        </TabsTrigger>
      </TabsList>
    </TabsRoot>
    <div id="correspondences" role="tabpanel" :aria-label="tabs[screen.tab].label">
      <KeepAlive><component :is="tabs[screen.tab].component" /></KeepAlive>
    </div>
    <AlignmentDialog
      v-if="screen.aligning"
      :set="{ id: screen.aligning.set, code: '', gloss: screen.aligning.name }"
      @close="screen.aligning = null"
    />
    <ChangeDialog v-if="screen.pending" :change="screen.pending" @close="screen.pending = null" />
  </div>
</template>

<style scoped>
.screen {
  display: flex;
  flex-direction: column;
}

.toolbar {
  padding-block: 4px;
}

.tabs {
  display: flex;
  gap: 4px;
}

.tabs button {
  padding-inline: 11px;
  color: var(--ink-soft);
}

.tabs button[aria-selected='true'] {
  background: var(--accent-wash);
  color: var(--ink);
  font-weight: 600;
}

#correspondences {
  display: grid;
  flex: 1;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  min-height: 0;
}
</style>
