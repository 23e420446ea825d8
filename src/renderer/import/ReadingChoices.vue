<script setup lang="ts">
import {
  type Layout,
  layoutLabels,
  layouts,
  type ReadOptions,
  type TablePreview,
} from '../../shared/import/preview.ts'

/** The pickers for how a source is read. Those that it has no use for are left out. */
defineProps<{
  table: TablePreview | null
  languages: string[]
  options: ReadOptions
  noProto: string
  locked: boolean
}>()
const emit = defineEmits<{ correct: [change: ReadOptions]; reshape: [shape: ReadOptions] }>()

const valueOf = (event: Event): string => (event.target as HTMLSelectElement).value
</script>

<template>
  <fieldset class="choices" :disabled="locked">
    <div>
      <label for="import-proto">Proto-language</label>
      <select
        id="import-proto"
        :value="options.proto ?? ''"
        title="The language to reconstruct"
        @change="emit('correct', { proto: valueOf($event) || undefined })"
      >
        <option value="">{{ noProto }}</option>
        <option v-for="name in languages" :key="name" :value="name">{{ name }}</option>
      </select>
    </div>
    <div v-if="table?.sheets && table.sheets.length > 1">
      <label for="import-sheet">Sheet</label>
      <select
        id="import-sheet"
        :value="options.sheet ?? table.sheet"
        @change="emit('reshape', { sheet: valueOf($event) })"
      >
        <option v-for="name in table.sheets" :key="name" :value="name">{{ name }}</option>
      </select>
    </div>
    <div v-if="!table?.declared">
      <label for="import-layout">Layout</label>
      <select
        id="import-layout"
        :value="options.layout ?? table?.layout ?? ''"
        @change="emit('reshape', { sheet: options.sheet, layout: valueOf($event) as Layout })"
      >
        <option value="" disabled>Choose…</option>
        <option v-for="layout in layouts" :key="layout" :value="layout">{{ layoutLabels[layout] }}</option>
      </select>
    </div>
    <div v-if="table?.cognateColumns?.length">
      <label for="import-cognates">Cognate column</label>
      <select
        id="import-cognates"
        :value="options.cognates ?? table.cognates"
        @change="emit('correct', { cognates: valueOf($event) })"
      >
        <option v-for="name in table.cognateColumns" :key="name" :value="name">{{ name }}</option>
      </select>
    </div>
    <label v-if="table?.cognates && !table.declared" class="check">
      <input
        type="checkbox"
        :checked="table.cognatesPerConcept"
        @change="emit('correct', { cognatesPerConcept: !table.cognatesPerConcept })"
      />
      Numbered anew for each concept
    </label>
  </fieldset>
</template>

<style scoped>
.choices {
  display: flex;
  flex: none;
  flex-wrap: wrap;
  gap: 6px 18px;
}

.choices > * {
  display: flex;
  align-items: center;
  gap: 6px;
}

label:not(.check) {
  font-weight: 600;
  white-space: nowrap;
}

select {
  max-width: 380px;
}
</style>
