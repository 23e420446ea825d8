<script setup lang="ts">
import { computed } from 'vue'
import { calibrationError, type Outcome, reliability } from '../../core/review/confidence.ts'
import { percent } from '../workspace/wording.ts'

/** How often held-out proposals were right, against the confidence that they were given. */
const { outcomes } = defineProps<{ outcomes: Outcome[] }>()

const side = 150
const ticks = [0, 0.5, 1]
const bins = computed(() => reliability(outcomes, outcomes.length >= 200 ? 10 : 5))
const points = computed(() =>
  bins.value.map(({ confidence, accuracy, count }) => ({
    x: confidence * side,
    y: (1 - accuracy) * side,
    radius: 2.5 + 7 * Math.sqrt(count / outcomes.length),
    label: `Confidence ${percent(confidence)}: right in ${Math.round(accuracy * count)} of ${count}`,
  })),
)
</script>

<template>
  <section aria-label="Calibration">
    <svg
      :viewBox="`-56 -10 ${side + 76} ${side + 46}`"
      role="img"
      :aria-label="points.map(({ label }) => label).join('. ')"
    >
      <rect :width="side" :height="side" class="frame" />
      <line :y1="side" :x2="side" class="ideal" />
      <polyline :points="points.map(({ x, y }) => `${x},${y}`).join(' ')" />
      <circle v-for="{ x, y, radius, label } in points" :key="x" :cx="x" :cy="y" :r="radius">
        <title>{{ label }}</title>
      </circle>
      <template v-for="tick in ticks" :key="tick">
        <text :x="tick * side" :y="side + 15" text-anchor="middle">{{ percent(tick) }}</text>
        <text x="-7" :y="(1 - tick) * side + 4" text-anchor="end">{{ percent(tick) }}</text>
      </template>
      <text :x="side / 2" :y="side + 31" text-anchor="middle">confidence</text>
      <text :transform="`translate(-44 ${side / 2}) rotate(-90)`" text-anchor="middle">right</text>
    </svg>
    <div class="stack tight">
      <h3>Can the confidence be trusted?</h3>
      <p>
        Each dot is a group of held-out sets with a similar confidence, and a larger dot holds more sets. On
        the dashed line, proposals were right just as often as promised. The gap is
        {{ (100 * calibrationError(outcomes)).toFixed(0) }} percentage points on average, over
        {{ outcomes.length }} sets.
      </p>
      <p v-if="outcomes.length < 200" class="soft">With so few sets, much of that gap is chance.</p>
    </div>
  </section>
</template>

<style scoped>
section {
  display: flex;
  align-items: center;
  gap: 20px;
}

div {
  max-width: 480px;
}

svg {
  flex: none;
  width: 226px;
}

.frame {
  fill: none;
  stroke: var(--line);
}

.ideal {
  stroke: var(--ink-soft);
  stroke-dasharray: 4 4;
}

polyline {
  fill: none;
  stroke: var(--accent);
  stroke-width: 1.5;
}

circle {
  fill: var(--accent);
}

text {
  fill: var(--ink-soft);
  font-size: 11px;
}
</style>
