<script setup lang="ts">
import { TriangleAlert } from '@lucide/vue'
import { computed, nextTick, onActivated, useTemplateRef } from 'vue'
import { layOut, layOutList } from '../../../core/family/layout.ts'
import type { Taxon } from '../../../core/family/tree.ts'
import { figureFormats, type FigureFormat } from '../../../shared/family/contract.ts'
import { ask } from '../../app/api.ts'
import { useMessages } from '../../app/messages.ts'
import { useWorkspace } from '../../app/workspace.ts'
import EmptyState from '../../components/EmptyState.vue'
import { someNames } from '../wording.ts'
import { useDragging } from './dragging.ts'
import { provideTreeEditor } from './editor.ts'
import LanguageMark from './LanguageMark.vue'
import SelectionPane from './SelectionPane.vue'
import TreeDialog from './TreeDialog.vue'
import TreeDrawing from './TreeDrawing.vue'
import { offerCommands } from '../../workspace/offers.ts'

const workspace = useWorkspace()
const messages = useMessages()
const { cursor, selection, selected, dialog, select, place, focus } = provideTreeEditor()

const tree = computed(() => layOut(workspace.family))
/** The attested ones come first, since they count at every node until they are placed. */
const rank = ({ reconstructed, excluded }: Taxon): number => (excluded ? 2 : Number(reconstructed))
const unplaced = computed(() =>
  layOutList(workspace.family.unplaced.toSorted((left, right) => rank(left) - rank(right))),
)

const { drag, press } = useDragging(useTemplateRef('scroller'), {
  begin: (language) => selection.value.includes(language) || select(language),
  drop: place,
})
const dragged = computed(() => {
  const { over } = drag.value ?? {}
  const names = someNames(selected.value.map(({ name }) => name))
  if (over === null) return `${names}: out of the tree`
  return over === undefined || selection.value.includes(over)
    ? names
    : `${names}: under ${workspace.nameOf(over)}`
})

onActivated(() => {
  if (!workspace.family.languages.some(({ id }) => id === cursor.value))
    cursor.value = workspace.target?.id ?? null
  focus()
})

async function closeDialog(created?: number): Promise<void> {
  dialog.value = null
  if (created) select(created)
  await nextTick()
  focus()
}

async function save(format: FigureFormat): Promise<void> {
  const saved = await messages.attempt(() => ask('family.draw', format))
  if (!saved) return
  const lacking =
    saved.unplaced.length > 0 ? ` Not placed, and so not drawn: ${someNames(saved.unplaced)}.` : ''
  messages.say(`Saved the tree as ${saved.path}.${lacking}`)
}

offerCommands(() =>
  tree.value.vertices.length > 0 ? { 'tree.svg': () => save('svg'), 'tree.pdf': () => save('pdf') } : {},
)
</script>

<template>
  <div class="tree-tab" @pointerdown="press">
    <div v-if="tree.vertices.length > 0" class="flex-column">
      <div ref="scroller" class="scroller grow">
        <TreeDrawing :layout="tree" :over="drag?.over" aria-label="Family tree" />
      </div>
      <footer class="flex-row">
        <span class="flex-row tight"><LanguageMark :reconstructed="false" /> attested</span>
        <span class="flex-row tight"><LanguageMark reconstructed /> reconstructed</span>
        <span class="soft grow truncate">
          <template v-if="!workspace.family.hasTree">No subgroups yet.</template>
          <template v-else-if="workspace.target">Heavy branches lead down from the node in view.</template>
        </span>
        <button v-for="format in figureFormats" :key="format" @click="save(format)">
          Save as {{ format.toUpperCase() }}…
        </button>
      </footer>
    </div>
    <EmptyState v-else-if="unplaced.vertices.length > 0" title="No tree yet">
      Select languages in the list on the right, and group them under a proto-language.
    </EmptyState>
    <EmptyState v-else title="No languages yet">
      Import a word list, or add languages in the Lexicon.
      <template #actions
        ><button class="primary" @click="workspace.dialog = 'import'">Import…</button></template
      >
    </EmptyState>

    <aside class="flex-column" aria-label="Editing the tree">
      <SelectionPane />
      <section
        class="unplaced stack grow"
        :class="{ over: drag?.over === null }"
        data-unplaced
        aria-label="Not placed"
      >
        <h3>Not placed</h3>
        <p v-if="unplaced.vertices.length === 0" class="soft">
          None. Drop a language here to take it out of the tree.
        </p>
        <template v-else>
          <p v-if="tree.vertices.length > 0" class="notice warn">
            <TriangleAlert /> Until it is placed, an attested language counts for every node, and a
            reconstructed one for none.
          </p>
          <div class="list">
            <TreeDrawing :layout="unplaced" aria-label="Languages that are not placed" />
          </div>
        </template>
      </section>
    </aside>
    <p v-if="drag" class="dragged" :style="{ left: `${drag.x + 14}px`, top: `${drag.y + 12}px` }">
      {{ dragged }}
    </p>
    <TreeDialog
      v-if="dialog && selected.length > 0"
      :kind="dialog"
      :languages="selected"
      @close="closeDialog"
    />
  </div>
</template>

<style scoped>
.tree-tab {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr) 300px;
}

.scroller {
  min-height: 0;
  padding: 20px 28px;
  overflow: auto;
}

footer {
  padding: 6px 12px;
  border-top: 1px solid var(--line);
}

footer > span {
  margin-right: 8px;
  font-size: 12px;
}

aside {
  overflow: auto;
  border-left: 1px solid var(--line);
  background: var(--panel);
}

.unplaced {
  grid-template: auto auto minmax(0, 1fr) / minmax(0, 1fr);
  min-height: 200px;
  padding: 12px 14px 0;
  border-top: 1px solid var(--line);
  outline-offset: -6px;
}

.unplaced.over {
  outline: 2px dashed var(--accent);
}

.list {
  grid-row: 3;
  margin-inline: -14px;
  padding: 2px 6px 8px;
  overflow: auto;
}

.dragged {
  position: fixed;
  z-index: 30;
  padding: 2px 9px;
  border: 1px solid var(--line-strong);
  border-radius: var(--radius);
  background: var(--paper);
  box-shadow: var(--shadow);
  white-space: nowrap;
  pointer-events: none;
}
</style>
