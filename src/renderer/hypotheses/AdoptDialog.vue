<script setup lang="ts">
import { CircleAlert } from '@lucide/vue'
import { computed, ref } from 'vue'
import { describeAmendment, type Hypothesis } from '../../core/hypotheses/hypothesis.ts'
import type { Concordance } from '../../shared/hypotheses/contract.ts'
import { ask } from '../app/api.ts'
import { useAttempt } from '../app/attempt.ts'
import { useWorkspace } from '../app/workspace.ts'
import AppDialog from '../components/AppDialog.vue'
import { writeProtoform } from '../profiles/writing.ts'
import { usePreview } from '../revisions/preview.ts'
import PreviewPane from '../revisions/PreviewPane.vue'
import SaveList from './SaveList.vue'
import { useHypotheses } from './state.ts'

/** All that a hypothesis changes, before it becomes the accepted reconstruction. */
const { hypothesis } = defineProps<{ hypothesis: Hypothesis }>()
const emit = defineEmits<{ close: [] }>()
const workspace = useWorkspace()
const hypotheses = useHypotheses()
const { preview, problem, isCurrent } = usePreview(() => ({ under: [], added: hypothesis.amendments }))
const { problem: refusal, attempt } = useAttempt()
const busy = ref(false)

const concordance = computed((): Concordance => ({
  name: hypothesis.name,
  amendments: hypothesis.amendments.map((each) => describeAmendment(each, workspace.nameOf)),
  forms: (preview.value?.forms ?? []).map(({ name, before, after }) => ({
    set: name,
    before: `*${writeProtoform(before)}`,
    after: `*${writeProtoform(after)}`,
  })),
}))

async function adopt(): Promise<void> {
  if (busy.value) return
  busy.value = true
  const adopted = { hypothesis: hypothesis.id, concordance: concordance.value }
  if (await attempt(() => ask('hypotheses.adopt', hypothesis.id))) {
    hypotheses.adopted = adopted
    emit('close')
  }
  busy.value = false
}
</script>

<template>
  <AppDialog :title="`Adopt ${hypothesis.name}`" width="860px" @close="emit('close')">
    <div class="adoption flex-column">
      <p v-if="refusal || (problem && !busy)" class="notice bad" role="alert">
        <CircleAlert />{{ refusal || problem }}
      </p>
      <PreviewPane v-if="preview" :preview :stale="!isCurrent" />
      <p v-else-if="!problem" class="soft" role="status">Working out what that changes…</p>
    </div>
    <template #actions>
      <SaveList v-if="concordance.forms.length > 0" :concordance />
      <span class="soft grow">One step, which Undo takes back.</span>
      <button autofocus @click="emit('close')">Cancel</button>
      <button class="primary" :disabled="!preview" :aria-busy="busy" @click="adopt">Adopt</button>
    </template>
  </AppDialog>
</template>

<style scoped>
.adoption {
  gap: 10px;
  height: min(560px, 92vh - 122px);
}
</style>
