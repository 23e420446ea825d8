<script setup lang="ts">
import { Plus } from '@lucide/vue'
import { computed, nextTick, onBeforeUnmount, onDeactivated, ref, useTemplateRef, watch } from 'vue'
import { type Citation, citationsIn, formatCitation, keyFinder } from '../../core/bibliography/citations.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { saveBeforeLeaving } from '../typing/unsaved.ts'
import WorkInput from './WorkInput.vue'

/** A stored source as works with their pages; key it by what it belongs to. It is stored as a `CommitField` is. */
const { label, value, store } = defineProps<{
  label: string
  value: string
  store: (source: string) => Promise<unknown>
}>()

const works = useAnswer(() => ask('bibliography.names'))
const keyOf = computed(() => keyFinder(works.value ?? []))
const group = useTemplateRef('group')

const rows = ref<Citation[]>([])
/** The rows when they were last stored or shown as stored, and the source that they were then. */
let saved = { rows: '', source: value }
let saving = Promise.resolve(true)
const written = (): string => rows.value.map(formatCitation).filter(Boolean).join(';')

function show(source: string): void {
  const citations = citationsIn(source, keyOf.value).map(({ work, pages }) => ({ work, pages }))
  rows.value = citations.length > 0 ? citations : [{ work: '', pages: '' }]
  saved = { rows: written(), source }
}
show(value)
watch(
  () => value,
  () => value !== saved.source && written() === saved.rows && show(value),
)
// Only the bibliography tells that the colon in a key is not the one before the pages.
watch(works, (_, before) => !before && written() === saved.rows && show(value))

function commit(): Promise<boolean> {
  if (written() === saved.rows) return saving
  // A whole citation may have been typed or pasted into the first field.
  const citations = rows.value.flatMap((row) =>
    row.pages.trim() === '' ? citationsIn(row.work, keyOf.value) : row,
  )
  const areKeys = citations.every(({ work }) => keyOf.value(work) === work)
  const source = citations.map(formatCitation).join(areKeys ? ';' : '; ')
  const before = saved
  const isCutUp = citations.some(({ work }) => !rows.value.some((row) => row.work.trim() === work))
  if (isCutUp) show(source)
  saved = { rows: written(), source }
  return (saving = store(source).then((isStored) => {
    if (!isStored) saved = before
    saving = Promise.resolve(true)
    return Boolean(isStored)
  }))
}
saveBeforeLeaving(commit)
onBeforeUnmount(commit)
onDeactivated(commit)

/** The button that has the keyboard goes before the new row takes it. */
let isAdding = false

async function add(): Promise<void> {
  isAdding = true
  rows.value.push({ work: '', pages: '' })
  await nextTick()
  ;[...group.value!.querySelectorAll<HTMLElement>('[role=combobox]')].at(-1)?.focus()
  isAdding = false
}

/** Rows that were emptied go once the keyboard has left. */
function tidy({ relatedTarget }: FocusEvent): void {
  if (isAdding || group.value?.contains(relatedTarget as Node | null)) return
  const filled = rows.value.filter((row) => formatCitation(row) !== '')
  rows.value = filled.length > 0 ? filled : rows.value.slice(0, 1)
}

const nth = (at: number): string => (at === 0 ? '' : ` ${at + 1}`)
const found = (work: string): string | undefined => {
  const key = keyOf.value(work.trim())
  const entry = works.value?.find((each) => each.key === key)
  return entry && [entry.label, entry.title].filter(Boolean).join(', ')
}
</script>

<template>
  <div ref="group" class="source" @focusout="tidy">
    <span class="name" aria-hidden="true">{{ label }}</span>
    <template v-for="(row, at) in rows" :key="at">
      <div class="citation">
        <WorkInput
          v-model="row.work"
          :works="works ?? []"
          :aria-label="label + nth(at)"
          placeholder="Author year"
          @done="commit"
          @cancel="show(value)"
        />
        <input
          v-model="row.pages"
          class="pages"
          spellcheck="false"
          placeholder="Pages"
          :aria-label="`Pages: ${label.toLowerCase()}${nth(at)}`"
          @blur="commit"
          @keydown.enter="$event.isComposing || commit()"
          @keydown.esc="show(value)"
        />
        <button
          v-if="at === rows.length - 1"
          class="quiet"
          aria-label="Cite another work"
          title="Cite another work"
          :disabled="row.work.trim() === ''"
          @click="add"
        >
          <Plus />
        </button>
      </div>
      <p v-if="found(row.work)" class="truncate" :title="found(row.work)">{{ found(row.work) }}</p>
    </template>
  </div>
</template>

<style scoped>
.source {
  position: relative;
  display: grid;
  grid-template-columns: 84px minmax(0, 1fr);
  align-items: center;
  gap: 2px 0;
  color: var(--ink-soft);
  font-size: 12px;
}

.source > :not(.name) {
  grid-column: 2;
}

.citation {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 64px 22px;
  align-items: center;
  gap: 3px;
}

.pages {
  min-width: 0;
  padding-block: 1px;
  color: var(--ink);
  font: 14px var(--font-ipa);
}

button {
  justify-content: center;
  padding: 0;
}
</style>
