<script setup lang="ts">
import { ref } from 'vue'
import { preparationLabel } from '../../core/lab/wording.ts'
import type { Options, TrainingSettings } from '../../core/training/settings.ts'
import type { SearchView } from '../../shared/lab/contract.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import { percent } from '../workspace/wording.ts'
import RemoveDialog from './RemoveDialog.vue'
import RunState from './RunState.vue'
import { useLab } from './state.ts'

const { search } = defineProps<{ search: SearchView }>()
const lab = useLab()
const messages = useMessages()

const removing = ref(false)
const listed = (options: Options): string =>
  Object.entries(options)
    .map(([name, value]) => `${name}\u00a0${value}`)
    .join(' · ')

async function queue(settings: TrainingSettings): Promise<void> {
  await lab.queue({ settings, split: search.split.id, preparation: search.preparation })
  lab.show('runs')
}

function train(settings: TrainingSettings): Promise<void> {
  return messages.attempt(async () => {
    await ask('models.train', settings)
    lab.shown = false
  })
}
</script>

<template>
  <section class="stack" :aria-label="`Search ${search.id}`">
    <header>
      <div class="grow">
        <h3>Search {{ search.id }}: {{ search.label }}</h3>
        <p class="soft">
          Dev sets · {{ search.split.name }}{{ preparationLabel(search) }}.
          {{ search.ended ?? `Trial ${search.trials.length} of at most ${search.budget}.` }}
        </p>
      </div>
      <button v-if="!search.ended" @click="messages.attempt(() => ask('lab.endSearch', search.id))">
        End the search
      </button>
      <button @click="removing = true">Remove…</button>
    </header>
    <div v-if="search.best" class="notice">
      <p class="grow">
        Run {{ search.best.run }} did best, with {{ percent(search.best.accuracy, 1) }} right. The best of
        many trials is partly luck.
      </p>
      <button @click="queue(search.best.settings)">Queue its settings</button>
      <button @click="train(search.best.settings)">Train a model with them</button>
    </div>
    <table v-if="search.trials.length > 0" class="figures" aria-label="Trials">
      <thead>
        <tr>
          <th scope="col">Trial</th>
          <th scope="col" class="words">Hyperparameters</th>
          <th scope="col" class="words">State</th>
          <th scope="col">Right</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ run, status, options, accuracy } in search.trials" :key="run">
          <th scope="row">
            <button class="link" @click="lab.opened = run">Run {{ run }}</button>
          </th>
          <td class="words">
            <small>{{ listed(options) }}</small>
          </td>
          <td class="words"><RunState :id="run" :status /></td>
          <td>{{ accuracy === null ? '' : percent(accuracy, 1) }}</td>
        </tr>
      </tbody>
    </table>
    <RemoveDialog
      v-if="removing"
      :what="`search ${search.id} and its trials`"
      @close="removing = false"
      @remove="messages.attempt(() => ask('lab.removeSearch', search.id))"
    />
  </section>
</template>

<style scoped>
section {
  max-width: 1000px;
  margin-bottom: 14px;
}

header {
  display: flex;
  align-items: start;
  gap: 8px;
}
</style>
