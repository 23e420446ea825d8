<script setup lang="ts">
import { computed, ref, useTemplateRef } from 'vue'
import { splitComment } from '../../core/laws/tokens.ts'
import type { LawProblem, Trial } from '../../shared/laws/contract.ts'
import { lineAt, moveLines, startOf } from './lines.ts'

/** A plain text field over a copy of its lines, which carries their numbers, their counts and the mark of a fault. */
const { rules, problem } = defineProps<{ label: string; rules: Trial['rules']; problem: LawProblem | null }>()
const text = defineModel<string>({ required: true })
const current = defineModel<number>('line', { required: true })

const field = useTemplateRef('field')
const scroll = ref({ top: 0, left: 0 })

const lines = computed(() => {
  const counts = new Map(rules.map((rule) => [rule.line, rule]))
  return text.value.split('\n').map((line, index) => {
    const fault = problem?.line === index + 1 ? problem : null
    const comment = splitComment(line)[0].length
    const [start, end] = fault ? [fault.column - 1, fault.column - 1 + fault.length] : [comment, comment]
    const [before, marked, after] = [line.slice(0, start), line.slice(start, end), line.slice(end)]
    return { number: index + 1, fault, before, marked, after, count: counts.get(index + 1) }
  })
})

function syncWithField(): void {
  const { value, selectionStart, scrollTop, scrollLeft } = field.value!
  if (document.activeElement === field.value) current.value = lineAt(value, selectionStart)
  scroll.value = { top: scrollTop, left: scrollLeft }
}

function select(start: number, end: number): void {
  // A field scrolls to its caret when it gets the focus.
  field.value!.blur()
  field.value!.setSelectionRange(start, end)
  field.value!.focus()
  syncWithField()
}

/** Enters the text as typing does, so that Undo in the field takes it back. */
function replace(whole: string, start = 0, end = start): void {
  const { scrollTop } = field.value!
  field.value!.focus()
  field.value!.select()
  document.execCommand(whole === '' ? 'delete' : 'insertText', false, whole)
  field.value!.scrollTop = scrollTop
  select(start, end)
}

function move(step: 1 | -1): void {
  const { value, selectionStart: start, selectionEnd: end } = field.value!
  const moved = moveLines({ text: value, start, end }, step)
  if (moved) replace(moved.text, moved.start, moved.end)
}

function point({ line, column, length }: LawProblem): void {
  const start = startOf(text.value, line) + column - 1
  select(start, Math.min(start + length, startOf(text.value, line + 1) - 1))
}

defineExpose({ move, point, replace })
</script>

<template>
  <div class="editor">
    <div class="copy" aria-hidden="true" :style="{ translate: `0 ${-scroll.top}px` }">
      <div v-for="row in lines" :key="row.number" class="row" :class="{ current: row.number === current }">
        <span class="number" :class="{ faulty: row.fault }">{{ row.fault ? '▶' : '' }} {{ row.number }}</span>
        <span class="text ipa">
          <span :style="{ translate: `${-scroll.left}px` }"
            >{{ row.before }}<mark v-if="row.fault">{{ row.marked || '  ' }}</mark
            ><span :class="{ soft: !row.fault }">{{ row.after }}</span></span
          >
        </span>
        <span v-if="row.count?.changed === 0" class="count">unused</span>
        <span v-else-if="row.count" class="count">{{ row.count.right }} of {{ row.count.changed }}</span>
      </div>
    </div>
    <textarea
      ref="field"
      v-model="text"
      class="ipa"
      wrap="off"
      spellcheck="false"
      placeholder="One rule to a line, oldest first, such as   k > tʃ / _ {i, e}"
      :aria-label="label"
      :aria-invalid="problem !== null"
      aria-describedby="law-status"
      @scroll="syncWithField"
      @input="syncWithField"
      @selectionchange="syncWithField"
      @keydown.alt.up.prevent="move(-1)"
      @keydown.alt.down.prevent="move(1)"
    />
  </div>
</template>

<style scoped>
.editor {
  --numbers: 46px;
  --counts: 84px;

  position: relative;
  flex: 1;
  min-height: 0;
  overflow: clip;
}

.editor:focus-within {
  box-shadow: inset 2px 0 var(--accent);
}

.copy {
  padding-top: 6px;
}

.row {
  display: grid;
  grid-template-columns: var(--numbers) minmax(0, 1fr) var(--counts);
  height: 26px;
  line-height: 26px;
}

.row.current {
  background: color-mix(in srgb, var(--accent) 9%, transparent);
}

.number,
.count {
  padding-right: 12px;
  color: var(--ink-soft);
  font-size: 11px;
  font-variant-numeric: tabular-nums;
  text-align: right;
  white-space: nowrap;
}

.faulty {
  color: var(--bad);
  font-weight: 600;
}

.text {
  overflow-x: clip;
}

.text > span {
  display: block;
  white-space: pre;
}

mark {
  background: var(--bad-wash);
  color: var(--bad);
  text-decoration: underline wavy;
  text-decoration-skip-ink: none;
  text-underline-offset: 4px;
}

.editor textarea {
  position: absolute;
  inset: 0 0 0 var(--numbers);
  width: calc(100% - var(--numbers));
  padding: 6px var(--counts) 6px 0;
  border: 0;
  outline: 0;
  background: none;
  color: transparent;
  caret-color: var(--ink);
  line-height: 26px;
  resize: none;
  scroll-padding-block: 14px;
}

textarea::selection {
  background: color-mix(in srgb, var(--accent) 28%, transparent);
  color: transparent;
}

textarea::placeholder {
  line-height: 26px;
}
</style>
