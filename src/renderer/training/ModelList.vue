<script setup lang="ts">
import { Check } from '@lucide/vue'
import type { ModelView } from '../../shared/training/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import { percent } from '../workspace/wording.ts'
import { useNews } from './news.ts'
import { trainedAt } from './wording.ts'

defineProps<{ models: ModelView[]; shown: number | undefined }>()
const emit = defineEmits<{ pick: [model: number] }>()
const workspace = useWorkspace()
const current = useNews()
</script>

<template>
  <section aria-labelledby="saved-title">
    <h2 id="saved-title">Saved models</h2>
    <ul>
      <li v-for="model in models" :key="model.id">
        <button class="quiet" :aria-current="model.id === shown" @click="emit('pick', model.id)">
          <span class="line flex-row">
            <strong class="truncate">{{ model.name }}</strong>
            <span v-if="model.id === workspace.project?.model" class="tag good"><Check />In use</span>
          </span>
          <span class="line soft flex-row">
            <span>{{ trainedAt(model) }}</span>
            <span v-if="model.id === workspace.project?.model && current.news?.outOfDate" class="tag warn"
              >out of date</span
            >
            <span v-else-if="model.heldOut?.count">{{ percent(model.heldOut.acc) }} right</span>
          </span>
        </button>
      </li>
    </ul>
  </section>
</template>

<style scoped>
section {
  padding-top: 16px;
  border-top: 1px solid var(--line);
}

ul {
  margin: 8px 0 0;
  list-style: none;
}

button.quiet {
  display: block;
  width: 100%;
  padding-block: 5px;
}

button[aria-current='true'] {
  border-color: var(--line-strong);
  background: var(--panel);
}

.line {
  justify-content: space-between;
}

.line.soft {
  font-size: 12px;
}

strong {
  font-weight: 600;
}

.tag svg {
  width: 12px;
}
</style>
