<script setup lang="ts">
import { GitCompareArrows } from '@lucide/vue'
import { counted } from '../../core/counted.ts'
import type { MergeReport } from '../../shared/merging/contract.ts'
import { capitalised } from './wording.ts'

defineProps<{ report: MergeReport; isDone: boolean }>()

const fates = ['added', 'changed', 'removed'] as const
</script>

<template>
  <table v-if="report.changes.length > 0" aria-label="Changes to your project">
    <thead>
      <tr class="soft">
        <td />
        <th v-for="fate in fates" :key="fate" scope="col">{{ capitalised(fate) }}</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="change in report.changes" :key="change.things">
        <th scope="row">{{ capitalised(change.things) }}</th>
        <td v-for="fate in fates" :key="fate">{{ change[fate] ? change[fate].toLocaleString('en') : '' }}</td>
      </tr>
    </tbody>
  </table>
  <p v-if="report.disagreements > 0" class="notice warn">
    <GitCompareArrows />
    {{ counted(report.disagreements, 'disagreement') }}
    {{ !isDone ? 'will wait' : report.disagreements === 1 ? 'waits' : 'wait' }} for you to settle. Nothing is
    lost meanwhile.
  </p>
  <p v-else-if="report.changes.length > 0" class="soft">None of it clashes with your own changes.</p>
</template>

<style scoped>
table {
  border-collapse: collapse;
  font-variant-numeric: tabular-nums;
}

th,
td {
  padding: 3px 0;
  border-bottom: 1px solid var(--line);
  font-weight: normal;
  text-align: end;
}

th[scope='col'] {
  width: 90px;
}

th[scope='row'] {
  text-align: start;
}
</style>
