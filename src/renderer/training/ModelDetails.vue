<script setup lang="ts">
import { computed } from 'vue'
import type { ModelView } from '../../shared/training/contract.ts'
import { percent } from '../workspace/wording.ts'
import { trainedAt } from './wording.ts'

const { model } = defineProps<{ model: ModelView }>()

/** Each metric's name, value and meaning. */
const metrics = computed(() => {
  if (!model.heldOut?.count) return []
  const { acc, ted, ter, fer, bcfs, cov5, cov10 } = model.heldOut
  return [
    ['ACC', percent(acc, 1), 'Accuracy: the first proposal is the protoform.'],
    ['TED', ted.toFixed(3), 'Token edit distance: wrong segments per proposal. Lower is better.'],
    ['TER', ter.toFixed(3), 'Token error rate: wrong segments per segment. Lower is better.'],
    ['FER', fer.toFixed(3), 'Feature error rate: errors weighed by their features. Lower is better.'],
    ['BCFS', bcfs.toFixed(3), 'B-cubed F score, which forgives systematic errors. Higher is better.'],
    ['Cov5', percent(cov5, 1), 'Coverage: the protoform is among the first 5 proposals.'],
    ['Cov10', percent(cov10, 1), 'Coverage: the protoform is among the first 10 proposals.'],
  ]
})

const recipe = computed(() => {
  const { system, predictor, preset, effort, options = {}, augment, seed } = model.settings
  return [
    `System ${system}`,
    predictor && `reranked by ${predictor}`,
    preset ? `preset ${preset}` : `${effort} effort`,
    ...Object.entries(options).map(([name, value]) => `${name} ${value}`),
    augment && 'missing reflexes filled in',
    `seed ${seed}`,
    `device ${model.device}`,
    trainedAt(model),
  ]
    .filter(Boolean)
    .join(' · ')
})
</script>

<template>
  <details>
    <summary>Technical details</summary>
    <table v-if="metrics.length > 0" aria-label="Metrics on the held-out sets">
      <tbody>
        <tr v-for="[name, value, meaning] in metrics" :key="name">
          <th scope="row">{{ name }}</th>
          <td class="value">{{ value }}</td>
          <td class="soft">{{ meaning }}</td>
        </tr>
      </tbody>
    </table>
    <p class="soft">{{ recipe }}</p>
  </details>
</template>

<style scoped>
table,
p {
  margin-top: 8px;
}

table {
  border-collapse: collapse;
}

th,
td {
  padding: 3px 18px 3px 0;
  border-bottom: 1px solid var(--line);
  text-align: start;
}

th {
  font-weight: 600;
}

.value {
  font-variant-numeric: tabular-nums;
  text-align: end;
}
</style>
