<script setup lang="ts">
import { ref } from 'vue'
import { ask } from '../app/api.ts'
import SaveDialog from '../components/SaveDialog.vue'
import NameField from '../merging/NameField.vue'
import { saveFields } from '../typing/unsaved.ts'

const withoutNotes = ref(false)

async function write(): Promise<{ message: string; remarks: string[] } | null> {
  await saveFields()
  const result = await ask('export.copy', { notes: !withoutNotes.value })
  return result && { message: `Saved as ${result.path}`, remarks: result.remarks }
}
</script>

<template>
  <SaveDialog
    v-slot="{ save }"
    title="Save a copy to share"
    width="520px"
    label="Save the copy…"
    busy-label="Saving…"
    :write
  >
    <p>
      Your project remembers what you changed and deleted, so that you can undo it. The copy is a whole
      project as it stands now, without that history. You go on working in the original.
    </p>

    <div class="stack tight">
      <label class="choice" @keydown.enter.prevent="save">
        <input v-model="withoutNotes" type="checkbox" aria-describedby="which-notes" />Leave out my notes
      </label>
      <p id="which-notes" class="soft">
        These are the notes on sets and forms, imported columns of notes, and the comments among sound laws.
        Sources and the reasons for exceptions stay.
      </p>
    </div>
    <NameField />
  </SaveDialog>
</template>
