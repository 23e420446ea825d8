<script setup lang="ts">
import { shallowRef } from 'vue'
import { counted } from '../../core/counted.ts'
import type { MergedSteps } from '../../shared/merging/contract.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import { authorName, when } from './wording.ts'

/** What the merge that is this `step` of the history has brought. That never changes, so it is asked for on opening. */
const { step } = defineProps<{ step: number }>()
const messages = useMessages()
const merged = shallowRef<MergedSteps>()

async function load({ newState }: ToggleEvent): Promise<void> {
  if (newState === 'open') merged.value = await messages.attempt(() => ask('merge.steps', step))
}
</script>

<template>
  <details @toggle="load">
    <summary class="soft">The steps that it brought</summary>
    <ol v-if="merged" aria-label="Merged steps, newest first">
      <li v-for="(each, index) in merged.steps" :key="index">
        {{ each.label }}
        <span class="soft by">{{ authorName(each) }}, {{ when(each.time) }}</span>
      </li>
      <li v-if="merged.earlier > 0" class="soft">and {{ counted(merged.earlier, 'earlier step') }}</li>
    </ol>
  </details>
</template>

<style scoped>
details {
  padding: 0 12px 4px 20px;
  font-size: 12px;
  overflow-wrap: anywhere;
}

ol {
  margin-left: 4px;
  padding-left: 10px;
  border-left: 1px solid var(--line-strong);
  list-style: none;
}

li {
  padding-block: 2px;
}

.by {
  display: block;
  font-size: 11px;
}
</style>
