<script setup lang="ts">
import { computedAsync } from '@vueuse/core'
import { computed, ref } from 'vue'
import { counted } from '../../core/counted.ts'
import { searchable } from '../../core/lab/search.ts'
import type { TrainingSettings } from '../../core/training/settings.ts'
import { labDefaults, labLimits } from '../../shared/lab/contract.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import AppDialog from '../components/AppDialog.vue'

const { settings } = defineProps<{ settings: TrainingSettings }>()
const emit = defineEmits<{ close: []; start: [search: { budget: number; stopEarly: boolean }] }>()
const messages = useMessages()

const budget = ref(labDefaults.trials)
const stopEarly = ref(true)
const recipe = computedAsync(
  () => ask('models.recipe', { system: settings.system, predictor: settings.predictor }),
  null,
  { onError: messages.fail },
)
const free = computed(() =>
  searchable(recipe.value?.knobs ?? []).filter(({ name }) => settings.options?.[name] === undefined),
)
</script>

<template>
  <AppDialog :title="`Search for good settings of ${settings.system}`" @close="emit('close')">
    <template v-if="free.length > 0">
      <p>
        Each trial trains with other values for {{ counted(free.length, 'hyperparameter') }}, chosen in the
        light of the trials before it, and is scored on the dev sets. Values that you have set yourself stay
        as they are. The test sets play no part.
      </p>
      <form id="new-search" class="stack" @submit.prevent="emit('start', { budget, stopEarly })">
        <label class="flex-row tight"
          >Trials, at most
          <input v-model.number="budget" type="number" min="2" :max="labLimits.trials" required
        /></label>
        <label class="flex-row tight"
          ><input v-model="stopEarly" type="checkbox" /> Stop early when a trial or the search gets
          nowhere</label
        >
      </form>
    </template>
    <p v-else-if="recipe">
      This system has no hyperparameter left to search. Choose another, such as gru or transformer.
    </p>
    <template #actions>
      <button @click="emit('close')">Cancel</button>
      <button class="primary" form="new-search" :disabled="free.length === 0">Start the search</button>
    </template>
  </AppDialog>
</template>

<style scoped>
input[type='number'] {
  width: 80px;
}
</style>
