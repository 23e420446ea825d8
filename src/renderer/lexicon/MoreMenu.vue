<script setup lang="ts">
import { ChevronDown } from '@lucide/vue'
import {
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuPortal,
  DropdownMenuRoot,
  DropdownMenuTrigger,
} from 'reka-ui'
import { useTemplateRef } from 'vue'
import { type CommandId, labelOf } from '../../shared/workspace/commands.ts'
import '../components/popup-menu.css'
import { useCommands } from '../workspace/commands.ts'

const { run, obstacleTo } = useCommands()
const trigger = useTemplateRef('trigger')

const choices: [CommandId, hint: string][] = [
  ['profiles', 'The sounds that letters stand for'],
  ['lexicon.transcriptions', 'Spelling, phonemes or phones'],
  ['lexicon.sources', 'Where the forms come from'],
  ['bibliography', 'The works that are cited'],
]

// A dialog hands the keyboard back to where it was, so it opens only once the button has it again.
let chosen: CommandId | undefined

function openChosen(): void {
  if (!chosen) return
  trigger.value?.focus()
  run(chosen)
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
          v-for="[id, hint] in choices"
          :key="id"
          :disabled="Boolean(obstacleTo(id))"
          @select="chosen = id"
        >
          {{ labelOf(id) }} <span class="soft">{{ obstacleTo(id) || hint }}</span>
        </DropdownMenuItem>
      </DropdownMenuContent>
    </DropdownMenuPortal>
  </DropdownMenuRoot>
</template>
