<script setup lang="ts">
import { computed } from 'vue'
import { useAnswer } from '../../app/answers.ts'
import { ask } from '../../app/api.ts'
import { useMessages } from '../../app/messages.ts'
import EmptyState from '../../components/EmptyState.vue'
import MergedSteps from '../../merging/MergedSteps.vue'
import { when } from '../../merging/wording.ts'

const messages = useMessages()
const history = useAnswer(() => ask('history.steps'))
const present = computed(() => history.value?.steps.find(({ undone }) => !undone)?.id ?? null)

function goToStep(step: number | null): void {
  void messages.attempt(() => ask('history.goTo', step))
}
</script>

<template>
  <EmptyState v-if="history?.steps.length === 0" title="No changes yet">
    Every change you make is listed here, and can be taken back even after a restart.
  </EmptyState>
  <template v-else-if="history">
    <ol class="list" aria-label="Changes, newest first">
      <li v-for="{ id, label, time, undone, author, isMerge } in history.steps" :key="id">
        <button class="item" :aria-current="id === present" @click="goToStep(id)">
          <span class="grow" :class="{ soft: undone }">{{ label }}</span>
          <span v-if="undone" class="tag">undone</span>
          <span v-if="author" class="figure author truncate" :title="author">{{ author }}</span>
          <span class="figure">{{ when(time) }}</span>
        </button>
        <MergedSteps v-if="isMerge && !undone" :step="id" />
      </li>
      <li>
        <button class="item soft" :aria-current="present === null" @click="goToStep(null)">
          Before these changes
        </button>
      </li>
    </ol>
    <footer>
      <p class="soft">Choose a step to go back or forward to it. A new change drops the undone steps.</p>
    </footer>
  </template>
</template>

<style scoped src="./panel.css" />
<style scoped>
.author {
  max-width: 30%;
}
</style>
