<script setup lang="ts">
import { computed } from 'vue'
import type { InferredTree } from '../../../core/family/inference/infer.ts'
import { dendrogramOf, rowHeight } from './dendrogram.ts'

/** The tree, with a row of shared cognates at each leaf. Support below `least` is set apart. */
const { tree } = defineProps<{ tree: InferredTree; least: number }>()

const dendrogram = computed(() => dendrogramOf(tree.root))
const rows = computed(() =>
  tree.shared.map((row, one) =>
    row.map(([cognate, compared], other) => {
      if (one === other) return { text: '' }
      const pair = `${tree.languages[one]} and ${tree.languages[other]}`
      if (compared === 0) return { text: '–', title: `${pair} have no concept in common` }
      const percent = Math.round((100 * cognate) / compared)
      const title = `${pair}: cognates in ${cognate} of ${compared} ${tree.unit}s`
      return { text: String(percent), title, style: { '--share': `${percent * 0.56}%` } }
    }),
  ),
)
</script>

<template>
  <div class="scroller" tabindex="0" role="group" aria-label="The inferred tree and its heat map">
    <table
      :style="{ '--row': `${rowHeight}px`, '--tree': `${dendrogram.width + 18}px` }"
      aria-label="Shared cognates, in percent"
    >
      <thead>
        <tr>
          <td class="lead soft">Support for each group, and shared cognates, in percent</td>
          <th v-for="name in tree.languages" :key="name" scope="col" :title="name">
            <span>{{ name }}</span>
          </th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(row, one) in rows" :key="one">
          <th scope="row" class="lead" :class="{ first: one === 0 }">
            <svg v-if="one === 0" aria-hidden="true">
              <template v-for="{ path, x, y, support } in dendrogram.branches" :key="path">
                <path :d="path" :class="{ weak: (support ?? 1) < least }" />
                <text v-if="support !== undefined" :x="x - 3" :y="y - 3" :class="{ weak: support < least }">
                  {{ Math.floor(100 * support + 1e-9) }}
                </text>
              </template>
            </svg>
            {{ tree.languages[one] }}
          </th>
          <td v-for="({ text, ...more }, other) in row" :key="other" v-bind="more">{{ text }}</td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
.scroller {
  min-height: 0;
  padding: 0 12px 12px 0;
  overflow: auto;
  outline-offset: -2px;
}

table {
  border-spacing: 0;
  white-space: nowrap;
}

th,
td {
  height: var(--row);
  padding: 0;
  font-weight: 400;
  line-height: 1;
}

th {
  font: 14px/1 var(--font-ipa);
}

tbody td {
  min-width: 21px;
  background: color-mix(in srgb, var(--accent) var(--share, 0%), var(--paper));
  font-size: 10px;
  font-variant-numeric: tabular-nums;
  text-align: center;
}

thead tr > * {
  position: sticky;
  z-index: 3;
  top: 0;
  padding-block: 8px 6px;
  background: var(--paper);
  vertical-align: bottom;
}

thead span {
  display: inline-block;
  max-height: 130px;
  overflow: hidden;
  line-height: var(--row);
  text-overflow: ellipsis;
  vertical-align: bottom;
  writing-mode: sideways-lr;
}

.lead {
  position: sticky;
  z-index: 1;
  left: 0;
  padding-inline: var(--tree) 8px;
  background: var(--paper);
  text-align: left;
}

/* It holds the tree, which reaches down over the other rows. */
.lead.first {
  z-index: 2;
}

thead .lead {
  z-index: 4;
  padding-left: 12px;
  font-size: 12px;
  line-height: 1.3;
  white-space: normal;
}

tbody tr:hover th {
  color: var(--accent);
}

svg {
  position: absolute;
  top: 0;
  left: 12px;
  width: 1px;
  height: 1px;
  overflow: visible;
}

path {
  fill: none;
  stroke: var(--ink);
  shape-rendering: crispedges;
}

path.weak {
  stroke: var(--ink-soft);
  stroke-dasharray: 2 2;
}

text {
  fill: var(--ink);
  font: 600 10px var(--font-ui);
  text-anchor: end;
}

text.weak {
  fill: var(--ink-soft);
  font-style: italic;
  font-weight: 400;
}
</style>
