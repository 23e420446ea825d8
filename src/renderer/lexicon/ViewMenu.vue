<script setup lang="ts">
import { Check, ChevronDown } from '@lucide/vue'
import {
  DropdownMenuCheckboxItem,
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuPortal,
  DropdownMenuRadioGroup,
  DropdownMenuRadioItem,
  DropdownMenuRoot,
  DropdownMenuSeparator,
  DropdownMenuTrigger,
} from 'reka-ui'
import { computed } from 'vue'
import { useViews } from '../app/views.ts'
import { useWorkspace } from '../app/workspace.ts'
import '../components/popup-menu.css'
import { offerCommands } from '../workspace/offers.ts'
import { shortcut } from '../workspace/wording.ts'
import { foldLowestSubgroups, subgroupsInView, toggleSubgroup } from './folding.ts'
import { useLexicon } from './state.ts'

const workspace = useWorkspace()
const views = useViews()
const { ids, revealCursor } = useLexicon()
const subgroups = computed(subgroupsInView)
const layouts = { columns: 'A column for each language', compact: 'Compact: only the forms' }
const layout = computed(() => (views.isCompact ? 'compact' : 'columns'))

offerCommands(() => ({
  'lexicon.compact': () => (views.isCompact = !views.isCompact),
  'lexicon.names': () => (views.hasFullNames = !views.hasFullNames),
  'lexicon.witnesses': () => (views.hasOnlyWitnesses = !views.hasOnlyWitnesses),
  ...(subgroups.value.length > 0 && {
    'lexicon.foldLowest': foldLowestSubgroups,
    'lexicon.unfold': () => (views.foldedInLexicon = []),
  }),
}))

function toGrid(event: Event): void {
  if (ids.value.length === 0) return
  event.preventDefault()
  void revealCursor.trigger({ focus: true })
}
</script>

<template>
  <DropdownMenuRoot :modal="false">
    <DropdownMenuTrigger as-child>
      <button title="Columns or a compact list, and subgroups">View <ChevronDown /></button>
    </DropdownMenuTrigger>
    <DropdownMenuPortal>
      <DropdownMenuContent class="popup-menu" align="end" :side-offset="4" @close-auto-focus="toGrid">
        <DropdownMenuRadioGroup
          :model-value="layout"
          @update:model-value="views.isCompact = $event === 'compact'"
        >
          <DropdownMenuRadioItem v-for="(label, value) in layouts" :key="value" :value>
            <Check /> <span class="grow">{{ label }}</span>
            <span v-if="value !== layout" class="soft">{{ shortcut('L') }}</span>
          </DropdownMenuRadioItem>
        </DropdownMenuRadioGroup>
        <DropdownMenuSeparator />
        <DropdownMenuCheckboxItem v-model="views.hasFullNames" :disabled="!views.isCompact">
          <Check /> Names in full
        </DropdownMenuCheckboxItem>
        <DropdownMenuCheckboxItem v-if="workspace.others.length > 0" v-model="views.hasOnlyWitnesses">
          <Check /> Only the witnesses
        </DropdownMenuCheckboxItem>
        <template v-if="subgroups.length > 0">
          <DropdownMenuSeparator />
          <DropdownMenuCheckboxItem
            v-for="{ id, name } in subgroups"
            :key="id"
            :model-value="views.foldedInLexicon.includes(id)"
            @select.prevent="toggleSubgroup(id)"
          >
            <Check /> Fold {{ name }}
          </DropdownMenuCheckboxItem>
          <DropdownMenuSeparator />
          <DropdownMenuItem @select="foldLowestSubgroups">Fold the lowest subgroups</DropdownMenuItem>
          <DropdownMenuItem @select="views.foldedInLexicon = []">Unfold all</DropdownMenuItem>
        </template>
      </DropdownMenuContent>
    </DropdownMenuPortal>
  </DropdownMenuRoot>
</template>
