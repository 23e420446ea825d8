<script setup lang="ts">
import { TabsList, TabsRoot, TabsTrigger } from 'reka-ui'
import { type Component, computed } from 'vue'
import EmptyState from '../components/EmptyState.vue'
import ComparisonTab from './ComparisonTab.vue'
import QueueForm from './QueueForm.vue'
import QueueStatus from './QueueStatus.vue'
import './results/figures.css'
import RunDetails from './RunDetails.vue'
import RunsTab from './RunsTab.vue'
import SearchesTab from './SearchesTab.vue'
import { type LabTab, useLab } from './state.ts'
import { offerCommands } from '../workspace/offers.ts'

const lab = useLab()
const tabs: Record<LabTab, { label: string; component: Component }> = {
  comparison: { label: 'Comparison', component: ComparisonTab },
  runs: { label: 'Runs', component: RunsTab },
  searches: { label: 'Searches', component: SearchesTab },
}
const opened = computed(() => lab.view?.runs.find(({ id }) => id === lab.opened))

offerCommands(() =>
  lab.view?.runs.length
    ? {
        'lab.comparison': () => lab.show('comparison'),
        'lab.runs': () => lab.show('runs'),
        'lab.searches': () => lab.show('searches'),
      }
    : {},
)
</script>

<template>
  <div v-if="lab.view" class="lab">
    <aside aria-label="New runs"><QueueForm :splits="lab.view.splits" /></aside>
    <EmptyState
      v-if="lab.view.runs.length + lab.view.searches.length === 0"
      title="Which system suits your family?"
    >
      Choose a system and press Queue, then do the same for another. Each is trained on most of your sets and
      scored on others that it never sees, and one table compares them. The system “correspondence” is the
      fastest, and makes a good baseline.
    </EmptyState>
    <div v-else class="main">
      <QueueStatus v-if="lab.waiting.length > 0" />
      <TabsRoot
        :model-value="lab.tab"
        activation-mode="manual"
        @update:model-value="lab.show($event as LabTab)"
      >
        <TabsList class="tabs underlined-tabs" aria-label="Lab">
          <TabsTrigger
            v-for="(tab, name) in tabs"
            :key="name"
            :value="name"
            aria-controls="lab-tab"
            @click="lab.show(name)"
          >
            {{ tab.label }}
          </TabsTrigger>
        </TabsList>
      </TabsRoot>
      <div id="lab-tab" :key="opened?.id ?? lab.tab" role="tabpanel" :aria-label="tabs[lab.tab].label">
        <RunDetails v-if="opened" :run="opened" />
        <component :is="tabs[lab.tab].component" v-else :view="lab.view" />
      </div>
    </div>
  </div>
</template>

<style scoped>
.lab {
  display: grid;
  grid-template: minmax(0, 1fr) / 330px minmax(0, 1fr);
}

aside {
  overflow: auto;
  border-right: 1px solid var(--line);
}

.main,
#lab-tab {
  display: flex;
  flex-direction: column;
  min-height: 0;
}

.tabs {
  gap: 18px;
  margin: 6px 24px 0;
  border-bottom: 1px solid var(--line);
}

.tabs button {
  margin-bottom: -1px;
  padding: 5px 0;
}

#lab-tab {
  position: relative;
  flex: 1;
  gap: 12px;
  padding: 14px 24px 18px;
  overflow: auto;
}
</style>
