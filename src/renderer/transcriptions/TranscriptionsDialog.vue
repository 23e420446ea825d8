<script setup lang="ts">
import { Trash2 } from '@lucide/vue'
import { computed, ref } from 'vue'
import { counted } from '../../core/counted.ts'
import type { TranscriptionView } from '../../shared/transcriptions/contract.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useAttempt } from '../app/attempt.ts'
import { useWorkspace } from '../app/workspace.ts'
import AppDialog from '../components/AppDialog.vue'
import CommitField from '../typing/CommitField.vue'
import GenerateDialog from './GenerateDialog.vue'

const emit = defineEmits<{ close: [] }>()
const workspace = useWorkspace()
const transcriptions = computed(() => workspace.project?.transcriptions ?? [])
const counts = useAnswer(() => ask('transcriptions.counts'))
const { problem, attempt } = useAttempt()
const generating = ref<TranscriptionView | 'new' | null>(null)
const removing = ref<number | null>(null)
const toRemove = computed(() => transcriptions.value.find(({ id }) => id === removing.value))

/** Tells whether the change was made. */
async function change(request: Promise<unknown>): Promise<boolean> {
  await attempt(() => request)
  return problem.value === ''
}

function describe({ id, source }: TranscriptionView): string {
  const { forms = 0, generated = 0, outdated = 0 } = counts.value?.[id] ?? {}
  const missing = (workspace.project?.counts.forms ?? 0) - forms
  const from = transcriptions.value.find((other) => other.id === source)?.name
  const figures = [
    [generated, from ? `generated from ${from}` : 'generated'],
    [outdated, 'outdated'],
    [missing, 'missing'],
  ] as const
  const told = figures.flatMap(([count, what]) => (count > 0 ? `${count.toLocaleString('en')} ${what}` : []))
  return counts.value?.[id] ? [counted(forms, 'form'), ...told].join(' · ') : ''
}
</script>

<template>
  <GenerateDialog
    v-if="generating"
    :earlier="generating === 'new' ? null : generating"
    @close="generating = null"
    @done="emit('close')"
  />
  <AppDialog v-else title="Transcriptions" width="720px" @close="emit('close')">
    <p class="soft">
      A form can be written in several ways, such as in spelling and in phonemes. Every screen and every
      export uses the current transcription. Each has its own alignments, patterns, sound laws and models.
    </p>
    <ul>
      <li v-for="one in transcriptions" :key="one.id" class="flex-row">
        <input
          type="radio"
          name="current-transcription"
          :checked="one.id === workspace.project?.transcription"
          :disabled="workspace.job?.status === 'running'"
          :aria-label="`Use ${one.name}`"
          @change="change(ask('lexicon.edit', { kind: 'chooseTranscription', transcription: one.id }))"
        />
        <CommitField
          :value="one.name"
          maxlength="100"
          :aria-label="`Name of ${one.name}`"
          :store="
            (name) =>
              change(ask('lexicon.edit', { kind: 'renameTranscription', transcription: one.id, name }))
          "
        />
        <span class="soft grow">{{ describe(one) }}</span>
        <button v-if="one.source" :aria-label="`Update ${one.name}`" @click="generating = one">
          Update…
        </button>
        <button
          v-if="transcriptions.length > 1"
          class="quiet"
          :aria-label="`Remove ${one.name}`"
          @click="removing = one.id"
        >
          <Trash2 />
        </button>
      </li>
    </ul>
    <p v-if="toRemove" class="notice warn" role="alert">
      <span class="grow">
        Remove {{ toRemove.name }} with its alignments, patterns and sound laws?
        <template v-if="counts?.[toRemove.id]?.only">
          This deletes {{ counted(counts[toRemove.id]!.only, 'form') }} that no other transcription has.
        </template>
      </span>
      <button
        @click="
          change(ask('lexicon.edit', { kind: 'removeTranscription', transcription: toRemove.id })).then(
            () => (removing = null),
          )
        "
      >
        Remove
      </button>
      <button @click="removing = null">Keep</button>
    </p>
    <p v-if="problem" class="notice bad" role="alert">{{ problem }}</p>
    <template #actions>
      <button autofocus :disabled="!workspace.project?.counts.forms" @click="generating = 'new'">
        Make phonemes from spelling…
      </button>
      <span class="grow" />
      <button class="primary" @click="emit('close')">Done</button>
    </template>
  </AppDialog>
</template>

<style scoped>
ul {
  list-style: none;
}

li {
  padding: 4px 0;
  border-top: 1px solid var(--line);
  font-variant-numeric: tabular-nums;
}

input:not([type]) {
  width: 150px;
}
</style>
