<script setup lang="ts">
import { computed } from 'vue'
import { type Convention, conventionChoices } from '../../core/lexicon/conventions.ts'
import type { PreviewColumn, ReadOptions } from '../../shared/import/preview.ts'

/** What the signs in the cells of one column mean. */
const { columns, column, options } = defineProps<{
  columns: PreviewColumn[]
  column: number
  options: ReadOptions
  locked: boolean
}>()
const emit = defineEmits<{ correct: [change: ReadOptions]; close: [] }>()

const name = computed(() => columns[column]?.name ?? (columns[column]?.header || `column ${column + 1}`))
const chosen = computed(() => options.conventions?.[column] ?? {})
const others = computed(() =>
  [...columns.keys()].filter((index) => index !== column && columns[index]!.conventions),
)

function set(convention: Convention, event: Event): void {
  emit('correct', {
    conventions: { [column]: { [convention]: (event.target as HTMLSelectElement).value || undefined } },
  })
}
</script>

<template>
  <fieldset class="framed" :disabled="locked" :aria-label="`The cells of ${name}`">
    <strong>In the cells of {{ name }}</strong>
    <label v-for="({ label, meanings }, convention) in conventionChoices" :key="convention">
      {{ label }}
      <select
        :value="chosen[convention] ?? columns[column]?.conventions?.[convention] ?? ''"
        :aria-label="label"
        @change="set(convention, $event)"
      >
        <option value="">as the cells suggest</option>
        <option v-for="(words, meaning) in meanings" :key="meaning" :value="meaning">{{ words }}</option>
      </select>
    </label>
    <button
      v-if="others.length > 0"
      :disabled="Object.keys(chosen).length === 0"
      @click="emit('correct', { conventions: Object.fromEntries(others.map((index) => [index, chosen])) })"
    >
      The same for all languages
    </button>
    <button @click="emit('close')">Done</button>
  </fieldset>
</template>

<style scoped>
label {
  font-size: 12px;
}

select {
  min-height: 24px;
  padding-block: 1px;
  field-sizing: content;
}

fieldset {
  display: flex;
  flex: none;
  flex-wrap: wrap;
  align-items: center;
  gap: 6px 16px;
  padding: 6px 10px;
  border: 1px solid var(--line);
}
</style>
