<script setup lang="ts">
import type { Knob, Options } from '../../core/training/settings.ts'

/** Hyperparameters. One that is left empty comes from the preset, or else from the data and the effort. */
defineProps<{ knobs: Knob[]; preset?: Options }>()
const options = defineModel<Options | undefined>()

function set({ name, kind }: Knob, event: Event): void {
  const { value } = event.target as HTMLInputElement | HTMLSelectElement
  const entries = Object.entries(options.value ?? {}).filter(([other]) => other !== name)
  if (value !== '') entries.push([name, kind === 'switch' ? value === 'true' : Number(value)])
  options.value = entries.length > 0 ? Object.fromEntries(entries) : undefined
}

const labelOf = ({ name, label }: Knob): string =>
  name.startsWith('predictor.') ? `Predictor: ${label}` : label
</script>

<template>
  <details>
    <summary>Hyperparameters</summary>
    <label v-for="knob in knobs" :key="knob.name" class="stack">
      <span>{{ labelOf(knob) }}</span>
      <select
        v-if="knob.kind === 'switch'"
        :value="String(options?.[knob.name] ?? '')"
        @change="set(knob, $event)"
      >
        <option value="">{{ preset?.[knob.name] === undefined ? 'auto' : 'preset' }}</option>
        <option value="true">on</option>
        <option value="false">off</option>
      </select>
      <input
        v-else
        type="number"
        :value="options?.[knob.name]"
        :min="knob.least"
        :max="knob.most"
        :step="knob.kind === 'integer' ? 1 : 'any'"
        :placeholder="String(preset?.[knob.name] ?? 'auto')"
        @input="set(knob, $event)"
      />
    </label>
  </details>
</template>

<style scoped>
label {
  grid-template-columns: minmax(0, 1fr) 104px;
  align-items: center;
  margin-top: 4px;
  font-size: 12px;
}
</style>
