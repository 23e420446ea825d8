<script setup lang="ts">
import { TriangleAlert } from '@lucide/vue'
import { computed } from 'vue'
import { counted } from '../../core/counted.ts'
import { cautionsIn, obstacleIn } from '../../shared/cognates/remarks.ts'
import { tabNames } from '../../shared/workspace/screens.ts'
import { ask } from '../app/api.ts'
import { useWorkspace } from '../app/workspace.ts'
import EmptyState from '../components/EmptyState.vue'
import TabbedScreen from '../components/TabbedScreen.vue'
import FindsTab from '../finds/FindsTab.vue'
import CheckTab from './CheckTab.vue'
import GroupTab from './GroupTab.vue'
import { provideCognates } from './state.ts'

const workspace = useWorkspace()
const { tab, parts, overview, progress, queue, restart, hasMoves } = provideCognates()

const obstacle = computed(() => overview.value && obstacleIn(overview.value.summary))
const cautions = computed(() => (overview.value ? cautionsIn(overview.value.summary, workspace.nameOf) : []))
const decided = computed(() => queue.value.filter(({ isDecided }) => isDecided).length)
const unfinished = computed(() => queue.value.filter(hasMoves).length)
</script>

<template>
  <TabbedScreen v-model="tab" label="Cognates" :tabs="tabNames.cognates">
    <template v-if="tab !== 'find' && overview && !obstacle" #actions>
      <span v-if="unfinished > 0" class="tag warn"
        >moves not accepted in {{ counted(unfinished, 'concept') }}</span
      >
      <span class="soft">{{ decided }} of {{ counted(queue.length, 'concept') }} decided</span>
      <select v-model="parts" data-command="cognates.parts" aria-label="What is compared" @change="restart">
        <option value="auto">
          {{
            parts !== 'auto'
              ? 'As suits the list'
              : overview.summary.parts === 'whole'
                ? 'Whole words, as suits the list'
                : 'Morphemes, as suits the list'
          }}
        </option>
        <option value="whole">Whole words</option>
        <option value="morphemes">Morphemes</option>
      </select>
    </template>
    <FindsTab v-if="tab === 'find'" />
    <EmptyState v-else-if="overview === undefined" title="Looking for cognates">
      Urform is comparing the forms of each meaning, and learning how the sounds correspond.
      <progress :value="progress" aria-label="Progress" />
      <template #actions><button @click="ask('cognates.cancel')">Cancel</button></template>
    </EmptyState>
    <EmptyState v-else-if="overview === null" title="The search for cognates was stopped">
      Nothing in the project has changed.
      <template #actions><button class="primary" @click="restart">Start again</button></template>
    </EmptyState>
    <EmptyState v-else-if="obstacle" title="Nothing to compare yet">
      {{ obstacle }}
      <template #actions>
        <button class="primary" @click="workspace.dialog = 'import'">Import…</button>
        <button @click="workspace.screen = 'lexicon'">Go to Lexicon</button>
      </template>
    </EmptyState>
    <div v-else class="flex-column">
      <p v-for="caution in cautions" :key="caution" class="notice warn"><TriangleAlert />{{ caution }}</p>
      <GroupTab v-if="tab === 'group'" />
      <CheckTab v-else />
    </div>
  </TabbedScreen>
</template>

<style scoped>
.notice {
  border-radius: 0;
}

progress {
  display: block;
  width: 100%;
  margin-top: 12px;
}
</style>
