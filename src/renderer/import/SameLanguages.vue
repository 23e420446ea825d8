<script setup lang="ts">
import { computed } from 'vue'
import { counted } from '../../core/counted.ts'
import type { ReadOptions } from '../../shared/import/preview.ts'
import { useWorkspace } from '../app/workspace.ts'

/** Matches a language that the file names otherwise with the project's own. */
const { languages, newLanguages, options } = defineProps<{
  languages: string[]
  newLanguages: string[]
  options: ReadOptions
  locked: boolean
}>()
const emit = defineEmits<{ correct: [change: ReadOptions] }>()
const workspace = useWorkspace()

const free = computed(() =>
  (workspace.project?.languages ?? []).map(({ name }) => name).filter((name) => !languages.includes(name)),
)
const matched = computed(() =>
  Object.entries(options.sameLanguages ?? {}).filter(
    ([name, same]) => name !== same && languages.includes(same),
  ),
)
const rows = computed(() =>
  [
    ...matched.value,
    ...(free.value.length > 0 ? newLanguages.map((name) => [name, name] as const) : []),
  ].sort(([one], [other]) => one.localeCompare(other)),
)
</script>

<template>
  <details v-if="rows.length > 0" :open="rows.length < 5">
    <summary>The file has {{ counted(rows.length, 'name') }} that the project’s languages do not</summary>
    <fieldset :disabled="locked">
      <label v-for="[name, same] in rows" :key="name">
        {{ name }} is
        <select
          :value="same"
          :aria-label="`${name} is`"
          @change="emit('correct', { sameLanguages: { [name]: ($event.target as HTMLSelectElement).value } })"
        >
          <option :value="name">a new language</option>
          <option v-for="other in same === name ? free : [same, ...free]" :key="other" :value="other">
            {{ other }}
          </option>
        </select>
      </label>
    </fieldset>
  </details>
</template>

<style scoped>
fieldset {
  display: flex;
  flex-wrap: wrap;
  gap: 6px 18px;
  margin-top: 4px;
}
</style>
