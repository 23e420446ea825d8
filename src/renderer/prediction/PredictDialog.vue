<script setup lang="ts">
import { Check, CircleAlert } from '@lucide/vue'
import { computed, onBeforeUnmount, reactive, ref, shallowRef, watch } from 'vue'
import { counted } from '../../core/counted.ts'
import {
  type FieldChoice,
  type FieldList,
  type QuestionnaireFormat,
  questionnaireFormatLabels,
} from '../../shared/prediction/contract.ts'
import { ask } from '../app/api.ts'
import { useAttempt } from '../app/attempt.ts'
import { useWorkspace } from '../app/workspace.ts'
import AppDialog from '../components/AppDialog.vue'
import { useReview } from '../review/state.ts'
import { timeLeft } from '../workspace/wording.ts'
import QuestionTable from './QuestionTable.vue'

const emit = defineEmits<{ close: [] }>()
const workspace = useWorkspace()
const { problem, attempt } = useAttempt()

const queue = (workspace.screen === 'review' && useReview().queue) || []
const daughters = workspace.daughters.filter(({ reconstructed }) => !reconstructed)
const choice = reactive<Omit<FieldChoice, 'sets'> & { onlyQueue: boolean }>({
  language: null,
  most: 50,
  onlyQueue: false,
})
const list = shallowRef<FieldList | null>()
const shown = ref(0)
const format = ref<QuestionnaireFormat>('pdf')
const busy = ref<'predicting' | 'saving' | null>(null)
const saved = ref<string | null>()
const language = computed(() => list.value?.languages[shown.value])

// What is saved is what is shown, and that follows from the choices.
watch(choice, () => (list.value = saved.value = null))

async function next(): Promise<void> {
  if (busy.value) return
  const { language: chosen, most, onlyQueue } = choice
  busy.value = language.value ? 'saving' : 'predicting'
  saved.value = null
  if (language.value) saved.value = await attempt(() => ask('prediction.save', format.value))
  else {
    shown.value = 0
    list.value = await attempt(() =>
      ask('prediction.list', { language: chosen, most, sets: onlyQueue ? queue : null }),
    )
  }
  busy.value = null
}

const stop = (): unknown => busy.value === 'predicting' && ask('job.cancel')
const close = (): unknown => stop() || emit('close')
onBeforeUnmount(stop)
</script>

<template>
  <AppDialog title="Predict missing reflexes" width="1040px" @close="close">
    <fieldset class="flex-row choices" :disabled="busy !== null" aria-label="What to predict">
      <label>
        Language
        <select v-model="choice.language">
          <option :value="null">All</option>
          <option v-for="{ id, name } in daughters" :key="id" :value="id">{{ name }}</option>
        </select>
      </label>
      <label>
        Words for each
        <select v-model="choice.most">
          <option v-for="most in [25, 50, 100, 250]" :key="most" :value="most">{{ most }}</option>
          <option :value="null">All</option>
        </select>
      </label>
      <label v-if="queue.length > 0">
        <input v-model="choice.onlyQueue" type="checkbox" />
        Only the {{ counted(queue.length, 'set') }} in Review’s queue
      </label>
    </fieldset>

    <div v-if="list && language" class="result">
      <select
        v-if="list.languages.length > 1"
        v-model="shown"
        size="2"
        class="languages"
        aria-label="Language shown"
      >
        <option v-for="({ name, questions }, place) in list.languages" :key="place" :value="place">
          {{ name }} ({{ questions.length }})
        </option>
      </select>
      <QuestionTable :key="shown" :language />
    </div>
    <p v-else-if="list" class="notice" role="status">These sets lack no reflex that can be predicted.</p>
    <p v-else class="soft">
      Urform predicts each missing word from the other words of its set, and from the protoform if there is
      one. You get a questionnaire for the field, led by the words that would settle most. Nothing is added to
      the project.
    </p>
    <p v-if="list?.tooFew.length" class="soft">
      Too few words in sets to be predicted: {{ list.tooFew.join(', ') }}.
    </p>
    <p v-if="problem" class="notice bad" role="alert"><CircleAlert />{{ problem }}</p>
    <p v-if="saved" class="notice good" role="status"><Check />Saved to {{ saved }}</p>

    <template #actions>
      <div v-if="busy === 'predicting' && workspace.job?.status === 'running'" class="flex-row grow">
        <progress :value="workspace.job.fraction" :aria-label="workspace.job.message" />
        <span class="soft">{{ timeLeft(workspace.job.secondsLeft) }}</span>
      </div>
      <select v-if="language" v-model="format" aria-label="Format">
        <option v-for="(label, name) in questionnaireFormatLabels" :key="name" :value="name">
          {{ label }}
        </option>
      </select>
      <button @click="close">{{ list ? 'Done' : 'Cancel' }}</button>
      <button class="primary" autofocus :aria-disabled="busy !== null" @click="next">
        {{ language ? (busy ? 'Saving…' : 'Save the questionnaire…') : busy ? 'Predicting…' : 'Predict' }}
      </button>
    </template>
  </AppDialog>
</template>

<style scoped>
.choices {
  gap: 18px;
  margin: 0;
  padding: 0;
  border: 0;
}

.choices select {
  margin-left: 4px;
}

.result {
  display: flex;
  gap: 10px;
  height: 440px;
  min-height: 160px;
}

.languages {
  flex: none;
  width: 170px;
  height: auto;
  padding: 2px;
}

.languages option {
  padding: 3px 6px;
  overflow: hidden;
  text-overflow: ellipsis;
}

.notice {
  overflow-wrap: anywhere;
}
</style>
