<script setup lang="ts">
import { CircleAlert } from '@lucide/vue'
import { computed, ref, useTemplateRef } from 'vue'
import { amended, type Hypothesis, type OtherLaws } from '../../core/hypotheses/hypothesis.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useAttempt } from '../app/attempt.ts'
import { useWorkspace } from '../app/workspace.ts'
import AppDialog from '../components/AppDialog.vue'
import IpaPalette from '../components/IpaPalette.vue'
import LawText from '../laws/LawText.vue'
import { usePreview } from '../revisions/preview.ts'
import PreviewPane from '../revisions/PreviewPane.vue'
import { useUnapplied } from '../typing/unapplied.ts'

/** The sound laws as a hypothesis has them, one language at a time. */
const { hypothesis, first = undefined } = defineProps<{ hypothesis: Hypothesis; first?: number }>()
const emit = defineEmits<{ close: [] }>()
const workspace = useWorkspace()
const unapplied = useUnapplied(`laws of hypothesis ${hypothesis.id}`)
const { problem: refusal, attempt } = useAttempt()
const field = useTemplateRef('field')

const languages = computed(() => workspace.family.byBranch(workspace.project!.node))
const language = ref(first ?? languages.value[0] ?? 0)
const line = ref(1)
const system = useAnswer((question) => ask('revisions.system', question), {
  argument: () => ({ under: hypothesis.amendments }),
  isShown: () => true,
})
const storedFor = (id: number): string => system.value?.laws[id] ?? ''
const text = computed({
  get: () => unapplied.get(language.value) ?? storedFor(language.value),
  set: (typed) => unapplied.set(language.value, typed === storedFor(language.value) ? undefined : typed),
})
const edited = computed(() =>
  languages.value.flatMap((id): OtherLaws | [] => {
    const typed = unapplied.get(id)
    return typed === undefined ? [] : { kind: 'laws', language: id, text: typed }
  }),
)
const { preview, problem, isCurrent, confirm } = usePreview(() => ({
  under: hypothesis.amendments,
  added: edited.value,
}))

const isDrafting = ref(false)
async function draft(): Promise<void> {
  const asked = language.value
  isDrafting.value = true
  const drafted = await attempt(() =>
    ask('hypotheses.draft', { under: hypothesis.amendments, language: asked }),
  )
  isDrafting.value = false
  if (drafted === '') refusal.value = 'No change recurs in this language, so there is nothing to draft.'
  else if (drafted && asked === language.value) field.value?.replace(drafted)
}

async function keep(): Promise<void> {
  if (edited.value.length === 0 || !(await confirm())) return
  const amendments = edited.value.reduce(amended, hypothesis.amendments)
  if (
    !(await attempt(() =>
      ask('lexicon.edit', { kind: 'changeHypothesis', hypothesis: hypothesis.id, amendments }),
    ))
  )
    return
  for (const id of languages.value) unapplied.set(id, undefined)
  emit('close')
}
</script>

<template>
  <AppDialog :title="`Sound laws under ${hypothesis.name}`" width="1120px" @close="emit('close')">
    <div class="laws" @keydown.ctrl.enter.prevent="keep" @keydown.meta.enter.prevent="keep">
      <div class="flex-column side">
        <div class="flex-row">
          <select v-model="language" class="grow" aria-label="Language">
            <option v-for="id in languages" :key="id" :value="id">
              {{ workspace.nameOf(id) }}{{ unapplied.get(id) === undefined ? '' : ' (changed)' }}
            </option>
          </select>
          <IpaPalette />
          <button :disabled="isDrafting" @click="draft">{{ isDrafting ? 'Drafting…' : 'Draft' }}</button>
          <button
            :disabled="unapplied.get(language) === undefined"
            @click="field?.replace(storedFor(language))"
          >
            Revert
          </button>
        </div>
        <LawText
          v-if="system"
          :key="language"
          ref="field"
          v-model="text"
          v-model:line="line"
          class="framed"
          :label="`Sound laws of ${workspace.nameOf(language)}`"
          :rules="[]"
          :problem="null"
        />
      </div>
      <div class="flex-column side">
        <p v-if="refusal || problem" class="notice bad" role="alert">
          <CircleAlert />{{ refusal || problem }}
        </p>
        <PreviewPane v-if="preview" :preview :stale="!isCurrent" first="gained" />
      </div>
    </div>
    <template #actions>
      <span class="soft grow">The accepted laws stay as they are.</span>
      <button @click="emit('close')">Close</button>
      <button class="primary" :disabled="edited.length === 0 || (isCurrent && !preview)" @click="keep">
        Try these laws
      </button>
    </template>
  </AppDialog>
</template>

<style scoped>
.laws {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 5fr) minmax(0, 6fr);
  gap: 16px;
  height: min(600px, 92vh - 122px);
}

.side {
  gap: 8px;
}
</style>
