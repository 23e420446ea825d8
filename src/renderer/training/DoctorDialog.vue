<script setup lang="ts">
import { useAsyncState } from '@vueuse/core'
import type { DeviceFitness } from '../../shared/training/devices.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import AppDialog from '../components/AppDialog.vue'
import GpuPack from './GpuPack.vue'
import { deviceLabels } from './wording.ts'

const verdicts: Record<DeviceFitness, [label: string, tone: string]> = {
  fit: ['works', 'good'],
  slow: ['slow', 'warn'],
  wrong: ['faulty', 'bad'],
  unavailable: ['not available', ''],
}

const emit = defineEmits<{ close: [] }>()
const { state: diagnoses, execute: examine } = useAsyncState(() => ask('models.doctor'), null, {
  onError: useMessages().fail,
})
</script>

<template>
  <AppDialog title="Devices for training" width="560px" @close="emit('close')">
    <p v-if="!diagnoses" class="soft" role="status">Trying a small computation on each device…</p>
    <section v-for="{ device, verdict, finding, remedy, examination } in diagnoses" :key="device">
      <h3>
        {{ deviceLabels[device] }}
        <span class="tag" :class="verdicts[verdict][1]">{{ verdicts[verdict][0] }}</span>
      </h3>
      <p>{{ finding }} {{ remedy }}</p>
      <details v-if="'failure' in examination" class="soft">
        <summary>The system’s own message</summary>
        {{ examination.failure }}
      </details>
      <GpuPack v-if="device === 'cuda'" @changed="examine()" />
    </section>
    <p class="soft">
      The CPU is all that Urform needs. Left on “{{ deviceLabels.auto }}”, it uses a graphics card only where
      that is clearly faster for the job.
    </p>
  </AppDialog>
</template>

<style scoped>
section {
  display: grid;
  gap: 2px;
}

details {
  font-size: 12px;
  overflow-wrap: anywhere;
}
</style>
