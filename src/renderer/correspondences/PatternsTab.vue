<script setup lang="ts">
import { refDebounced } from '@vueuse/core'
import { Mutex } from 'async-mutex'
import { computed, ref, useTemplateRef, watch } from 'vue'
import { counted } from '../../core/counted.ts'
import type { SyllablePart } from '../../core/tones/syllables.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useWorkspace } from '../app/workspace.ts'
import NoSetsYet from '../overview/NoSetsYet.vue'
import IpaPalette from '../components/IpaPalette.vue'
import { saveBeforeLeaving } from '../typing/unsaved.ts'
import AssignBar from './AssignBar.vue'
import DraftProgress from './DraftProgress.vue'
import PatternPane from './PatternPane.vue'
import PatternTable from './PatternTable.vue'
import { useCorrespondences } from './state.ts'
import TargetForm from './TargetForm.vue'

const workspace = useWorkspace()
const screen = useCorrespondences()
const firstSites = 8
const pageSize = 50

const show = ref<'all' | 'open' | 'assigned' | 'complementary'>('all')
const part = ref<SyllablePart | ''>('')
const search = ref('')
const searched = refDebounced(search, 150)
const limit = ref(pageSize)
watch([show, part, searched], () => (limit.value = pageSize))
const list = useAnswer((query) => ask('correspondences.patterns', query), {
  argument: () => ({
    show: show.value,
    part: part.value || undefined,
    search: searched.value,
    limit: limit.value,
  }),
})

/** The chosen pattern need not be in the list: it may have moved beyond its end, or come from a link. */
const chosen = ref<string | null>(null)
const patterns = computed(() => list.value?.patterns ?? [])
const position = computed(() => patterns.value.findIndex(({ key }) => key === chosen.value))
watch([show, part, searched], () => (chosen.value = null))
watch(patterns, ([first]) => (chosen.value ??= first?.key ?? null))

const siteLimit = ref(firstSites)
watch(chosen, () => (siteLimit.value = firstSites))
const details = useAnswer(
  async ({ key, limit }) => {
    const found = key === null ? null : await ask('correspondences.pattern', { key, limit })
    if (!found && key !== null && chosen.value === key)
      chosen.value = patterns.value.find((other) => other.key !== key)?.key ?? null
    return found
  },
  { argument: () => ({ key: chosen.value, limit: siteLimit.value }) },
)
const current = computed(
  () =>
    patterns.value[position.value] ??
    (details.value?.pattern.key === chosen.value ? details.value.pattern : null),
)

function move(step: number): void {
  const last = patterns.value.length - 1
  if (position.value + step >= last && last + 1 < (list.value?.total ?? 0)) limit.value += pageSize
  chosen.value = patterns.value[Math.max(0, Math.min(last, position.value + step))]?.key ?? chosen.value
}

/** Assignments are made one at a time, so that keys pressed ahead reach the patterns that come next. */
const lock = new Mutex()
saveBeforeLeaving(() => lock.waitForUnlock().then(() => true))
function assign(typed: string | null | undefined): void {
  void lock.runExclusive(async () => {
    const [pattern, place] = [current.value, Math.max(0, position.value)]
    if (!pattern || screen.pending) return
    if (typed === undefined && pattern.proto !== null) return move(1)
    const proto = typed === undefined ? pattern.suggestion.proto : typed
    if (!(await screen.propose({ kind: 'assign', pattern: pattern.key, proto }))) return
    await list.refresh()
    const isOpen = (other: { proto: string | null }): boolean => other.proto === null
    const next = patterns.value.slice(place).find(isOpen) ?? patterns.value.find(isOpen)
    if (isOpen(pattern) && next && chosen.value === pattern.key) chosen.value = next.key
  })
}

const bar = useTemplateRef('bar')
function choose(key: string): void {
  chosen.value = key
  bar.value?.focus()
}
</script>

<template>
  <p v-if="!list" class="soft waiting" role="status">Aligning the sets and looking for patterns…</p>
  <NoSetsYet v-else-if="list.progress.patterns === 0" title="No correspondences yet"
    >Patterns come from cognate sets with forms in two languages.</NoSetsYet
  >
  <div v-else class="patterns">
    <DraftProgress :progress="list.progress" />
    <section class="list flex-column" aria-label="All patterns">
      <div class="toolbar">
        <select v-model="show" aria-label="Patterns to show">
          <option value="all">All patterns</option>
          <option value="open">Open</option>
          <option value="assigned">Assigned</option>
          <option value="complementary">In complementary distribution</option>
        </select>
        <select v-model="part" aria-label="Part of the syllable">
          <option value="">Whole syllable</option>
          <option value="initial">Initials</option>
          <option value="rhyme">Rhymes</option>
          <option value="tone">Tones</option>
        </select>
        <input
          v-model="search"
          data-command="patterns.search"
          type="search"
          class="ipa"
          aria-label="Find patterns"
          placeholder="A reflex, or *p"
        />
        <IpaPalette />
        <span class="soft grow total">{{ counted(list.total, 'pattern') }}</span>
      </div>
      <PatternTable
        :list
        :chosen
        @choose="choose"
        @move="move"
        @open="bar?.focus()"
        @more="limit += pageSize"
      />
    </section>
    <section class="details flex-column" aria-label="The chosen pattern">
      <TargetForm v-if="!workspace.target && !workspace.family.hasTree" />
      <AssignBar v-else ref="bar" :pattern="current" :position @assign="assign" @move="move" />
      <PatternPane
        v-if="details"
        :details
        :languages="list.languages"
        @choose="choose"
        @more="siteLimit += 24"
      />
    </section>
  </div>
</template>

<style scoped>
.waiting {
  margin: auto;
}

.patterns {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr) clamp(400px, 34%, 620px);
}

.patterns > :first-child {
  grid-column: 1 / -1;
}

section {
  min-height: 0;
}

.details {
  border-left: 1px solid var(--line);
  background: var(--panel);
}

input {
  width: 150px;
  height: 28px;
}

.total {
  text-align: right;
}
</style>
