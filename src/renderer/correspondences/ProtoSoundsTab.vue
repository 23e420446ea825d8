<script setup lang="ts">
import { computed, useTemplateRef, watch } from 'vue'
import { standingOf } from '../../core/correspondences/reflexes.ts'
import { counted } from '../../core/counted.ts'
import type { ConditionedReflex } from '../../shared/correspondences/contract.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import EmptyState from '../components/EmptyState.vue'
import ReflexPane from './ReflexPane.vue'
import { useCorrespondences } from './state.ts'
import { shown, starred } from './wording.ts'

const screen = useCorrespondences()
const table = useAnswer(() => ask('correspondences.table'))

const place = computed(() => ({
  row: Math.max(0, table.value?.rows.findIndex(({ proto }) => proto === screen.cell?.proto) ?? 0),
  column: Math.max(0, table.value?.languages.indexOf(screen.cell?.language ?? 0) ?? 0),
}))
const chosen = computed(() => table.value?.rows[place.value.row])

function go(row: number, column: number): void {
  const [proto, language] = [table.value?.rows[row]?.proto, table.value?.languages[column]]
  if (proto !== undefined && language !== undefined) screen.cell = { proto, language }
}

const scroller = useTemplateRef('scroller')
watch(
  () => `${place.value.row} ${place.value.column} ${Boolean(table.value)}`,
  () =>
    scroller.value?.querySelector('#chosen-reflex')?.scrollIntoView({ block: 'nearest', inline: 'nearest' }),
  { flush: 'post' },
)

const sources = computed(() => {
  const { protoforms = 0, patterns = 0 } = table.value?.sources ?? {}
  return [
    protoforms > 0 && counted(protoforms, 'accepted protoform'),
    patterns > 0 && `the patterns of ${counted(patterns, protoforms > 0 ? 'more set' : 'set')}`,
  ]
    .filter(Boolean)
    .join(' and ')
})
const total = ({ count, exceptions }: ConditionedReflex): number => count + exceptions

function marked(found: ConditionedReflex): string {
  const sound = shown(found.reflex)
  return standingOf(found) === 'regular' ? sound : `(${sound})`
}
</script>

<template>
  <p v-if="!table" class="soft waiting" role="status">Counting the reflexes…</p>
  <EmptyState v-else-if="!chosen" title="No proto-sounds yet">
    Each proto-sound's reflexes appear here once you assign it to a pattern or accept a protoform.
    <template #actions
      ><button class="primary" @click="screen.tab = 'patterns'">Go to the patterns</button></template
    >
  </EmptyState>
  <div v-else class="sounds">
    <section class="flex-column" aria-label="All proto-sounds">
      <p class="toolbar soft">
        From {{ sources }}. 14/15: in 14 of the 15 sets with that environment. (x): in one set only, or in
        half or fewer.
      </p>
      <div ref="scroller" class="scroller">
        <table
          class="matrix"
          role="grid"
          aria-label="Proto-sounds by languages"
          tabindex="0"
          aria-activedescendant="chosen-reflex"
          @keydown.down.prevent="go(place.row + 1, place.column)"
          @keydown.up.prevent="go(place.row - 1, place.column)"
          @keydown.left.prevent="go(place.row, place.column - 1)"
          @keydown.right.prevent="go(place.row, place.column + 1)"
        >
          <thead>
            <tr>
              <th class="lead">Proto</th>
              <th class="number">Sets</th>
              <th v-for="id in table.languages" :key="id" class="cell">{{ screen.nameOf(id) }}</th>
            </tr>
          </thead>
          <tbody>
            <tr
              v-for="(sound, row) in table.rows"
              :key="sound.proto"
              v-memo="[sound, row === place.row && place.column]"
            >
              <th class="lead" scope="row">
                <strong class="ipa">{{ starred(sound.proto) }}</strong>
              </th>
              <td class="number soft">{{ sound.sets.toLocaleString('en') }}</td>
              <td
                v-for="(reflexes, column) in sound.reflexes"
                :id="row === place.row && column === place.column ? 'chosen-reflex' : undefined"
                :key="column"
                class="cell"
                @click="go(row, column)"
              >
                <div v-for="(found, index) in reflexes" :key="index" :class="standingOf(found)">
                  <span class="ipa reflex">{{ marked(found) }}</span>
                  <span v-if="found.condition" class="condition"> / {{ found.condition }}</span>
                  <small class="soft"
                    >{{ found.count }}{{ found.exceptions ? `/${total(found)}` : '' }}</small
                  >
                </div>
              </td>
            </tr>
          </tbody>
        </table>
      </div>
    </section>
    <ReflexPane
      :proto="chosen.proto"
      :assigned="chosen.assigned"
      :language="table.languages[place.column]!"
    />
  </div>
</template>

<style scoped>
.waiting {
  margin: auto;
}

.sounds {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr) 320px;
}

.scroller {
  flex: 1;
  overflow: auto;
  scroll-padding: 32px 0 0 60px;
}

table {
  min-width: 100%;
  outline-offset: -2px;
}

.matrix tbody :is(th, td) {
  vertical-align: baseline;
}

.matrix .cell {
  border-left: 1px solid var(--line);
  text-align: left;
  cursor: default;
}

td.cell:hover {
  background: var(--hover);
}

#chosen-reflex {
  background: var(--accent-wash);
  box-shadow: inset 0 0 0 1px var(--accent);
}

.regular .reflex {
  font-weight: 700;
}

.stray,
.doubtful {
  color: var(--ink-soft);
}

.condition {
  display: inline-block;
  max-width: 220px;
  overflow: clip;
  font-family: var(--font-ipa);
  text-overflow: ellipsis;
  white-space: pre;
}

small {
  margin-left: 6px;
}
</style>
