<script setup lang="ts">
import { TriangleAlert } from '@lucide/vue'
import { computed } from 'vue'
import { counted } from '../../core/counted.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'

/** Says how many derivations the last edit broke, until the next. */
const workspace = useWorkspace()
const messages = useMessages()
const answer = useAnswer(
  async () => ({ revision: workspace.project?.revision, found: await ask('revisions.breakage') }),
  { debounce: 300, isShown: () => true },
)
// Its Undo must never take back an edit that came later.
const breakage = computed(() =>
  answer.value?.revision === workspace.project?.revision ? answer.value?.found : null,
)

async function undo(since: number | null): Promise<void> {
  await messages.attempt(() => ask('history.goTo', since))
}
</script>

<template>
  <p class="breakage flex-row" aria-live="polite">
    <template v-if="breakage">
      <TriangleAlert />
      {{ breakage.steps > 1 ? `The last ${breakage.steps} changes` : 'That change' }} broke
      {{ counted(breakage.broken, 'derivation') }}.
      <button class="link" aria-label="Take back what broke the derivations" @click="undo(breakage.since)">
        Undo
      </button>
    </template>
  </p>
</template>

<style scoped>
.breakage {
  gap: 6px;
  color: var(--warn);
}
</style>
