<script setup lang="ts">
import { computedAsync } from '@vueuse/core'
import { computed, ref } from 'vue'
import { counted } from '../../core/counted.ts'
import type { LabView, TableChoice, TableFormat } from '../../shared/lab/contract.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import EmptyState from '../components/EmptyState.vue'
import EquivalencesDialog from './EquivalencesDialog.vue'
import ComparisonTable from './results/ComparisonTable.vue'
import { useLab } from './state.ts'

const { view } = defineProps<{ view: LabView }>()
const lab = useLab()
const messages = useMessages()
const stating = ref(false)

const board = computed(() => view.boards.find(({ id }) => id === lab.table.board) ?? view.boards[0])
const boardId = computed({ get: () => board.value?.id, set: (id) => (lab.table.board = id) })
const choice = computed<TableChoice>(() => ({ board: boardId.value, baseline: lab.table.baseline }))
/** The table is worked out again only when its runs change, or what is acceptable. */
const runs = computed(
  () => board.value && JSON.stringify([board.value.runs, view.pardons, view.equivalences]),
)
const comparing = ref(false)
const comparison = computedAsync(() => (runs.value ? ask('lab.compare', choice.value) : null), null, {
  evaluating: comparing,
  onError: messages.fail,
})
const failed = computed(
  () => view.runs.filter(({ status, search }) => status === 'failed' && search === null).length,
)

async function save(format: TableFormat): Promise<void> {
  const path = await messages.attempt(() => ask('lab.export', { ...choice.value, format }))
  if (path) messages.say(`Wrote ${path}.`)
}
</script>

<template>
  <p v-if="failed > 0" class="notice bad">
    {{ counted(failed, 'run') }} failed. <button class="link" @click="lab.show('runs')">See why</button>
  </p>
  <template v-if="board">
    <header class="flex-row tight">
      <label for="lab-board">Scored on</label>
      <select id="lab-board" v-model="boardId">
        <option v-for="{ id, label } in view.boards" :key="id" :value="id">{{ label }}</option>
      </select>
      <span class="grow" />
      <button data-command="lab.equivalences" @click="stating = true">Equivalences…</button>
      <button data-command="lab.tsv" @click="save('tsv')">Export as TSV…</button>
      <button data-command="lab.latex" @click="save('latex')">Export as LaTeX…</button>
    </header>
    <ComparisonTable
      v-if="comparison"
      :comparison
      :aria-busy="comparing"
      @baseline="lab.table.baseline = $event"
    />
    <p v-else-if="comparing" class="soft">Working out the scores…</p>
    <EquivalencesDialog v-if="stating" @close="stating = false" />
  </template>
  <EmptyState v-else title="Nothing to compare yet">
    The table appears when the first run has finished. You can queue another system meanwhile, or go on
    working in the other screens.
  </EmptyState>
</template>

<style scoped>
header {
  max-width: 1000px;
  white-space: nowrap;
}

select {
  min-width: 0;
}
</style>
