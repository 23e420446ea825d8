<script setup lang="ts">
import { ChevronDown } from '@lucide/vue'
import {
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuPortal,
  DropdownMenuRoot,
  DropdownMenuTrigger,
} from 'reka-ui'
import { computed, useTemplateRef } from 'vue'
import { useWorkspace } from '../app/workspace.ts'
import '../components/popup-menu.css'
import { useLexicon } from './state.ts'

const workspace = useWorkspace()
const { dialog } = useLexicon()
const trigger = useTemplateRef('trigger')

const choices = computed(() => [
  {
    label: 'Orthography',
    hint: 'The sounds that letters stand for',
    disabled: !workspace.project?.languages.length,
    open: () => (workspace.dialog = 'profiles'),
  },
  {
    label: 'Transcriptions',
    hint: 'Spelling, phonemes or phones',
    disabled: false,
    open: () => (dialog.value = 'transcriptions'),
  },
  {
    label: 'Sources',
    hint: 'Where the forms come from',
    disabled: !workspace.project?.counts.forms,
    open: () => (dialog.value = 'sources'),
  },
  {
    label: 'Bibliography',
    hint: 'The works that are cited',
    disabled: false,
    open: () => (workspace.dialog = 'bibliography'),
  },
])

// A dialog hands the keyboard back to where it was, so it opens only once the button has it again.
let chosen: (() => unknown) | undefined

function openChosen(): void {
  if (chosen) trigger.value?.focus()
  chosen?.()
  chosen = undefined
}
</script>

<template>
  <DropdownMenuRoot :modal="false">
    <DropdownMenuTrigger as-child>
      <button ref="trigger" title="Orthography, transcriptions and sources">More <ChevronDown /></button>
    </DropdownMenuTrigger>
    <DropdownMenuPortal>
      <DropdownMenuContent class="popup-menu" align="end" :side-offset="4" @close-auto-focus="openChosen">
        <DropdownMenuItem
          v-for="{ label, hint, disabled, open } in choices"
          :key="label"
          :disabled
          @select="chosen = open"
        >
          {{ label }} <span class="soft">{{ hint }}</span>
        </DropdownMenuItem>
      </DropdownMenuContent>
    </DropdownMenuPortal>
  </DropdownMenuRoot>
</template>
