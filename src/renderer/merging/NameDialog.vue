<script setup lang="ts">
import { CircleAlert } from '@lucide/vue'
import { ref } from 'vue'
import { longestName } from '../../shared/merging/contract.ts'
import { ask } from '../app/api.ts'
import { useAttempt } from '../app/attempt.ts'
import { useWorkspace } from '../app/workspace.ts'
import AppDialog from '../components/AppDialog.vue'

const emit = defineEmits<{ close: [] }>()
const name = ref(useWorkspace().state?.author.name ?? '')
const { problem, attempt } = useAttempt()

async function save(): Promise<void> {
  await attempt(() => ask('author.set', name.value).then(() => emit('close')))
}
</script>

<template>
  <AppDialog title="Your name" width="440px" @close="emit('close')">
    <form id="author" class="stack" @submit.prevent="save">
      <input v-model="name" aria-label="Your name" aria-describedby="name-purpose" :maxlength="longestName" />
      <p id="name-purpose" class="soft">
        It is shown beside your changes and notes, the earlier ones too, so that colleagues know whose they
        are. It is kept on this computer and in the projects that you edit. You need no account.
      </p>
    </form>
    <p v-if="problem" class="notice bad" role="alert"><CircleAlert />{{ problem }}</p>
    <template #actions>
      <button @click="emit('close')">Cancel</button>
      <button class="primary" form="author" :disabled="name.trim() === ''">Save</button>
    </template>
  </AppDialog>
</template>
