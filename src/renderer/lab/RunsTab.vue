<script setup lang="ts">
import { computed, ref } from 'vue'
import { counted } from '../../core/counted.ts'
import type { LabView } from '../../shared/lab/contract.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import EmptyState from '../components/EmptyState.vue'
import { percent } from '../workspace/wording.ts'
import RemoveDialog from './RemoveDialog.vue'
import RunState from './RunState.vue'
import { useLab } from './state.ts'
import { scoredOn } from './wording.ts'

const { view } = defineProps<{ view: LabView }>()
const lab = useLab()
const messages = useMessages()

const runs = computed(() => view.runs.filter(({ search }) => search === null).toReversed())
const ids = computed(() => runs.value.map(({ id }) => id))
const ticked = ref<number[]>([])
const selected = computed(() => ticked.value.filter((id) => ids.value.includes(id)))
const all = computed({
  get: () => selected.value.length === ids.value.length,
  set: (on) => (ticked.value = on ? ids.value : []),
})
const removing = ref(false)
</script>

<template>
  <EmptyState v-if="runs.length === 0" title="No runs yet">
    Choose a system and press Queue. The trials of a search are under Searches.
  </EmptyState>
  <template v-else>
    <header class="flex-row">
      <p class="soft grow">Open a run to see what reranking did, and which sets went wrong.</p>
      <button data-command="lab.remove" :disabled="selected.length === 0" @click="removing = true">
        Remove…
      </button>
    </header>
    <table class="figures" aria-label="Runs">
      <thead>
        <tr>
          <th scope="col"><input v-model="all" type="checkbox" aria-label="Select all runs" /></th>
          <th scope="col" class="words">Run</th>
          <th scope="col" class="words">Settings</th>
          <th scope="col">Seed</th>
          <th scope="col" class="words">Scored on</th>
          <th scope="col" class="words">State</th>
          <th scope="col">Right</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="run in runs" :key="run.id">
          <th scope="row">
            <input v-model="ticked" type="checkbox" :value="run.id" :aria-label="`Select run ${run.id}`" />
          </th>
          <td class="words">
            <button class="link" @click="lab.opened = run.id">Run {{ run.id }}</button>
          </td>
          <td class="words settings">
            {{ run.label }}
            <p v-if="run.reason" class="reason">{{ run.reason }}</p>
          </td>
          <td>{{ run.settings.seed }}</td>
          <td class="words soft">{{ scoredOn(run) }}</td>
          <td class="words"><RunState :id="run.id" :status="run.status" /></td>
          <td>{{ run.record?.scores ? percent(run.record.scores.acc, 1) : '' }}</td>
        </tr>
      </tbody>
    </table>
    <RemoveDialog
      v-if="removing"
      :what="counted(selected.length, 'run')"
      @close="removing = false"
      @remove="messages.attempt(() => ask('lab.remove', selected))"
    />
  </template>
</template>

<style scoped>
header,
table {
  max-width: 1000px;
}

.figures th:first-child {
  width: 20px;
  padding-right: 0;
}

input {
  margin: 0;
  vertical-align: -2px;
}

.settings {
  max-width: 340px;
  overflow-wrap: anywhere;
}

.reason {
  color: var(--bad);
  font-size: 12px;
}
</style>
