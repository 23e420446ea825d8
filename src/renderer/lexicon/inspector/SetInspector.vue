<script setup lang="ts">
import { counted } from '../../../core/counted.ts'
import EmptyState from '../../components/EmptyState.vue'
import { useSetActions } from '../actions.ts'
import { useLexicon } from '../state.ts'
import SetEditor from './SetEditor.vue'

const lexicon = useLexicon()
const { current, selected, ids, cursor } = lexicon
const { merge, remove } = useSetActions(lexicon)
</script>

<template>
  <EmptyState v-if="selected.length > 1" :title="`${counted(selected.length, 'set')} selected`">
    Merging joins their forms, glosses and notes in the first of them.
    <template #actions>
      <button @click="merge">Merge sets</button>
      <button @click="remove">Delete sets</button>
    </template>
  </EmptyState>
  <SetEditor v-else-if="current" :key="current.id" :set="current" />
  <EmptyState v-else-if="ids.length === 0" title="No set selected">
    The forms, sources and notes of the set under the cursor are shown here.
  </EmptyState>
  <EmptyState v-else-if="cursor.row === ids.length" title="A new set">
    It is added once you type in its row.
  </EmptyState>
</template>
