<script setup lang="ts">
import { computed } from 'vue'
import type { RunView } from '../../shared/lab/contract.ts'
import { useLab } from './state.ts'

const { id, status } = defineProps<{ id: number; status: RunView['status'] }>()
const lab = useLab()

const labels = { waiting: 'Waiting', done: 'Finished', failed: 'Failed', stopped: 'Given up' }
const isRunning = computed(() => lab.running === id)
</script>

<template>
  <span class="tag" :class="{ warn: isRunning, good: status === 'done', bad: status === 'failed' }">
    {{ isRunning ? 'Running' : labels[status] }}
  </span>
</template>
