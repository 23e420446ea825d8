<script setup lang="ts">
import { ref } from 'vue'
import { ask } from '../../app/api.ts'
import { useMessages } from '../../app/messages.ts'
import AppDialog from '../../components/AppDialog.vue'

const emit = defineEmits<{ close: [] }>()
const messages = useMessages()
const system = ref('correspondence')

function start(): void {
  emit('close')
  void messages.attempt(() => ask('review.audit', { system: system.value, effort: 'quick' }))
}
</script>

<template>
  <AppDialog title="Audit the protoforms" @close="emit('close')">
    <p>
      Each accepted protoform is judged by a model that learned from four fifths of your sets, and never saw
      that one. Review then lists the forms that fit the rest least: slips, irregular forms and inconsistent
      choices. Nothing is changed.
    </p>
    <div role="radiogroup" aria-label="Judge by">
      <label
        ><input v-model="system" type="radio" name="judge" value="correspondence" /> By correspondence counts,
        which is fast</label
      >
      <label
        ><input v-model="system" type="radio" name="judge" value="urform" /> By networks too, which takes five
        quick trainings</label
      >
    </div>
    <template #actions>
      <button @click="emit('close')">Cancel</button>
      <button class="primary" @click="start">Start the audit</button>
    </template>
  </AppDialog>
</template>

<style scoped>
[role='radiogroup'] {
  display: grid;
  gap: 4px;
}
</style>
