<script setup lang="ts">
import 'uplot/dist/uPlot.min.css'
import { usePreferredDark, useResizeObserver } from '@vueuse/core'
import uPlot from 'uplot'
import { computed, onMounted, onUnmounted, useTemplateRef, watch } from 'vue'
import type { CurvePoint } from '../../core/training/settings.ts'
import type { ChartStyle } from './chart.ts'
import { chartData, chartOptions } from './chart.ts'

const props = defineProps<ChartStyle & { title: string; hint: string; curve: CurvePoint[] }>()
const host = useTemplateRef('host')
let plot: uPlot | undefined

const data = computed(() => chartData(props.curve, props.lines))
const legend = computed(() =>
  props.lines.flatMap((line) => {
    const latest = props.curve.findLast((point) => point[line.measure] !== undefined)?.[line.measure]
    return latest === undefined ? [] : [{ ...line, latest: props.format(latest) }]
  }),
)

onMounted(() => {
  if (host.value) plot = new uPlot(chartOptions(host.value, props), data.value, host.value)
})
onUnmounted(() => plot?.destroy())
watch([data, usePreferredDark()], () => plot?.setData(data.value))
useResizeObserver(host, ([entry]) => {
  if (entry?.contentRect.width) plot?.setSize(entry.contentRect)
})
</script>

<template>
  <figure>
    <figcaption>
      <strong>{{ title }}</strong> <span class="soft">({{ hint }})</span>
    </figcaption>
    <div ref="host" class="plot" role="img" :aria-label="`${title} over the course of training`" />
    <ul>
      <li v-for="{ label, heldOut, latest } in legend" :key="label">
        <span class="swatch" :class="{ dashed: heldOut }" />{{ label }} <strong>{{ latest }}</strong>
      </li>
      <li class="axis soft">share of training done</li>
    </ul>
  </figure>
</template>

<style scoped>
figure {
  min-width: 0;
  margin: 0;
}

strong {
  font-weight: 600;
}

.plot {
  height: var(--chart-height);
  overflow: hidden;
}

ul {
  display: flex;
  flex-wrap: wrap-reverse;
  gap: 0 14px;
  font-size: 12px;
  font-variant-numeric: tabular-nums;
}

li {
  display: flex;
  align-items: center;
  gap: 5px;
}

.axis {
  margin-left: auto;
  font-size: 11px;
}

.swatch {
  width: 20px;
  border-top: 2px solid var(--accent);
}

.swatch.dashed {
  border-top: 2px dashed var(--warn);
}
</style>
