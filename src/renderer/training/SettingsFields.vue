<script setup lang="ts">
import { computedAsync } from '@vueuse/core'
import { computed, useId, type WritableComputedRef } from 'vue'
import type { PretrainedName } from '../../shared/pretrained/weights.ts'
import type { TrainingSettings } from '../../core/training/settings.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import KnobFields from './KnobFields.vue'
import WeightsPanel from '../pretrained/WeightsPanel.vue'

/** The choice of a system, with its reflex predictor, preset and hyperparameters. */
const settings = defineModel<TrainingSettings>({ required: true })
const messages = useMessages()
const id = useId()

const systems = computedAsync(() => ask('models.systems'), [], { onError: messages.fail })
const predictors = computedAsync(() => ask('models.predictors'), [], { onError: messages.fail })
const recipe = computedAsync(
  () => ask('models.recipe', { system: settings.value.system, predictor: settings.value.predictor }),
  null,
  { onError: messages.fail },
)

/** `dropped` names the settings that a change of this one makes meaningless. */
function field<Name extends keyof TrainingSettings>(
  name: Name,
  ...dropped: ('predictor' | 'preset' | 'options')[]
): WritableComputedRef<TrainingSettings[Name]> {
  return computed({
    get: () => settings.value[name],
    set(value) {
      const changed = { ...settings.value, [name]: value }
      for (const other of dropped) changed[other] = undefined
      settings.value = changed
    },
  })
}
const system = field('system', 'predictor', 'preset', 'options')
const predictor = field('predictor', 'preset', 'options')
const preset = field('preset')
const options = field('options')
const augment = field('augment')

const presets = computed(() => Object.keys(recipe.value?.presets ?? {}))
const pretrained = computed((): PretrainedName | null => {
  if (system.value !== 'flan-t5') return null
  const { base } = { ...recipe.value?.presets[preset.value ?? ''], ...options.value }
  return base ? 'flan-t5-base' : 'flan-t5-small'
})
const described = (
  items: { name: string; description: string }[],
  wanted: string | null | undefined,
): string => items.find(({ name }) => name === wanted)?.description ?? ''
</script>

<template>
  <div class="field-grid">
    <label :for="`${id}-system`">System</label>
    <select :id="`${id}-system`" v-model="system">
      <option v-for="{ name } in systems" :key="name" :value="name">{{ name }}</option>
    </select>
    <p class="soft">{{ described(systems, system) }}</p>
    <WeightsPanel v-if="pretrained" :name="pretrained" class="wide" />

    <label :for="`${id}-predictor`">Rerank by</label>
    <select :id="`${id}-predictor`" v-model="predictor">
      <option :value="undefined">The system’s own way</option>
      <option v-for="{ name } in predictors" :key="name" :value="name">{{ name }}</option>
    </select>
    <p v-if="recipe?.predictor" class="soft">{{ described(predictors, recipe.predictor) }}</p>

    <template v-if="presets.length > 0">
      <label :for="`${id}-preset`">Preset</label>
      <select :id="`${id}-preset`" v-model="preset">
        <option :value="undefined">None: fit the data</option>
        <option v-for="name in presets" :key="name" :value="name">The paper’s, for {{ name }}</option>
      </select>
      <p v-if="preset" class="soft">It replaces the effort, and can take hours.</p>
    </template>

    <label class="wide">
      <input type="checkbox" :checked="augment" @change="augment = !augment || undefined" />
      Fill in missing reflexes for training
    </label>
    <KnobFields
      v-if="recipe?.knobs.length"
      v-model="options"
      class="wide"
      :knobs="recipe.knobs"
      :preset="recipe.presets[preset ?? '']"
    />
  </div>
</template>

<style scoped>
p {
  grid-column: 2;
  font-size: 12px;
}

label.wide {
  display: flex;
  align-items: center;
  gap: 4px;
}

.wide {
  grid-column: 1 / -1;
}
</style>
