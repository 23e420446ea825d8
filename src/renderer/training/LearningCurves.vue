<script setup lang="ts">
import { computed } from 'vue'
import type { CurvePoint } from '../../core/training/settings.ts'
import { percent } from '../workspace/wording.ts'
import type { Line } from './chart.ts'
import CurveChart from './CurveChart.vue'

const { curve } = defineProps<{ curve: CurvePoint[]; live?: boolean }>()

const loss: Line[] = [
  { label: 'Training sets', measure: 'loss', heldOut: false },
  { label: 'Held-out sets', measure: 'devLoss', heldOut: true },
]
const accuracy: Line[] = [{ label: 'Held-out sets', measure: 'devAccuracy', heldOut: true }]

const hasAccuracy = computed(() => curve.some((point) => point.devAccuracy !== undefined))
const restarts = computed(() =>
  curve.some(({ loss }, index) => loss > 1.5 * (curve[index - 1]?.loss ?? Infinity)),
)
const lossText = (value: number): string => value.toFixed(2)
</script>

<template>
  <section aria-label="Learning curves" :class="{ live }">
    <CurveChart title="Error" hint="loss; lower is better" :curve :lines="loss" :format="lossText" />
    <CurveChart
      v-if="hasAccuracy"
      title="Protoforms found"
      hint="before reranking; higher is better"
      :curve
      :lines="accuracy"
      :format="percent"
      :ceiling="1"
    />
    <p v-if="restarts" class="soft">
      A model can be several networks, each trained in rounds. The error jumps where a new one starts.
    </p>
  </section>
</template>

<style scoped>
section {
  --chart-height: 190px;

  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 16px 28px;
  max-width: 1200px;
  padding-top: 16px;
  border-top: 1px solid var(--line);
}

p {
  grid-column: 1 / -1;
}

.live {
  --chart-height: 300px;
}
</style>
