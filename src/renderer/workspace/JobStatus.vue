<script setup lang="ts">
import { storeToRefs } from 'pinia'
import { computed, watch } from 'vue'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'
import { useLab } from '../lab/state.ts'
import { percent, timeLeft } from './wording.ts'

/** The running job, on the screens that do not show it themselves, and a word on how it ended. */
const { job, screen } = storeToRefs(useWorkspace())
const messages = useMessages()
const lab = useLab()
const kind = computed(() => (job.value?.kind === 'tree' ? 'training' : job.value?.kind))
const shownElsewhere = computed(
  () => screen.value === 'models' && kind.value === (lab.shown ? 'lab' : 'training'),
)

watch(job, (now, before) => {
  if (before?.status !== 'running') return
  if (now?.status === 'done') messages.say(now.message)
  if (now?.status === 'cancelled') messages.say(now.message)
  if (now?.status === 'failed' && (now.kind === 'lab' || !shownElsewhere.value)) messages.fail(now.message)
})
</script>

<template>
  <div v-if="job?.status === 'running' && !shownElsewhere" class="flex-row">
    <span>{{ job.message }}</span>
    <progress :value="job.fraction" :aria-label="job.message" />
    <span>{{ percent(job.fraction) }}</span>
    <span class="soft">{{ timeLeft(job.secondsLeft) }}</span>
    <button v-if="job.kind === 'lab'" class="link" aria-label="Pause the lab" @click="ask('job.cancel')">
      Pause
    </button>
    <button v-else class="link" :aria-label="`Cancel ${kind}`" @click="ask('job.cancel')">Cancel</button>
  </div>
</template>

<style scoped>
progress {
  width: 110px;
}
</style>
