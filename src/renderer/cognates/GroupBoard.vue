<script setup lang="ts">
import { Check, PencilLine } from '@lucide/vue'
import { useElementSize } from '@vueuse/core'
import { computed, ref, useTemplateRef, watch } from 'vue'
import { analysed } from '../../core/phonology/segments.ts'
import type { ConceptView } from '../../shared/cognates/contract.ts'
import {
  type Draft,
  freeGroup,
  groupsOf,
  join,
  morphemesOf,
  move,
  movePart,
  type Piece,
  protoformsOf,
  setsOf,
} from '../../shared/cognates/draft.ts'
import { useWorkspace } from '../app/workspace.ts'
import { percent } from '../workspace/wording.ts'
import { alignGroup } from './columns.ts'
import { type Case, gistOf, starred } from './reasons.ts'
import { useCognates } from './state.ts'

const { view, draft, cases } = defineProps<{ view: ConceptView; draft: Draft; cases: Map<number, Case> }>()
const workspace = useWorkspace()
const { change } = useCognates()
const board = useTemplateRef('board')

/** A suggestion below this is marked as uncertain. */
const certain = 0.8

const pieces = computed(() => draft.pieces)
const groups = computed(() =>
  [...groupsOf({ pieces: pieces.value })].map(([number, members]) => ({ number, ...alignGroup(members) })),
)
/** By a group's number: its protoforms, and whether it merges sets. */
const captions = computed(
  () =>
    new Map(
      groups.value.flatMap(({ number }) => {
        const protoforms = protoformsOf(view, draft, number).map(({ segments }) => starred(segments))
        const sets = draft.joined.length > 0 ? setsOf(view, draft, number).length : 1
        return protoforms.length > 0 || sets > 1
          ? [[number, { text: protoforms.join(', '), sets }] as const]
          : []
      }),
    ),
)
const forms = computed(() => new Map(view.forms.map((form) => [form.id, form])))
const longest = computed(() =>
  Math.max(
    ...groups.value.flatMap(({ lines, widths, margin }) =>
      lines.map(
        ({ cells, after }) =>
          (margin + after.length) * 0.5 +
          widths.slice(0, cells.length).reduce((sum, width) => sum + widthOf(width, lines.length), 0),
      ),
    ),
  ),
)
/** A form that is alone has no columns to keep to, and is set closer. */
const widthOf = (letters: number, lines: number): number => (lines > 1 ? 0.6 : 0.3) + letters * 0.45

/** Forms that do not fit in one column are set closer, in as few as hold them. The figures are pixels. */
const { width, height } = useElementSize(board)
const lineCount = computed(() => draft.pieces.length + captions.value.size)
const isRoomy = computed(() => lineCount.value * 25 + groups.value.length * 6 <= height.value)
const columns = computed(() => {
  const needed = Math.ceil((lineCount.value * 21 + groups.value.length * 4) / (height.value - 40))
  const fitting = Math.floor(width.value / (longest.value * 15 + 185))
  return isRoomy.value ? 1 : Math.max(1, Math.min(needed, fitting))
})
const hasReasons = computed(() => width.value / columns.value > longest.value * 15 + 400)

const gist = ({ id, state, confidence }: Piece): string =>
  cases.has(id) ? gistOf(cases.get(id)!, state !== 'suggested' || confidence >= certain) : ''

/** Where more sounds of a column than these do not fit, and they are most of it, none of them stands out. */
const mostMisfits = 3
const misfits = computed(() => {
  const marked = groups.value.flatMap(({ lines, widths }) =>
    widths.flatMap((_, column) => {
      const filled = lines.filter(({ cells }) => typeof cells[column] === 'number')
      const odd = filled.filter(({ piece, cells }) => {
        const { rival, reasons } = cases.get(piece.id) ?? {}
        return (
          rival === null && reasons!.some(({ segment, isRegular }) => segment === cells[column] && !isRegular)
        )
      })
      return odd.length > Math.max(mostMisfits, filled.length / 2)
        ? []
        : odd.map(({ piece }) => `${piece.id} ${column}`)
    }),
  )
  return new Set(marked)
})
const morphemeAt = (piece: Piece, at: number | null): number[] | undefined => {
  const morphemes = morphemesOf(piece)
  return morphemes.length > 1 ? morphemes.find((places) => places.includes(at ?? -1)) : undefined
}

