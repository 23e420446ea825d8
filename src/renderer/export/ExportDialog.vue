<script setup lang="ts">
import { Check, CircleAlert } from '@lucide/vue'
import { ref, shallowRef } from 'vue'
import { messageOf } from '../../core/errors.ts'
import type { ExportFormat } from '../../shared/exporting.ts'
import { exportFormatDetails, exportFormats } from '../../shared/exporting.ts'
import type { ExportResult, ProjectSummary } from '../../shared/workspace.ts'
import { ask } from '../app/api.ts'
import AppDialog from '../components/AppDialog.vue'
import { counted } from '../shell/wording.ts'

defineProps<{ project: ProjectSummary }>()
const emit = defineEmits<{ close: [] }>()

const format = ref<ExportFormat>(exportFormats[0])
const busy = ref(false)
const problem = ref<string | null>(null)
const result = shallowRef<ExportResult | null>(null)

async function write(): Promise<void> {
  if (busy.value) return
  busy.value = true
  problem.value = result.value = null
  try {
    result.value = await ask('export.write', { format: format.value })
  } catch (error) {
    problem.value = messageOf(error)
  } finally {
    busy.value = false
  }
}
</script>

<template>
  <AppDialog title="Export the lexicon" width="520px" @close="emit('close')">
    <p>
      The export holds {{ counted(project.counts.sets, 'set') }} with their reflexes and notes, and the status
      and origin of each protoform.
      <template v-if="project.model !== null">
        Proposals that you have not reviewed are marked as such.
      </template>
    </p>

    <fieldset @keydown.enter.prevent="write">
      <legend>Format</legend>
      <label v-for="name in exportFormats" :key="name">
        <input v-model="format" type="radio" name="format" :value="name" />
        {{ exportFormatDetails[name].label }}
      </label>
    </fieldset>

    <p v-if="problem" class="notice bad" role="alert"><CircleAlert />{{ problem }}</p>
    <div v-if="result" class="result" role="status">
      <p class="notice good"><Check />Exported to {{ result.path }}</p>
      <ul v-if="result.omitted.length > 0" aria-label="Left out">
        <li v-for="item in result.omitted" :key="item">{{ item }}</li>
      </ul>
    </div>

    <template #actions>
      <button @click="emit('close')">{{ result ? 'Done' : 'Cancel' }}</button>
      <button class="primary" :aria-disabled="busy" @click="write">
        {{ busy ? 'Exporting…' : 'Export…' }}
      </button>
    </template>
  </AppDialog>
</template>

<style scoped>
fieldset,
.result {
  display: grid;
  gap: 6px;
}

label {
  display: flex;
  align-items: center;
  gap: 8px;
}

input {
  margin: 0;
}

ul {
  margin: 0;
  padding-left: 18px;
}

.notice {
  overflow-wrap: anywhere;
}
</style>
