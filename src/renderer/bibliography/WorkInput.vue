<script setup lang="ts">
import { computed, ref, useId } from 'vue'
import { searchWorks } from '../../core/bibliography/search.ts'
import type { WorkName } from '../../shared/bibliography/contract.ts'

/** A field that takes any text, and completes it to a key of the bibliography. It is `done` when it is left, or on Enter. */
const { works } = defineProps<{ works: readonly WorkName[] }>()
const text = defineModel<string>({ required: true })
const emit = defineEmits<{ done: []; cancel: [] }>()
defineOptions({ inheritAttrs: false })

const mostOffered = 6
const id = useId()
const isOpen = ref(false)
/** None at first, so that Enter keeps what was typed. */
const active = ref(-1)
const offered = computed(() => (isOpen.value ? searchWorks(works, text.value).slice(0, mostOffered) : []))

function open(): void {
  isOpen.value = true
  active.value = -1
}

function step(by: number): void {
  if (!isOpen.value) open()
  active.value = Math.max(-1, Math.min(offered.value.length - 1, active.value + by))
}

function finish(chosen: WorkName | undefined): void {
  if (chosen) text.value = chosen.key
  isOpen.value = false
  emit('done')
}

function escape(event: KeyboardEvent): void {
  if (offered.value.length > 0) {
    event.preventDefault()
    event.stopPropagation()
  } else emit('cancel')
  isOpen.value = false
}
</script>

<template>
  <div class="completing">
    <input
      v-model="text"
      v-bind="$attrs"
      role="combobox"
      spellcheck="false"
      aria-autocomplete="list"
      :aria-expanded="offered.length > 0"
      :aria-controls="offered.length > 0 ? id : undefined"
      @input="open"
      @keydown.down.prevent="step(1)"
      @keydown.up.prevent="step(-1)"
      @keydown.enter="$event.isComposing || finish(offered[active])"
      @keydown.tab="finish(offered[active])"
      @keydown.esc="escape"
      @blur="finish(undefined)"
    />
    <ul v-if="offered.length > 0" :id role="listbox" aria-label="Works in the bibliography">
      <li
        v-for="(work, at) in offered"
        :key="work.key"
        role="option"
        class="truncate"
        :aria-selected="at === active"
        @mousedown.prevent="finish(work)"
      >
        {{ work.label }} <span class="soft">{{ work.title }}</span>
      </li>
    </ul>
    <span class="visually-hidden" aria-live="polite">{{ offered[active]?.label }}</span>
  </div>
</template>

<style scoped>
.completing {
  min-width: 0;
}

input {
  width: 100%;
  padding-block: 1px;
  color: var(--ink);
  font: 14px var(--font-ipa);
}

/* It spans the nearest positioned ancestor, which is wider than the field. */
ul {
  position: absolute;
  z-index: 5;
  inset-inline: 0;
  margin: 2px 0 0;
  padding: 3px;
  border: 1px solid var(--line-strong);
  border-radius: 6px;
  background: var(--paper);
  box-shadow: var(--shadow);
  color: var(--ink);
  font-size: 13px;
  list-style: none;
}

li {
  padding: 3px 6px;
  border-radius: 4px;
  cursor: default;
}

li:is(:hover, [aria-selected='true']) {
  background: var(--accent-wash);
}

li[aria-selected='true'] {
  outline: 1px solid var(--accent);
}
</style>
