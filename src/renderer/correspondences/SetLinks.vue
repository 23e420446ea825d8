<script setup lang="ts">
import { computed, ref } from 'vue'
import type { ReflexSets } from '../../shared/correspondences/contract.ts'
import { useWorkspace } from '../app/workspace.ts'

/** The sets with a reflex, as links. Only the `first` few are shown until more are asked for. */
const { found, first } = defineProps<{ found: ReflexSets; first: number }>()
const workspace = useWorkspace()
const expanded = ref(false)
const listed = computed(() => (expanded.value ? found.sets : found.sets.slice(0, first)))
</script>

<template>
  <span>
    <span v-for="({ set, name }, index) in listed" :key="set" class="set">
      <button
        class="link"
        :title="name"
        @click="workspace.show(workspace.screen === 'review' ? 'review' : 'lexicon', set)"
      >
        {{ name }}</button>{{ index + 1 < found.sets.length ? ',' : '' }}
    </span>
    <button
      v-if="listed.length < found.sets.length"
      class="link"
      aria-label="More sets"
      @click="expanded = true"
    >
      …
    </button>
  </span>
</template>

<style scoped>
.set {
  display: inline-block;
  margin-right: 0.35em;
  white-space: nowrap;
}

.set button {
  display: inline-block;
  max-width: 180px;
  overflow: clip;
  text-overflow: ellipsis;
}
</style>
