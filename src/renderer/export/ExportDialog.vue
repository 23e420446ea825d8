<script setup lang="ts">
import { Check, CircleAlert } from '@lucide/vue'
import { ref, shallowRef } from 'vue'
import { messageOf } from '../../core/errors.ts'
import type { DictionaryFormat } from '../../shared/export/dictionary.ts'
import {
  dictionaryFormatLabels,
  dictionaryFormats,
  entryStatuses,
  entryStatusLabels,
  isDictionaryFormat,
  usualStatuses,
} from '../../shared/export/dictionary.ts'
import type { ExportFormat } from '../../shared/export/formats.ts'
import { exportFormatLabels, exportFormats } from '../../shared/export/formats.ts'
import type { ExportResult, ProjectSummary } from '../../shared/workspace/contract.ts'
import { ask } from '../app/api.ts'
import AppDialog from '../components/AppDialog.vue'
import { counted } from '../workspace/wording.ts'

defineProps<{ project: ProjectSummary }>()
const emit = defineEmits<{ close: [] }>()

const format = ref<ExportFormat | DictionaryFormat>(exportFormats[0])
const include = ref([...usualStatuses])
const derivations = ref(false)
const notes = ref(false)
const busy = ref(false)
const problem = ref<string | null>(null)
const result = shallowRef<ExportResult | null>(null)

async function write(): Promise<void> {
  if (busy.value) return
  busy.value = true
  problem.value = result.value = null
  try {
    result.value = await (isDictionaryFormat(format.value)
      ? ask('export.dictionary', {
          format: format.value,
          include: [...include.value],
          derivations: derivations.value,
          notes: notes.value,
        })
      : ask('export.write', { format: format.value, proposals: include.value.includes('proposed') }))
  } catch (error) {
    problem.value = messageOf(error)
  } finally {
    busy.value = false
  }
}
</script>

<template>
  <AppDialog title="Export the lexicon" width="560px" @close="emit('close')">
    <div class="pair" @keydown.enter.prevent="write">
      <fieldset>
        <legend>Data, to import again</legend>
        <label v-for="name in exportFormats" :key="name" class="choice">
          <input v-model="format" type="radio" name="format" :value="name" />
          {{ exportFormatLabels[name] }}
        </label>
      </fieldset>
      <fieldset>
        <legend>Dictionary, to read and print</legend>
        <label v-for="name in dictionaryFormats" :key="name" class="choice">
          <input v-model="format" type="radio" name="format" :value="name" />
          {{ dictionaryFormatLabels[name] }}
        </label>
      </fieldset>
    </div>

    <fieldset class="pair" :disabled="!isDictionaryFormat(format)" @keydown.enter.prevent="write">
      <legend>What goes into the dictionary</legend>
      <label
        v-for="status in entryStatuses.filter((each) => each !== 'proposed')"
        :key="status"
        class="choice"
      >
        <input v-model="include" type="checkbox" :value="status" />
        {{ entryStatusLabels[status] }}
      </label>
      <label class="choice"
        ><input v-model="derivations" type="checkbox" />Derivations by the sound laws</label
      >
      <label class="choice"><input v-model="notes" type="checkbox" />Working notes</label>
    </fieldset>

    <fieldset @keydown.enter.prevent="write">
      <legend>In any format</legend>
      <label class="choice">
        <input v-model="include" type="checkbox" value="proposed" />
        {{ entryStatusLabels.proposed }}, marked as such
      </label>
    </fieldset>

    <p class="summary">
      <template v-if="isDictionaryFormat(format)">
        The dictionary lists each set under its headword, with reflexes and sources. It ends with the sound
        correspondences, your sound laws, and indexes of glosses and reflexes.
      </template>
      <template v-else>
        The export holds {{ counted(project.counts.sets, 'set') }} with their reflexes and your notes, and the
        status and origin of each protoform.
      </template>
    </p>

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
  align-content: start;
  gap: 6px;
}

.pair {
  display: grid;
  grid-template-columns: 1fr 1fr;
  column-gap: 16px;
}

fieldset:disabled,
.summary {
  color: var(--ink-soft);
}

/* Room for either text, so that the dialog does not move when the format changes. */
.summary {
  min-height: 3lh;
}

ul {
  margin: 0;
  padding-left: 18px;
}

.notice {
  overflow-wrap: anywhere;
}
</style>