const isWithin = (cells: readonly (number | null)[], column: number): boolean =>
  cells.slice(0, column).some((at) => at !== null)

type Drop = (draft: Draft, group: number) => Draft
const dragged = ref<Drop | null>(null)
const over = ref<number | null>(null)

function drag(event: DragEvent, drop: Drop): void {
  event.dataTransfer!.effectAllowed = 'move'
  dragged.value = drop
}

/** A compound is dragged by its language, and one of its morphemes by its sounds. */
function dragPiece(event: DragEvent, piece: Piece): void {
  const { at } = (event.target as HTMLElement).dataset
  const places = at === undefined ? undefined : morphemeAt(piece, Number(at))
  drag(event, (now, group) =>
    places ? movePart(now, piece.id, places, group) : move(now, [piece.id], group),
  )
}

function dropOn(group: number): void {
  const drop = dragged.value
  if (drop) void change((now) => drop(now, group))
  dragged.value = over.value = null
}

watch(
  () => [view.concept, draft],
  () => board.value?.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest' }),
  { flush: 'post' },
)

defineExpose({ focus: () => board.value?.focus() })
</script>

<template>
  <div
    ref="board"
    class="board"
    role="listbox"
    :aria-label="`Forms for ${view.concept}`"
    tabindex="0"
    :aria-activedescendant="`piece-${draft.cursor}`"
    @dragend="dragged = over = null"
  >
    <div
      :class="isRoomy ? 'roomy' : 'crowded'"
      :style="{ '--word': `${longest}em`, columns, '--name': columns > 2 ? '82px' : '120px' }"
    >
      <div
        v-for="{ number, lines, widths, margin } in groups"
        :key="number"
        class="group"
        :class="{ over: over === number, small: lines.length < 5 }"
        role="group"
        :aria-label="`Group ${number} ${captions.get(number)?.text ?? ''}`.trim()"
        @dragover.prevent="over = dragged && number"
        @drop.prevent="dropOn(number)"
      >
        <div v-if="captions.has(number)" class="caption flex-row" aria-hidden="true">
          <span class="ipa truncate">{{ captions.get(number)!.text }}</span>
          <span v-if="captions.get(number)!.sets > 1" class="tag warn"
            >merges {{ captions.get(number)!.sets }} sets</span
          >
        </div>
        <div
          v-for="({ piece, before, cells, after }, index) in lines"
          :id="`piece-${piece.id}`"
          :key="piece.id"
          class="line"
          :class="{ held: piece.id === draft.held }"
          role="option"
          :aria-selected="piece.id === draft.cursor"
          :title="[forms.get(piece.form)?.text, gist(piece)].filter(Boolean).join('\n')"
          draggable="true"
          @dragstart="dragPiece($event, piece)"
          @click="change((now) => ({ ...now, cursor: piece.id }))"
        >
          <b
            class="number"
            :class="{ repeated: index > 0 }"
            aria-hidden="true"
            draggable="true"
            title="Drag to join this group to another"
            @dragstart.stop="drag($event, (now, group) => join(now, number, group))"
            >{{ number }}</b
          >
          <kbd :class="{ none: !piece.letter }">{{ piece.letter }}</kbd>
          <span class="language truncate">{{ workspace.nameOf(forms.get(piece.form)?.language) }}</span>
          <span class="word ipa">
            <span class="rest before" :style="{ width: `${margin * 0.5}em` }">{{ before }}</span>
            <span
              v-for="(at, column) in cells"
              :key="column"
              class="cell"
              :class="{
                rest: at === null,
                part: piece.spans && at !== null,
                misfit: misfits.has(`${piece.id} ${column}`),
                joint: morphemesOf(piece).findIndex(([first]) => first === at) > 0,
              }"
              :style="{ width: `${widthOf(widths[column]!, lines.length)}em` }"
              :draggable="morphemeAt(piece, at) ? true : undefined"
              :data-at="at"
              >{{ at !== null ? analysed(piece.segments[at]!) : isWithin(cells, column) ? '·' : '' }}</span
            >
            <span class="rest">{{ after }}</span>
          </span>
          <span v-if="draft.loans.includes(piece.form)" class="tag">loan</span>
          <span v-if="piece.doubtful" class="tag warn">doubtful</span>
          <span v-if="hasReasons" class="why soft truncate">{{ gist(piece) }}</span>
          <span class="sure" :class="{ low: piece.state === 'suggested' && piece.confidence < certain }">
            <Check v-if="piece.state === 'stored'" role="img" aria-label="decided" />
            <PencilLine v-else-if="piece.state === 'moved'" role="img" aria-label="moved" />
            <template v-else>{{ percent(Math.min(piece.confidence, 0.99)) }}</template>
          </span>
        </div>
      </div>
    </div>
    <div
      v-if="dragged"
      class="apart soft"
      :class="{ over: over === 0 }"
      aria-hidden="true"
      @dragover.prevent="over = 0"
      @drop.prevent="dropOn(freeGroup(draft))"
    >
      Drop here for a new group
    </div>
  </div>
