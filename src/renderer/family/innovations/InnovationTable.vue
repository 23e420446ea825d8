<script setup lang="ts">
import { computed, useTemplateRef, watch } from 'vue'
import type { SharedInnovations } from '../../../shared/family/innovations.ts'
import { useWorkspace } from '../../app/workspace.ts'
import '../../correspondences/matrix.css'
import { figure, type Section, states } from './wording.ts'

const { found, sections, chosen, members, columns } = defineProps<{
  found: SharedInnovations
  sections: Section[]
  chosen: number | undefined
  members: number[]
  /** How many of the languages are shown. */
  columns: number
}>()
const emit = defineEmits<{ choose: [innovation: number] }>()
const workspace = useWorkspace()

const languages = computed(() =>
  found.languages
    .slice(0, columns)
    .map((id) => ({ name: workspace.nameOf(id), isMember: members.includes(id) })),
)

/** Headings and rows in one list, so that a change of the chosen row redraws only two. */
const lines = computed((): Partial<{ heading: string; count: number } & Section['rows'][number]>[] =>
  sections.flatMap(({ title, rows }) => [{ heading: title, count: rows.length }, ...rows]),
)

function move(step: number): void {
  const rows = sections.flatMap((section) => section.rows)
  const next = rows[rows.findIndex(({ innovation }) => innovation === chosen) + step]
  if (next) emit('choose', next.innovation)
}

const scroller = useTemplateRef('scroller')
watch(
  () => [chosen, sections],
  () => scroller.value?.querySelector('#chosen-innovation th')?.scrollIntoView({ block: 'nearest' }),
  { flush: 'post' },
)
watch(
  () => members.join(),
  () =>
    scroller.value?.querySelector('thead .member')?.scrollIntoView({ block: 'nearest', inline: 'center' }),
  { flush: 'post' },
)
</script>

<template>
  <div ref="scroller" class="scroller">
    <table
      class="matrix"
      role="grid"
      aria-label="Innovations by languages"
      tabindex="0"
      :aria-activedescendant="chosen === undefined ? undefined : 'chosen-innovation'"
      @keydown.down.prevent="move(1)"
      @keydown.up.prevent="move(-1)"
    >
      <thead>
        <tr>
          <th class="lead">Innovation</th>
          <th class="number">{{ members.length > 0 ? 'Weight' : 'Frequency' }}</th>
          <th
            v-for="{ name, isMember } in languages"
            :key="name"
            class="upright"
            :class="{ member: isMember }"
            :title="name"
          >
            <span>{{ name }}</span>
          </th>
        </tr>
      </thead>
      <tbody>
        <tr
          v-for="{ heading, count, innovation, weight } in lines"
          :id="innovation === chosen && !heading ? 'chosen-innovation' : undefined"
          :key="heading ?? innovation"
          v-memo="[found, languages, count, weight, innovation === chosen]"
          :class="{ heading }"
          @click="innovation !== undefined && emit('choose', innovation)"
        >
          <th v-if="innovation === undefined" :colspan="columns + 2">
            <span
              >{{ heading }} <span class="soft">{{ count || 'none' }}</span></span
            >
          </th>
          <template v-else>
            <th class="lead" scope="row" :title="found.innovations[innovation]!.label">
              <div class="ipa truncate">{{ found.innovations[innovation]!.label }}</div>
            </th>
            <td class="number soft">
              {{ weight === undefined ? found.innovations[innovation]!.frequency : figure(weight) }}
            </td>
            <td
              v-for="({ state, reflex }, column) in found.innovations[innovation]!.observations.slice(
                0,
                columns,
              )"
              :key="column"
              class="cell"
              :class="[state, { member: languages[column]!.isMember }]"
              :title="`${languages[column]!.name}: ${states[state].label.toLowerCase()}${reflex && ` (${reflex})`}`"
            >
              {{ states[state].sign }}
            </td>
          </template>
        </tr>
      </tbody>
    </table>
  </div>
  <p class="legend soft">
    <span v-for="{ sign, label } in states" :key="sign">{{ sign }} {{ label }}</span>
  </p>
</template>

<style scoped>
.scroller {
  flex: 1;
  overflow: auto;
  scroll-padding: 160px 0 0;
}

table {
  min-width: 100%;
  outline-offset: -2px;
  cursor: default;
}

.matrix .lead {
  width: 100%;
}

/* It takes what room the languages leave. */
.lead div {
  width: 0;
  min-width: max(100%, 100px);
}

thead .lead {
  min-width: 200px;
}

.matrix thead .upright span {
  max-height: 140px;
}

.matrix :is(.cell, .upright) {
  min-width: 19px;
  padding-inline: 0;
}

.matrix .member {
  background: var(--accent-wash);
}

.matrix thead .member {
  color: var(--ink);
  font-weight: 600;
}

.shared {
  color: var(--accent);
}

.absent,
.obscured,
.unknown {
  color: var(--ink-soft);
}

.unknown {
  font-size: 10px;
}

.matrix .heading th {
  padding: 5px 0;
  background: var(--panel);
  font-weight: 600;
  text-align: left;
}

.heading th > span {
  position: sticky;
  left: 12px;
}

#chosen-innovation > * {
  background: var(--hover);
  box-shadow:
    inset 0 1px var(--accent),
    inset 0 -1px var(--accent);
}

.legend {
  display: flex;
  flex-wrap: wrap;
  gap: 0 16px;
  padding: 4px 12px;
  border-top: 1px solid var(--line);
  font-size: 12px;
}
</style>
