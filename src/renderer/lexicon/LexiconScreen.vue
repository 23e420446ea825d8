<script setup lang="ts">
import { ref, watch } from 'vue'
import { useWorkspace } from '../app/workspace.ts'
import EmptyState from '../components/EmptyState.vue'
import LexiconGrid from './grid/LexiconGrid.vue'
import SetInspector from './inspector/SetInspector.vue'
import LanguagesDialog from './LanguagesDialog.vue'
import { provideLexicon } from './state.ts'

const workspace = useWorkspace()
const { query, ids, ready, active, goTo } = provideLexicon()
const choosing = ref(false)

async function addSet(): Promise<void> {
  const result = await workspace.edit({ kind: 'addSet' })
  if (result?.created) await goTo(result.created, 'gloss')
}

watch(
  () => (active.value && workspace.screen === 'lexicon' ? workspace.wanted : null),
  (set) => {
    if (set === null) return
    workspace.wanted = null
    void goTo(set)
  },
  { immediate: true },
)
</script>

<template>
  <div class="lexicon">
    <div class="toolbar">
      <input v-model="query.search" type="search" aria-label="Search" placeholder="Search" />
      <select v-model="query.show" aria-label="Show">
        <option value="all">All sets</option>
        <option value="withProtoform">With a protoform</option>
        <option value="withoutProtoform">Without a protoform</option>
      </select>
      <button @click="addSet">Add set</button>
      <button @click="choosing = true">Languages</button>
    </div>
    <div class="body">
      <LexiconGrid v-if="ids.length > 0" />
      <EmptyState v-else-if="ready" title="No sets to show">Add a set, or change the search.</EmptyState>
      <SetInspector style="width: 300px" />
    </div>
    <LanguagesDialog v-if="choosing" @close="choosing = false" />
  </div>
</template>

<style scoped>
.lexicon {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-width: 0;
  height: 100%;
  min-height: 0;
}

.body {
  display: flex;
  flex: 1;
  min-height: 0;
}
</style>
