<script setup lang="ts">
import { ContextMenuContent, ContextMenuItem, ContextMenuPortal, ContextMenuSeparator } from 'reka-ui'
import { computed } from 'vue'
import type { CommandId } from '../../../shared/workspace/commands.ts'
import { useWorkspace } from '../../app/workspace.ts'
import '../../components/popup-menu.css'
import { counted, shortcut } from '../../workspace/wording.ts'
import { useSetActions } from '../actions.ts'
import { useLexicon } from '../state.ts'
import { useRangeActions } from './ranges.ts'
import { offerCommands } from '../../workspace/offers.ts'

interface Choice {
  id?: CommandId
  label: string
  keys?: string
  run: () => unknown
}

const workspace = useWorkspace()
const lexicon = useLexicon()
const { columns, cursor, selected, query, dialog, revealCursor } = lexicon
const cells = useRangeActions(lexicon)
const sets = useSetActions(lexicon)

/** Puts a language in the place of the one that is shown beside it. */
function shift(language: number, step: number): Choice[] {
  const neighbour = columns.value[cursor.value.column + step]
  const position = workspace.project?.languages.findIndex(({ id }) => id === neighbour?.key) ?? -1
  if (neighbour?.role !== 'reflex') return []
  const label = `Move column ${step < 0 ? 'left' : 'right'}`
  return [
    {
      id: step < 0 ? 'lexicon.left' : 'lexicon.right',
      label,
      run: () => workspace.edit({ kind: 'moveLanguage', language, position }),
    },
  ]
}

const groups = computed((): Choice[][] => {
  const column = columns.value[cursor.value.column]
  if (!column) return []
  const { key, label, role } = column
  const several = selected.value.length > 1 && counted(selected.value.length, 'set')
  const hide = (language: number): unknown =>
    workspace.edit({ kind: 'hideLanguages', languages: [language], hidden: true })
  return [
    [
      { label: 'Cut', keys: shortcut('X'), run: cells.cut },
      { label: 'Copy', keys: shortcut('C'), run: cells.copy },
      { id: 'lexicon.clear', label: 'Clear', keys: 'Delete', run: cells.clear },
    ],
    [
      { label: 'Add a set', keys: shortcut('Enter'), run: sets.add },
      {
        id: 'lexicon.merge',
        label: several ? `Merge ${several}` : 'Merge with another set…',
        run: sets.merge,
      },
      { id: 'lexicon.delete', label: `Delete ${several || 'this set'}`, run: sets.remove },
    ],
    [
      {
        id: 'lexicon.sort',
        label: `Sort by ${label}`,
        run: () => (query.sort = { column: key, descending: false }),
      },
      {
        id: 'lexicon.sortDown',
        label: `Sort by ${label}, descending`,
        run: () => (query.sort = { column: key, descending: true }),
      },
      ...(query.sort
        ? [
            {
              id: 'lexicon.unsort' as const,
              label: 'Restore the original order',
              run: () => (query.sort = undefined),
            },
          ]
        : []),
      ...(role === 'reflex' && typeof key === 'number'
        ? [
            ...shift(key, -1),
            ...shift(key, 1),
            { id: 'lexicon.hide' as const, label: `Hide ${label}`, run: () => hide(key) },
          ]
        : []),
    ],
  ]
})

offerCommands(() => Object.fromEntries(groups.value.flat().flatMap(({ id, run }) => (id ? [[id, run]] : []))))
</script>

<template>
  <ContextMenuPortal>
    <ContextMenuContent
      class="popup-menu"
      @close-auto-focus.prevent="dialog ?? revealCursor.trigger({ focus: true })"
    >
      <template v-for="(group, index) in groups" :key="index">
        <ContextMenuSeparator v-if="index > 0" />
        <ContextMenuItem v-for="{ label, keys, run } in group" :key="label" @select="run()">
          {{ label }} <span class="soft">{{ keys }}</span>
        </ContextMenuItem>
      </template>
    </ContextMenuContent>
  </ContextMenuPortal>
</template>
