<script setup lang="ts">
import { RefreshCw } from '@lucide/vue'
import { counted } from '../../core/counted.ts'
import type { Progress } from '../../shared/correspondences/contract.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'
import { useReview } from '../review/state.ts'
import { useCorrespondences } from './state.ts'
import { describeCoverage } from './wording.ts'

defineProps<{ progress: Progress }>()
const workspace = useWorkspace()
const messages = useMessages()
const review = useReview()
const screen = useCorrespondences()

async function renew(): Promise<void> {
  if (await messages.attempt(() => ask('correspondences.change', { change: { kind: 'renew' } })))
    messages.say('The drafts are up to date.')
}
</script>

<template>
  <div class="toolbar">
    <progress :value="progress.reconstructed + progress.drafted" :max="progress.sets" aria-hidden="true" />
    <p role="status">
      <strong>{{ describeCoverage(progress) }}</strong>
      <span v-if="progress.assigned > 0 || progress.reconstructed === 0" class="soft">
        · {{ counted(progress.assigned, 'pattern') }} assigned
      </span>
    </p>
    <template v-if="progress.outdated > 0">
      <button class="link" title="See which" @click="screen.pending = { kind: 'renew' }">
        <span class="tag warn">{{ counted(progress.outdated, 'draft') }} out of date</span>
      </button>
      <button data-command="patterns.renew" @click="renew"><RefreshCw /> Renew</button>
    </template>
    <span class="grow" />
    <button
      data-command="patterns.suggest"
      :disabled="!workspace.target || progress.assigned === progress.patterns"
      @click="screen.pending = { kind: 'suggest', least: 3 }"
    >
      Use suggestions…
    </button>
    <button
      data-command="patterns.accept"
      :disabled="progress.drafts === 0"
      @click="screen.pending = { kind: 'accept', regularity: 1 }"
    >
      Accept all regular drafts…
    </button>
    <button data-command="patterns.review" :disabled="progress.drafts === 0" @click="review.open('draft')">
      Review drafts
    </button>
  </div>
</template>

<style scoped>
progress {
  width: 90px;
}

button.link {
  text-decoration: none;
}
</style>
