<script setup lang="ts">
import { computed, reactive, watchEffect } from 'vue'
import {
  type WorkChange,
  type WorkField,
  workFields,
  type WorkView,
} from '../../shared/bibliography/contract.ts'
import CommitField from '../typing/CommitField.vue'
import { commonFields, fieldLooks, kinds } from './kinds.ts'

const { work, change } = defineProps<{
  work: WorkView
  change: (field: WorkChange['field'], text: string) => Promise<unknown>
}>()

/** A field that the kind has no use for is shown if it is filled, and stays when it is cleared. */
const filled = reactive(new Set<WorkField>())
watchEffect(() => {
  for (const field of workFields) if (work.content?.fields[field]) filled.add(field)
})
const fields = computed(() => {
  const usual = [...commonFields, ...(kinds.get(work.content?.type ?? '') ?? kinds.get('book')!).fields]
  return workFields.filter((field) => usual.includes(field) || filled.has(field))
})
</script>

<template>
  <p v-if="work.content" class="reference">
    <component :is="style ? 'i' : 'span'" v-for="({ text, style }, at) in work.content.reference" :key="at">{{
      text
    }}</component>
  </p>
  <p v-else class="reference">
    This entry cannot be read, so the book has only its key. Check its commas, braces and quotes.
  </p>
  <div v-if="work.content" class="fields">
    <label>
      Kind
      <select :value="work.content.type" @change="change('kind', ($event.target as HTMLSelectElement).value)">
        <option v-for="[type, { label }] in kinds" :key="type" :value="type">{{ label }}</option>
        <option v-if="!kinds.has(work.content.type)">{{ work.content.type }}</option>
      </select>
    </label>
    <label title="What sources cite it by. If you change it, they follow.">
      Key
      <CommitField :value="work.key" :store="(text) => change('key', text)" />
    </label>
    <label v-for="field in fields" :key="field" :class="{ wide: fieldLooks[field].isWide }">
      {{ fieldLooks[field].label }}
      <CommitField
        :name="field"
        :value="work.content.fields[field] ?? ''"
        :placeholder="fieldLooks[field].example"
        :store="(text) => change(field, text)"
      />
    </label>
  </div>
  <details :open="!work.content || undefined">
    <summary>BibTeX</summary>
    <CommitField
      multiline
      aria-label="BibTeX"
      spellcheck="false"
      :value="work.entry"
      :store="(text) => change('entry', text)"
    />
  </details>
</template>

<style scoped>
.reference {
  min-height: 2.8em;
  padding-left: 1.5em;
  font: 15px/1.4 var(--font-ipa);
  overflow-wrap: anywhere;
  text-indent: -1.5em;
}

.fields {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 3px 14px;
}

label {
  display: grid;
  grid-template-columns: 78px minmax(0, 1fr);
  align-items: center;
  color: var(--ink-soft);
  font-size: 12px;
}

.wide {
  grid-column: 1 / -1;
}

label > * {
  padding-block: 1px;
  color: var(--ink);
  font: 14px var(--font-ipa);
}

textarea {
  width: 100%;
  field-sizing: content;
  font: 12px/1.4 monospace;
}
</style>
