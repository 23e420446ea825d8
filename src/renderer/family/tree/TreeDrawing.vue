<script setup lang="ts">
import { computed } from 'vue'
import { markRadius, nameOffset, rowHeight, type TreeLayout } from '../../../core/family/layout.ts'
import type { LanguageView } from '../../../shared/lexicon/contract.ts'
import { useWorkspace } from '../../app/workspace.ts'
import { rowId, useTreeEditor } from './editor.ts'
import LanguageMark from './LanguageMark.vue'

/** Languages to select and act on, by pointer or by key. `over` is the one that a drag would drop on. */
const { layout, over = null } = defineProps<{ layout: TreeLayout<LanguageView>; over?: number | null }>()
const workspace = useWorkspace()
const { cursor, selection, commands, select, reorder, focus } = useTreeEditor()

const downwards = computed(() =>
  layout.vertices.toSorted((upper, lower) => upper.y - lower.y).map(({ language }) => language.id),
)
const position = computed(() => downwards.value.indexOf(cursor.value ?? 0))
const isBelowNode = (id: number): boolean => Boolean(workspace.project?.node.parents[id])

/** Where a range starts. */
let anchor = 0

function go(language: number | null | undefined, how?: 'extend' | 'pass'): void {
  if (!language) return
  if (!selection.value.includes(anchor)) anchor = cursor.value ?? 0
  const ends = [anchor, language].map((id) => downwards.value.indexOf(id))
  // An ancestor's row lies amid its children, and a range of sisters does not mean it.
  const ancestors = [anchor, language].flatMap((id) => workspace.family.ancestorsOf(id))
  if (how === 'extend' && !ends.includes(-1))
    selection.value = downwards.value
      .slice(Math.min(...ends), Math.max(...ends) + 1)
      .filter((id) => id === anchor || !ancestors.includes(id))
  else if (how !== 'pass') select((anchor = language))
  cursor.value = language
  focus()
}

function toggle(language: number): void {
  const others = selection.value.filter((id) => id !== language)
  selection.value = others.length < selection.value.length ? others : [...others, language]
  cursor.value = anchor = language
}

function onClick(language: number, { shiftKey, ctrlKey, metaKey }: MouseEvent): void {
  if (ctrlKey || metaKey) toggle(language)
  else go(language, shiftKey ? 'extend' : undefined)
}

function actionOf({
  key,
  shiftKey,
  ctrlKey,
  metaKey,
  altKey,
  repeat,
}: KeyboardEvent): (() => unknown) | undefined {
  const here = downwards.value[position.value]
  const steps: Record<string, number> = {
    ...{ ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10 },
    ...{ Home: -Infinity, End: Infinity },
  }
  const step = steps[key]
  if (altKey) return step === 1 || step === -1 ? () => reorder(step) : undefined
  if (step) {
    const row = Math.max(0, Math.min(downwards.value.length - 1, position.value + step))
    return () => go(downwards.value[row], shiftKey ? 'extend' : ctrlKey || metaKey ? 'pass' : undefined)
  }
  if (here && key === ' ') return () => toggle(here)
  if (ctrlKey || metaKey) return undefined
  if (here && key === 'ArrowLeft') return () => go(workspace.family.parentOf(here))
  if (here && key === 'ArrowRight') return () => go(workspace.family.childrenOf(here)[0]?.id)
  if (key === 'Escape') return () => (selection.value = [])
  const name = key === 'Backspace' ? 'Delete' : key.length === 1 ? key.toUpperCase() : key
  return repeat ? undefined : commands.value.find((command) => command.key === name)?.run
}

function onKey(event: KeyboardEvent): void {
  const action = actionOf(event)
  if (!action) return
  event.preventDefault()
  action()
}
</script>

<template>
  <div
    class="drawing"
    role="tree"
    tabindex="0"
    aria-multiselectable="true"
    :aria-activedescendant="position < 0 ? undefined : rowId(cursor!)"
    :style="{ height: `${layout.height}px` }"
    @keydown="onKey"
  >
    <svg aria-hidden="true">
      <template v-for="{ language, branch } in layout.vertices" :key="language.id">
        <path
          v-if="branch"
          :d="branch"
          :class="{ excluded: language.excluded, below: isBelowNode(language.id) }"
        />
      </template>
    </svg>
    <div
      v-for="{ language, depth, x, y } in layout.vertices"
      :id="rowId(language.id)"
      :key="language.id"
      class="language"
      :class="{ cursor: language.id === cursor, over: language.id === over, soft: language.excluded }"
      role="treeitem"
      :aria-level="depth + 1"
      :aria-selected="selection.includes(language.id)"
      :aria-description="language.reconstructed ? 'reconstructed' : 'attested'"
      :data-language="language.id"
      :style="{
        top: `${y - rowHeight / 2}px`,
        left: `${x - markRadius - 6.5}px`,
        height: `${rowHeight}px`,
        gap: `${nameOffset - markRadius}px`,
      }"
      @click="onClick(language.id, $event)"
      @dblclick="commands.find(({ key }) => key === 'Enter')?.run()"
    >
      <LanguageMark :reconstructed="language.reconstructed" />
      <span class="ipa name" :class="{ node: workspace.family.childrenOf(language.id).length > 0 }">{{
        language.name
      }}</span>
      <span v-if="language.id === workspace.target?.id" class="tag viewed">in view</span>
      <span v-if="language.excluded" class="tag">left out</span>
    </div>
  </div>
</template>

<style scoped>
.drawing {
  position: relative;
  outline: none;
  user-select: none;
}

svg {
  position: absolute;
  width: 1px;
  height: 1px;
  overflow: visible;
}

path {
  fill: none;
  stroke: var(--ink-soft);
  shape-rendering: crispedges;
}

path.below {
  stroke: var(--accent);
  stroke-width: 2px;
}

path.excluded {
  stroke-dasharray: 3 3;
}

.language {
  position: absolute;
  display: flex;
  align-items: center;
  padding: 0 10px 0 6px;
  border-radius: 11px;
  outline-offset: -1px;
  white-space: nowrap;
  cursor: default;
  scroll-margin-block: 44px;
}

.language:hover {
  background: var(--hover);
}

.language[aria-selected='true'] {
  background: var(--accent-wash);
  box-shadow: inset 0 0 0 1px var(--accent);
}

.drawing:focus-visible .cursor,
.drawing:focus-visible:not([aria-activedescendant]) {
  outline: 2px solid var(--accent);
}

.language.over {
  outline: 2px dashed var(--accent);
}

.name {
  font-size: 15px;
  line-height: 1;
}

.node {
  font-weight: 700;
}

.viewed {
  background: var(--accent);
  color: var(--on-accent);
  line-height: 16px;
}
</style>
