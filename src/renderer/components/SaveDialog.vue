<script setup lang="ts">
import { Check, CircleAlert } from '@lucide/vue'
import { ref, shallowRef } from 'vue'
import { useAttempt } from '../app/attempt.ts'
import AppDialog from './AppDialog.vue'

interface Saved {
  message: string
  remarks: string[]
}

/** A dialog that writes a file, and stays open to tell how that went. The slot holds its options. */
const {
  write,
  remarksLabel = undefined,
  stop = undefined,
} = defineProps<{
  title: string
  label: string
  busyLabel: string
  remarksLabel?: string
  /** Answers null if the user picks no file. */
  write: () => Promise<Saved | null>
  /** Cancels a `write` that is under way. */
  stop?: () => void
}>()
const emit = defineEmits<{ close: [] }>()
const { problem, attempt } = useAttempt()
const busy = ref(false)
const saved = shallowRef<Saved | null>()

async function save(): Promise<void> {
  if (busy.value) return
  busy.value = true
  saved.value = null
  saved.value = await attempt(write)
  busy.value = false
}

/** While it writes, Cancel and Escape stop that, and the dialog stays. */
function close(): void {
  if (busy.value && stop) stop()
  else emit('close')
}
</script>

<template>
  <AppDialog :title @close="close">
    <slot :save />
    <p v-if="problem" class="notice bad" role="alert"><CircleAlert />{{ problem }}</p>
    <div v-if="saved" class="stack tight" role="status">
      <p class="notice good"><Check />{{ saved.message }}</p>
      <ul v-if="saved.remarks.length > 0" :aria-label="remarksLabel">
        <li v-for="remark in saved.remarks" :key="remark">{{ remark }}</li>
      </ul>
    </div>

    <template #actions>
      <slot v-if="busy" name="progress" />
      <button @click="close">{{ saved ? 'Done' : 'Cancel' }}</button>
      <button class="primary" :aria-disabled="busy" @click="save">{{ busy ? busyLabel : label }}</button>
    </template>
  </AppDialog>
</template>

<style scoped>
ul {
  padding-left: 18px;
}

.notice {
  overflow-wrap: anywhere;
}
</style>
