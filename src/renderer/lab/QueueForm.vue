<script setup lang="ts">
import { computed, ref } from 'vue'
import { counted } from '../../core/counted.ts'
import { enoughRuns } from '../../core/lab/significance.ts'
import { filterWording } from '../../core/lab/wording.ts'
import { asTheyAre, setFilters, tupleCap } from '../../core/training/preparation.ts'
import { devices, efforts, type TrainingSettings } from '../../core/training/settings.ts'
import {
  hasPart,
  labDefaults,
  labLimits,
  type ScoredPart,
  scoredParts,
  type SplitView,
} from '../../shared/lab/contract.ts'
import { trainingSettings } from '../../shared/training/contract.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import SettingsFields from '../training/SettingsFields.vue'
import { deviceLabels, effortWording } from '../training/wording.ts'
import CoverageDialog from './CoverageDialog.vue'
import SearchDialog from './SearchDialog.vue'
import SplitDialog from './SplitDialog.vue'
import { useLab } from './state.ts'
import { partWording, splitSizes } from './wording.ts'

const { splits } = defineProps<{ splits: SplitView[] }>()
const lab = useLab()
const messages = useMessages()

const settings = ref<TrainingSettings>(trainingSettings.parse({ effort: 'quick' }))
const seeds = ref(labDefaults.seeds)
const on = ref<ScoredPart>('dev')
const preparation = ref({ ...asTheyAre })
const dialog = ref<'split' | 'search' | 'coverage' | null>(null)
const advanced = ref(false)
const queueing = ref(false)

const picked = ref<number>()
const splitWith = (part: ScoredPart): SplitView | undefined => {
  const fitting = splits.filter((each) => hasPart(each, part))
  return fitting.find(({ id }) => id === picked.value) ?? fitting[0]
}
const split = computed(() => splitWith(on.value))
const count = computed(
  () => (seeds.value || 1) * (on.value === 'folds' ? (split.value?.folds ?? labDefaults.folds) : 1),
)

async function queue(): Promise<void> {
  if (queueing.value) return
  queueing.value = true
  await lab.queue({
    settings: settings.value,
    seeds: seeds.value,
    on: on.value,
    split: split.value?.id,
    preparation: preparation.value,
  })
  queueing.value = false
}

async function makeSplit(choice: { folds?: number; balanced?: boolean; seed: number }): Promise<void> {
  dialog.value = null
  picked.value = (await messages.attempt(() => ask('lab.split', choice))) ?? picked.value
}

async function search(choice: { budget: number; stopEarly: boolean }): Promise<void> {
  dialog.value = null
  await messages.attempt(async () => {
    await ask('lab.search', {
      ...choice,
      settings: settings.value,
      split: splitWith('dev')?.id,
      preparation: preparation.value,
    })
    lab.show('searches')
  })
}
</script>

<template>
  <form aria-labelledby="queue-title" @submit.prevent="queue">
    <h2 id="queue-title">Try a system</h2>
    <SettingsFields v-model="settings" />
    <div class="fields field-grid">
      <label for="lab-effort">Effort</label>
      <select id="lab-effort" v-model="settings.effort">
        <option v-for="effort in efforts" :key="effort" :value="effort">
          {{ effortWording[effort].label }}
        </option>
      </select>

      <label for="lab-seeds">Seeds</label>
      <input id="lab-seeds" v-model.number="seeds" type="number" min="1" :max="labLimits.seeds" required />
      <p class="soft">Each trains anew. It takes {{ enoughRuns }} to tell a difference from chance.</p>

      <label for="lab-on">Score on</label>
      <select id="lab-on" v-model="on">
        <option v-for="part in scoredParts" :key="part" :value="part">{{ partWording[part].label }}</option>
      </select>
      <p class="soft">{{ partWording[on].meaning }}</p>

      <label for="lab-split">Split</label>
      <div class="split">
        <select
          id="lab-split"
          class="grow"
          :value="split?.id ?? ''"
          @change="picked = Number(($event.target as HTMLSelectElement).value)"
        >
          <option v-if="!split" value="">Make one for me</option>
          <option v-for="{ id, name } in splits.filter((each) => hasPart(each, on))" :key="id" :value="id">
            {{ name }}
          </option>
        </select>
        <button data-command="lab.split" type="button" aria-label="New split" @click="dialog = 'split'">
          New…
        </button>
      </div>
      <p v-if="split" class="soft">{{ splitSizes(split) }}</p>

      <label for="lab-sets">Sets</label>
      <div class="split">
        <select id="lab-sets" v-model="preparation.sets" class="grow">
          <option v-for="filter in setFilters" :key="filter" :value="filter">
            {{ filterWording[filter] }}
          </option>
        </select>
        <button type="button" aria-label="Count the sets" @click="dialog = 'coverage'">Count…</button>
      </div>
      <label class="choice tuples"
        ><input v-model="preparation.tuples" type="checkbox" /> Expand into tuples</label
      >
      <p v-if="preparation.tuples" class="soft">
        A set with several reflexes in a language counts once for each choice, up to {{ tupleCap }} times.
      </p>
    </div>

    <details :open="advanced" @toggle="advanced = $event.newState === 'open'">
      <summary>Advanced</summary>
      <div class="fields field-grid">
        <label for="lab-seed">First seed</label>
        <input
          id="lab-seed"
          v-model.number="settings.seed"
          type="number"
          min="0"
          :max="2 ** 31"
          required
          @invalid="advanced = true"
        />
        <label for="lab-device">Device</label>
        <select id="lab-device" v-model="settings.device">
          <option v-for="device in devices" :key="device" :value="device">{{ deviceLabels[device] }}</option>
        </select>
      </div>
    </details>

    <footer>
      <button data-command="lab.queue" class="primary grow">Queue {{ counted(count, 'run') }}</button>
      <button data-command="lab.search" type="button" @click="dialog = 'search'">Search settings…</button>
    </footer>
  </form>
  <SplitDialog
    v-if="dialog === 'split'"
    :folded="on === 'folds'"
    :first-seed="splits.filter((each) => !each.imported && hasPart(each, on)).length + 1"
    @close="dialog = null"
    @make="makeSplit"
  />
  <CoverageDialog v-if="dialog === 'coverage'" @close="dialog = null" />
  <SearchDialog v-if="dialog === 'search'" :settings @close="dialog = null" @start="search" />
</template>

<style scoped>
form {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 10px;
  padding: 18px 16px 0;
}

details .fields {
  margin-top: 8px;
}

.tuples {
  grid-column: 2;
}

.fields p {
  grid-column: 2;
  font-size: 12px;
}

.split,
footer {
  display: flex;
  gap: 6px;
}

footer {
  position: sticky;
  bottom: 0;
  padding-block: 6px 12px;
  background: var(--paper);
}

footer button {
  min-height: 32px;
}
</style>
