<script setup lang="ts">
import type { JobState } from '../../shared/training/contract.ts'
import { ask } from '../app/api.ts'
import { percent, timeLeft } from '../workspace/wording.ts'
import LearningCurves from './LearningCurves.vue'

defineProps<{ job: JobState }>()
</script>

<template>
  <section class="stack" aria-label="Training in progress">
    <header>
      <h2 role="status">{{ job.message }}</h2>
      <span>{{ percent(job.fraction) }}</span>
      <span class="soft grow">{{ timeLeft(job.secondsLeft) }}</span>
      <button aria-label="Cancel training" @click="ask('job.cancel')">Cancel</button>
    </header>
    <progress :value="job.fraction" aria-label="Training progress" />
    <p class="soft">{{ job.notes.join(' ') }} You can go on working in the other screens meanwhile.</p>
  </section>
  <LearningCurves v-if="job.kind === 'training'" :curve="job.curve" live />
</template>

<style scoped>
header {
  display: flex;
  align-items: baseline;
  gap: 12px;
  font-variant-numeric: tabular-nums;
}

progress {
  width: 100%;
}
</style>
