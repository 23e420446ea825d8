<script setup lang="ts">
import { ChevronRight } from '@lucide/vue'
import {
  ContextMenuContent,
  ContextMenuItem,
  ContextMenuPortal,
  ContextMenuSeparator,
  ContextMenuSub,
  ContextMenuSubContent,
  ContextMenuSubTrigger,
} from 'reka-ui'
import { computed } from 'vue'
import { counted } from '../../../core/counted.ts'
import type { CommandId } from '../../../shared/workspace/commands.ts'
import { useWorkspace } from '../../app/workspace.ts'
import '../../components/popup-menu.css'
import { shortcut } from '../../workspace/wording.ts'
import { useSetActions } from '../actions.ts'
import { shownText } from '../cells.ts'
import { toggleSubgroup } from '../folding.ts'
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
const { columns, cursor, current, selected, select, query, dialog, revealCursor } = lexicon
const cells = useRangeActions(lexicon)
const sets = useSetActions(lexicon)

/** Puts a language in the place of the sister that is shown beside it. */
function shift(language: number, step: number): Choice[] {
  const { family } = workspace
  const sisters = columns.value.filter(
    ({ key, role, isListed }) =>
      role === 'reflex' && !isListed && family.parentOf(Number(key)) === family.parentOf(language),
  )
  const at = sisters.findIndex(({ key }) => key === language)
  const position = family.languages.findIndex(({ id }) => id === sisters[at + step]?.key)
  if (position < 0) return []
  const label = `Move column ${step < 0 ? 'left' : 'right'}`
  return [
    {
      id: step < 0 ? 'lexicon.left' : 'lexicon.right',
      label,
      run: () => workspace.edit({ kind: 'moveLanguage', language, position }),
    },
  ]
}

/** Folds or unfolds the subgroup that a language heads, or else folds the one that it is in. */
function fold(language: number): Choice[] {
  const heads = (node: number): number => columns.value.findIndex(({ key, folded }) => key === node && folded)
  const column = [language, ...workspace.family.ancestorsOf(language)].map(heads).find((index) => index >= 0)
  const subgroup = columns.value[column ?? -1]
  if (!subgroup) return []
  const label = `${subgroup.folded?.length ? 'Unfold' : 'Fold'} ${subgroup.label}`
  return [{ id: 'lexicon.fold', label, run: () => toggleSubgroup(Number(subgroup.key)) }]
}

/** The languages that the compact view does not list for the set under the cursor. */
const lacking = computed(() =>
  columns.value
    .map((column, index) => ({ ...column, index }))
    .filter(
      ({ key, role, isListed }) =>
        isListed && role === 'reflex' && current.value && !shownText(current.value, key),
    )
    .sort((one, other) => one.label.localeCompare(other.label)),
)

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
            ...fold(key),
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
      <template v-if="lacking.length > 0">
        <ContextMenuSub>
          <ContextMenuSubTrigger>Add a form in <ChevronRight /></ContextMenuSubTrigger>
          <ContextMenuPortal>
            <ContextMenuSubContent class="popup-menu">
              <ContextMenuItem
                v-for="{ index, label } in lacking"
                :key="index"
                @select="select({ column: index })"
              >
                {{ label }}
              </ContextMenuItem>
            </ContextMenuSubContent>
          </ContextMenuPortal>
        </ContextMenuSub>
        <ContextMenuSeparator />
      </template>
      <template v-for="(group, index) in groups" :key="index">
        <ContextMenuSeparator v-if="index > 0" />
        <ContextMenuItem v-for="{ label, keys, run } in group" :key="label" @select="run()">
          {{ label }} <span class="soft">{{ keys }}</span>
        </ContextMenuItem>
      </template>
    </ContextMenuContent>
  </ContextMenuPortal>
</template>
