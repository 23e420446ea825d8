<script setup lang="ts">
import { Check, CircleAlert } from '@lucide/vue'
import { ref, shallowRef } from 'vue'
import { messageOf } from '../../core/errors.ts'
import type { CopyResult } from '../../shared/workspace/contract.ts'
import { ask } from '../app/api.ts'
import AppDialog from '../components/AppDialog.vue'

const emit = defineEmits<{ close: [] }>()

const withoutNotes = ref(false)
const busy = ref(false)
const problem = ref<string | null>(null)
const result = shallowRef<CopyResult | null>(null)

async function save(): Promise<void> {
  if (busy.value) return
  busy.value = true
  problem.value = result.value = null
  try {
    result.value = await ask('export.copy', { notes: !withoutNotes.value })
  } catch (error) {
    problem.value = messageOf(error)
  } finally {
    busy.value = false
  }
}
</script>

<template>
  <AppDialog title="Save a copy to share" width="520px" @close="emit('close')">
    <p>
      Your project remembers what you changed and deleted, so that you can undo it. The copy is a whole
      project as it stands now, without that history. You go on working in the original.
    </p>

    <div class="stack">
      <label class="choice" @keydown.enter.prevent="save">
        <input v-model="withoutNotes" type="checkbox" aria-describedby="which-notes" />Leave out my notes
      </label>
      <p id="which-notes" class="soft">
        These are the notes on sets and forms, imported columns of notes, and the comments among sound laws.
        Sources and the reasons for exceptions stay.
      </p>
    </div>

    <p v-if="problem" class="notice bad" role="alert"><CircleAlert />{{ problem }}</p>
    <div v-if="result" class="stack" role="status">
      <p class="notice good"><Check />Saved as {{ result.path }}</p>
      <ul v-if="result.remarks.length > 0">
        <li v-for="remark in result.remarks" :key="remark">{{ remark }}</li>
      </ul>
    </div>

    <template #actions>
      <button @click="emit('close')">{{ result ? 'Done' : 'Cancel' }}</button>
      <button class="primary" :aria-disabled="busy" @click="save">
        {{ busy ? 'Saving…' : 'Save the copy…' }}
      </button>
    </template>
  </AppDialog>
</template>

<style scoped>
.stack {
  display: grid;
  gap: 6px;
}

ul {
  margin: 0;
  padding-left: 18px;
}

.notice {
  overflow-wrap: anywhere;
}
</style>
