<script setup lang="ts">
import { useId } from 'vue'
import { longestName } from '../../shared/merging/contract.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'
import CommitField from '../typing/CommitField.vue'

/** Asks for the user's name within another dialog, if it was missing when that opened. */
const workspace = useWorkspace()
const messages = useMessages()
const isWanted = workspace.state?.author.name === ''
const purpose = useId()

async function store(name: string): Promise<unknown> {
  return name.trim() === '' || messages.attempt(() => ask('author.set', name).then(() => true))
}
</script>

<template>
  <div v-if="isWanted" class="stack tight">
    <label class="flex-row">
      Your name
      <CommitField
        class="grow"
        :value="workspace.state!.author.name"
        :store
        :maxlength="longestName"
        :aria-describedby="purpose"
      />
    </label>
    <p :id="purpose" class="soft">Colleagues see it beside your changes. You need no account.</p>
  </div>
</template>
