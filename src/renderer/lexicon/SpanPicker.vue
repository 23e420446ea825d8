<script setup lang="ts">
import { computed, ref, useTemplateRef, watch } from 'vue'
import type { Span } from '../../core/cognates/wordlist.ts'
import type { Word } from '../../core/lexicon/cognates.ts'
import { covers, morphemeSpans, spansWhere } from '../../core/lexicon/extent.ts'
import { analysed, isBoundary } from '../../core/phonology/segments.ts'

/** A form's segments with its cognate part in bold, to be set by mouse or keyboard. Null is the whole form. */
const { segments, spans } = defineProps<{ segments: Word; spans: readonly Span[] | null }>()
const emit = defineEmits<{ change: [spans: Span[] | null] }>()

const root = useTemplateRef('root')
const sounds = computed(() => segments.flatMap((token, at) => (isBoundary(token) ? [] : at)))
/** What is shown while a drag lasts, and until the change comes back as `spans`. */
const shown = ref(spans)
watch(
  () => spans,
  () => (shown.value = spans),
)
const cursor = ref(0)
const tabStop = computed(() => (sounds.value.includes(cursor.value) ? cursor.value : sounds.value[0]))
let dragStart: number | null = null

const isIn = (at: number): boolean => shown.value === null || covers(shown.value, at)

function choose(isChosen: (at: number) => boolean): void {
  if (!sounds.value.some(isChosen)) return
  const chosen = sounds.value.every(isChosen) ? null : spansWhere(segments, isChosen)
  shown.value = chosen
  emit('change', chosen)
}

const toggle = (index: number): void => choose((at) => isIn(at) !== (at === index))

function onEnter(at: number, event: PointerEvent): void {
  if (event.buttons !== 1) dragStart = null
  if (dragStart !== null) shown.value = [[Math.min(dragStart, at), Math.max(dragStart, at) + 1]]
}

function endDrag(): void {
  if (dragStart !== null && shown.value !== spans) choose(isIn)
  dragStart = null
}

function onKey(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey) return
  const all = sounds.value
  const place = all.indexOf(cursor.value)
  const next = { ArrowLeft: all[place - 1], ArrowRight: all[place + 1], Home: all[0], End: all.at(-1) }
  const morpheme = morphemeSpans(segments)[Number(event.key) - 1]
  if (event.key in next) {
    const at = next[event.key as keyof typeof next] ?? cursor.value
    root.value?.querySelector<HTMLElement>(`[data-at="${at}"]`)?.focus()
  } else if (event.key === '0') choose(() => true)
  else if (morpheme) choose((at) => covers([morpheme], at))
  else return
  event.preventDefault()
  event.stopPropagation()
}
</script>

<template>
  <span
    ref="root"
    class="picker"
    role="group"
    aria-label="Cognate part"
    title="Click a segment, or press Space, to take it in or out. Drag over a stretch to choose only that. 1 to 9 choose a morpheme, and 0 the whole form."
    @keydown="onKey"
    @pointerup="endDrag"
    @pointerleave="endDrag"
  >
    <template v-for="(token, at) in segments" :key="at">
      <span v-if="isBoundary(token)" class="soft">{{ token }}</span>
      <button
        v-else
        type="button"
        :data-at="at"
        :aria-pressed="isIn(at)"
        :tabindex="at === tabStop ? 0 : -1"
        @focus="cursor = at"
        @pointerdown="dragStart = at"
        @pointerenter="onEnter(at, $event)"
        @click="toggle(at)"
      >
        {{ analysed(token) || token }}
      </button>
    </template>
  </span>
</template>

<style scoped>
.picker {
  display: flex;
  flex-wrap: wrap;
  align-items: baseline;
  gap: 1px;
  font-family: var(--font-ipa);
  user-select: none;
}

button {
  min-width: 18px;
  padding: 0 3px;
  border: 0;
  border-bottom: 2px solid transparent;
  border-radius: 0;
  background: none;
  color: var(--ink-soft);
  font: inherit;
}

button[aria-pressed='true'] {
  border-bottom-color: currentcolor;
  color: var(--ink);
  font-weight: 700;
}
</style>
