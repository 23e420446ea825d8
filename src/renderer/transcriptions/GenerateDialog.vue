<script setup lang="ts">
import { computed, reactive, ref, shallowRef } from 'vue'
import { messageOf } from '../../core/errors.ts'
import type { Answer } from '../../shared/contract.ts'
import { type Stress, type TranscriptionView, usualName } from '../../shared/transcriptions/contract.ts'
import { ask } from '../app/api.ts'
import { useWorkspace } from '../app/workspace.ts'
import AppDialog from '../components/AppDialog.vue'
import { timeLeft } from '../workspace/wording.ts'
import VoiceRow from './VoiceRow.vue'

/** Makes a transcription, or brings an `earlier` one up to date. */
const { earlier } = defineProps<{ earlier: TranscriptionView | null }>()
const emit = defineEmits<{ close: []; done: [] }>()
const workspace = useWorkspace()
const { transcriptions, transcription, languages } = workspace.project!
const source = (earlier ?? transcriptions.find(({ id }) => id === transcription))?.source ?? transcription
const sourceName = transcriptions.find(({ id }) => id === source)?.name

const isTaken = transcriptions.some(({ name }) => name === usualName)
const name = ref(isTaken ? `${usualName} ${transcriptions.length}` : usualName)
const stress = ref<Stress>(earlier?.recipe?.stress ?? 'remove')
const choices = reactive<Record<string, string>>({})
const voices = computed(() => Object.fromEntries(Object.entries(choices).filter(([, voice]) => voice !== '')))
const installed = shallowRef<Answer<'transcriptions.voices'>>()
const refusal = ref('')

/** The job that was shown before this dialog started one is not its own. */
const before = shallowRef<unknown>()
const job = computed(() =>
  before.value !== undefined && workspace.job !== before.value && workspace.job?.kind === 'transcription'
    ? workspace.job
    : null,
)
const running = computed(() => job.value?.status === 'running')

async function findVoices(): Promise<void> {
  try {
    installed.value = await ask('transcriptions.voices')
    const usual = earlier?.recipe?.voices ?? installed.value.suggested
    for (const { id } of languages) choices[id] = usual[id] ?? ''
    refusal.value = ''
  } catch (error) {
    refusal.value = messageOf(error)
  }
}
void findVoices()

async function start(): Promise<void> {
  before.value = workspace.job
  const order = { into: earlier?.id ?? name.value, voices: voices.value, stress: stress.value }
  refusal.value = await ask('transcriptions.generate', order).then(() => '', messageOf)
}
</script>

<template>
  <AppDialog
    :title="earlier ? `Update ${earlier.name}` : 'Make phonemes from spelling'"
    :width="job?.status === 'done' || !installed ? '560px' : '900px'"
    @close="running || job?.status === 'done' ? emit('done') : emit('close')"
  >
    <template v-if="job?.status === 'done'">
      <p class="notice good" role="status">{{ job.message }}</p>
      <p v-for="note in job.notes" :key="note" class="notice warn">{{ note }}</p>
      <p class="soft">
        It is now the current transcription. A generated form is marked <sup>gen.</sup> until you correct or
        confirm it.
      </p>
    </template>
    <template v-else-if="installed">
      <p v-if="earlier" class="soft">
        eSpeak NG reads the forms that are new or changed in {{ sourceName }}, and those whose voice you
        change here. Your corrections stay.
      </p>
      <p v-else class="soft">
        eSpeak NG reads each form of {{ sourceName }} in today’s pronunciation. The spelling stays as it is.
        Copy a language that is written in IPA already.
      </p>
      <fieldset class="voices" :disabled="running">
        <table>
          <thead>
            <tr>
              <th>Language</th>
              <th>Voice</th>
              <th>Examples</th>
            </tr>
          </thead>
          <tbody>
            <VoiceRow
              v-for="language in languages"
              :key="language.id"
              v-model="choices[language.id]!"
              :language
              :voices="installed.voices"
              :source
              :stress
            />
          </tbody>
        </table>
      </fieldset>
      <fieldset class="options flex-row tight" :disabled="running">
        <label v-if="!earlier" class="flex-row tight">Name <input v-model="name" maxlength="100" /></label>
        <label class="flex-row tight">
          <input v-model="stress" type="checkbox" true-value="keep" false-value="remove" /> Keep stress marks
        </label>
      </fieldset>
      <p v-if="job && !running" class="notice bad" role="alert">{{ job.message }}</p>
    </template>
    <p v-else-if="!refusal" class="soft">Looking for eSpeak NG…</p>
    <p v-if="refusal" class="notice" :class="installed ? 'bad' : 'warn'" role="alert">{{ refusal }}</p>

    <template #actions>
      <button
        v-if="job?.status === 'done'"
        class="primary"
        @vue:mounted="$event.el?.focus()"
        @click="emit('done')"
      >
        Done
      </button>
      <template v-else-if="job && running">
        <progress :value="job.fraction" :aria-label="job.message" />
        <span class="soft grow">{{
          [job.message, timeLeft(job.secondsLeft)].filter(Boolean).join(', ')
        }}</span>
        <button @click="ask('job.cancel')">Cancel</button>
      </template>
      <template v-else>
        <button @click="emit('close')">Back</button>
        <button v-if="installed" class="primary" :disabled="Object.keys(voices).length === 0" @click="start">
          Transcribe
        </button>
        <button v-else-if="refusal" class="primary" @click="findVoices">Look again</button>
      </template>
    </template>
  </AppDialog>
</template>

<style scoped>
.voices {
  overflow: auto;
}

table {
  width: 100%;
  border-collapse: collapse;
}

th {
  padding: 2px 12px 2px 0;
  color: var(--ink-soft);
  font-size: 12px;
  text-align: left;
}

.options,
label {
  flex: none;
}

.options {
  gap: 20px;
}
</style>
