<script setup lang="ts">
import { computed } from 'vue'
import type { Cell } from '../../../core/lab/comparison.ts'
import { figure, metricWording, pValueText, verdictWording } from '../../../core/lab/wording.ts'

const { cell } = defineProps<{ cell: Cell }>()

const evidence = computed(() => {
  if (!cell.test) return undefined
  const { verdict, pValue, interval } = cell.test
  const [low, high] = interval.map((bound) => figure(cell.metric, bound))
  return `Test: ${verdictWording[verdict]} (${pValueText(pValue)}; 99% interval of the difference ${low} to ${high})`
})
</script>

<template>
  <td :title="evidence">
    <div>{{ figure(cell.metric, cell.mean) }}{{ metricWording[cell.metric].share ? '%' : '' }}</div>
    <small v-if="cell.deviation !== null">± {{ figure(cell.metric, cell.deviation) }}</small>
    <div v-if="cell.revised !== null">
      <small>revised {{ figure(cell.metric, cell.revised) }}%</small>
    </div>
    <div v-if="cell.test && cell.test.verdict !== 'unclear'">
      <span class="tag" :class="cell.test.verdict === 'better' ? 'good' : 'bad'">{{
        cell.test.verdict
      }}</span>
    </div>
    <span v-if="evidence" class="visually-hidden">{{ evidence }}</span>
  </td>
</template>

<style scoped>
td {
  position: relative;
  line-height: 1.25;
}
</style>
