<script setup lang="ts">
import { Pause, Play } from '@lucide/vue'
import { computed, ref } from 'vue'
import { counted } from '../../core/counted.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'
import { percent, timeLeft } from '../workspace/wording.ts'
import RemoveDialog from './RemoveDialog.vue'
import { useLab } from './state.ts'

const lab = useLab()
const workspace = useWorkspace()
const messages = useMessages()

const blocked = computed(() => !lab.job && workspace.job?.status === 'running')
const cancelling = ref(false)
const cancel = (): Promise<void> =>
  messages.attempt(() =>
    ask(
      'lab.remove',
      lab.waiting.map(({ id }) => id),
    ),
  )
</script>

<template>
  <section class="flex-row" aria-label="Queue">
    <div class="state">
      <p v-if="lab.job">
        <strong role="status">{{ lab.job.message }}</strong>
        <span class="soft">
          · {{ lab.waiting.find(({ id }) => id === lab.running)?.label ?? 'at another node' }}</span
        >
      </p>
      <p v-else><strong role="status">Paused</strong></p>
      <p class="soft">
        {{ counted(lab.waiting.length, 'run') }} in the queue.
        <template v-if="lab.job"
          >{{
            [`${percent(lab.job.fraction)} done`, timeLeft(lab.job.secondsLeft)].filter(Boolean).join(', ')
          }}.</template
        >
        <template v-else-if="blocked">You can resume when the other job has ended.</template>
      </p>
    </div>
    <button v-if="lab.job" @click="ask('job.cancel')"><Pause />Pause</button>
    <button
      v-else
      data-command="lab.resume"
      class="primary"
      :disabled="blocked"
      @click="messages.attempt(() => ask('lab.start'))"
    >
      <Play />Resume
    </button>
    <button data-command="lab.cancel" @click="cancelling = true">Cancel all…</button>
    <progress v-if="lab.job" :value="lab.job.fraction" aria-label="Progress of the queue" />
    <RemoveDialog
      v-if="cancelling"
      :what="counted(lab.waiting.length, 'unfinished run')"
      @close="cancelling = false"
      @remove="cancel"
    />
  </section>
</template>

<style scoped>
section {
  position: relative;
  padding: 8px 24px 10px;
  border-bottom: 1px solid var(--line);
  background: var(--panel);
}

.state {
  flex: 1;
  min-width: 0;
  font-variant-numeric: tabular-nums;
}

.state p {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}

strong {
  font-weight: 600;
}

progress {
  position: absolute;
  inset: auto 0 -1px;
  width: 100%;
  height: 3px;
  border-radius: 0;
}
</style>
