<script setup lang="ts">
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useWorkspace } from '../app/workspace.ts'
import EmptyState from '../components/EmptyState.vue'
import { showLanguage } from '../entries/open.ts'
import { useSetActions } from './actions.ts'
import { useLexicon } from './state.ts'

const workspace = useWorkspace()
const lexicon = useLexicon()
const { dialog, panel, query, showAll } = lexicon
const { add } = useSetActions(lexicon)
const problem = useAnswer((asked) => ask('lexicon.searchProblem', asked), { argument: () => ({ ...query }) })
const dictionaries = useAnswer(() => ask('entries.dictionaries'))
</script>

<template>
  <EmptyState v-if="workspace.project?.counts.sets" title="No set matches">
    {{ problem ?? 'Try fewer letters, another way of matching, or another filter.' }}
    <template #actions><button @click="showAll">Show all sets</button></template>
  </EmptyState>
  <EmptyState v-else-if="workspace.project?.counts.forms" title="No form is in a cognate set yet">
    Urform can suggest the sets, meaning by meaning. Or make them yourself from the unassigned forms.
    <template #actions>
      <button class="primary" @click="workspace.screen = 'cognates'">Find cognates</button>
      <button @click="panel = 'loose'">Show unassigned forms</button>
      <button v-if="dictionaries?.length" @click="showLanguage()">Show the dictionary</button>
    </template>
  </EmptyState>
  <EmptyState v-else-if="workspace.project?.languages.length" title="No cognate sets yet">
    Add a set and type its forms, or paste rows from a spreadsheet into it.
    <template #actions>
      <button class="primary" @click="add">Add the first set</button>
      <button @click="workspace.dialog = 'import'">Import a table…</button>
    </template>
  </EmptyState>
  <EmptyState v-else title="This project is empty">
    Import your cognate sets from a table or a wordlist, or name your languages and type the sets here.
    <template #actions>
      <button class="primary" @click="workspace.dialog = 'import'">Import a table…</button>
      <button @click="dialog = 'languages'">Add languages…</button>
    </template>
  </EmptyState>
</template>
