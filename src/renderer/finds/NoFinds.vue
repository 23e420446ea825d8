<script setup lang="ts">
import { computed } from 'vue'
import { counted } from '../../core/counted.ts'
import type { FindList } from '../../shared/finds/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import EmptyState from '../components/EmptyState.vue'
import { useFinding } from './state.ts'

const { list, refused } = defineProps<{ list: FindList; refused: boolean }>()
const workspace = useWorkspace()
const finding = useFinding()

const wording = computed((): [title: string, text: string] => {
  const { from, searched, fruitless } = list
  if (from && 'form' in from && from.isPlaced)
    return ['This form is in a set now', 'Undo takes it out again.']
  if (refused)
    return ['No refused finds', 'A find that you mark as not cognate waits here, and can be offered again.']
  if (workspace.project?.counts.sets === 0)
    return [
      'No sets to search with',
      'Group some forms first. Urform then looks for their cognates under other meanings.',
    ]
  if (finding.from && !from)
    return [
      'Nothing to search with',
      'Only sets with segments, and forms of attested languages with segments, are searched.',
    ]
  if (from && 'form' in from)
    return ['No set fits', 'Its sounds fit no set better than those of any word would.']
  if (searched === 0)
    return [
      'No forms to search',
      'Every form is in a set. Import a language’s dictionary, and Urform looks in it for the reflexes that the sets lack.',
    ]
  if (from && fruitless.length === 0)
    return ['Nothing is missing', 'This set has a reflex in every language that has forms in no set.']
  if (from) return ['No form fits', `Searched: ${fruitless.map(workspace.nameOf).join(', ')}.`]
  return [
    'Nothing beyond chance',
    `The project has ${counted(searched, 'form')} in no set. For weaker matches, search from one set or form in the Lexicon.`,
  ]
})
</script>

<template>
  <EmptyState :title="wording[0]">
    {{ wording[1] }}
    <template #actions>
      <button
        v-if="list.searched === 0 && !refused && !finding.from"
        class="primary"
        @click="workspace.dialog = 'import'"
      >
        Import…
      </button>
      <button @click="workspace.screen = 'lexicon'">Go to Lexicon</button>
    </template>
  </EmptyState>
</template>