</template>

<style scoped>
.board {
  flex: 1;
  min-height: 0;
  padding: 8px 14px;
  overflow: auto;
  outline: none;
  scrollbar-gutter: stable;
}

.crowded {
  --size: 15px;

  column-gap: 14px;
}

.group {
  margin-bottom: 6px;
  border-left: 3px solid var(--line-strong);
  background: var(--panel);
}

.crowded .group {
  margin-bottom: 4px;
}

.small,
.line {
  break-inside: avoid;
}

.caption {
  height: 21px;
  padding-left: 8px;
  font-weight: 700;
  break-after: avoid;
}

.over {
  outline: 2px dashed var(--accent);
}

.line {
  display: flex;
  align-items: center;
  gap: 8px;
  height: 25px;
  padding-right: 8px;
  white-space: nowrap;
  cursor: grab;
}

.crowded .line {
  gap: 4px;
  height: 21px;
  padding-right: 4px;
}

.line > * {
  flex: none;
}

.line:hover {
  background: var(--hover);
}

.line[aria-selected='true'] {
  outline: 1px solid var(--accent);
  outline-offset: -1px;
  background: var(--accent-wash);
}

.line.held {
  outline: 2px dashed var(--accent);
  outline-offset: -2px;
}

.number {
  width: 22px;
  font-size: 13px;
  text-align: center;
}

.repeated {
  color: var(--ink-soft);
  font-size: 10px;
  font-weight: 400;
}

kbd {
  width: 17px;
  padding: 0;
  color: var(--ink-soft);
  text-align: center;
}

.none,
.roomy .repeated {
  visibility: hidden;
}

.language {
  width: 150px;
}

.crowded .language {
  width: var(--name);
  font-size: 12px;
}

.line > .word {
  display: flex;
  flex: 0 1 var(--word);
  min-width: 0;
  overflow-x: clip;
  font-size: var(--size, 17px);
}

.word > * {
  flex: none;
}

.cell {
  text-align: center;
}

.part {
  font-weight: 700;
}

.joint {
  box-shadow: -1px 0 var(--ink-soft);
}

.misfit {
  color: var(--bad);
  text-decoration: underline dotted 2px;
  text-underline-offset: 3px;
}

.rest {
  color: var(--ink-soft);
}

.before {
  display: flex;
  justify-content: flex-end;
}

.line > .why {
  flex: 1;
  padding-left: 14px;
  font: 14px var(--font-ipa);
}

.sure {
  display: flex;
  margin-left: auto;
  color: var(--ink-soft);
  font-size: 11px;
  font-variant-numeric: tabular-nums;
}

.low {
  color: var(--warn);
  font-weight: 700;
}

.apart {
  position: sticky;
  bottom: -8px;
  padding: 4px;
  background: var(--paper);
  border: 1px dashed var(--line-strong);
  text-align: center;
}
</style>
