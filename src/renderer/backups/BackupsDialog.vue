<script setup lang="ts">
import { CircleAlert } from '@lucide/vue'
import { onMounted, ref, shallowRef } from 'vue'
import type { BackupList, BackupSubject, BackupView } from '../../shared/backups/contract.ts'
import { ask } from '../app/api.ts'
import { useAttempt } from '../app/attempt.ts'
import { useMessages } from '../app/messages.ts'
import AppDialog from '../components/AppDialog.vue'
import BackupTable from './BackupTable.vue'
import { moment } from './wording.ts'

const { subject } = defineProps<{ subject: BackupSubject }>()
const emit = defineEmits<{ close: [] }>()
const messages = useMessages()

const list = shallowRef<BackupList | null>(null)
const chosen = shallowRef<BackupView | null>(null)
/** What is under way, in words. */
const activity = ref<string | null>(null)
const { problem, attempt } = useAttempt()

async function perform(words: string, action: () => Promise<void>): Promise<void> {
  if (activity.value !== null) return
  activity.value = words
  await attempt(action)
  activity.value = null
}

async function load(): Promise<void> {
  list.value = await ask('backups.list', subject)
  chosen.value = subject === 'damaged' ? (list.value.backups.find(({ content }) => content) ?? null) : null
}

async function backUp(): Promise<void> {
  await ask('backups.make')
  await load()
}

async function restore(): Promise<void> {
  if (!chosen.value) return
  const { name, time } = chosen.value
  await ask('backups.restore', { subject, name })
  messages.say(`Restored the backup of ${moment(time)}.`)
  emit('close')
}

onMounted(() => perform('Reading the backups…', load))
</script>

<template>
  <AppDialog :title="list ? `Backups of ${list.project}` : 'Backups'" width="760px" @close="emit('close')">
    <template v-if="list?.backups.length">
      <p>
        Restoring takes the whole project back to the chosen backup.
        {{ subject === 'open' ? 'Its present state' : 'The damaged file' }} is kept here too.
      </p>
      <BackupTable v-model="chosen" :backups="list.backups" />
      <p class="soft folder">
        Kept in {{ list.folder }} ·
        <button class="link" @click="perform('', () => ask('backups.showFolder', subject))">
          Show folder
        </button>
      </p>
    </template>
    <p v-else-if="list && subject === 'open'">
      There are no backups yet. Urform makes them as you work, or you can make one now.
    </p>
    <p v-else-if="list" class="folder">
      There are no backups in {{ list.folder }}. If the project was moved or renamed, look for its folder of
      backups in the old place. Each file in it opens as a project.
    </p>
    <p v-if="problem" class="notice bad folder" role="alert"><CircleAlert />{{ problem }}</p>

    <template #actions>
      <button v-if="subject === 'open'" @click="perform('Backing up…', backUp)">Back up now</button>
      <span class="grow soft" role="status">{{ activity }}</span>
      <button @click="emit('close')">Done</button>
      <button class="primary" :disabled="!chosen" @click="perform('Restoring…', restore)">Restore</button>
    </template>
  </AppDialog>
</template>

<style scoped>
.folder {
  overflow-wrap: anywhere;
}
</style>
