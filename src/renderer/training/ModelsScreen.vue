<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import type { ModelView } from '../../shared/training/contract.ts'
import { tabNames, type TabOf } from '../../shared/workspace/screens.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useWorkspace } from '../app/workspace.ts'
import EmptyState from '../components/EmptyState.vue'
import TabbedScreen from '../components/TabbedScreen.vue'
import LabPane from '../lab/LabPane.vue'
import { useLab } from '../lab/state.ts'
import JobOutcome from './JobOutcome.vue'
import ModelList from './ModelList.vue'
import ModelReport from './ModelReport.vue'
import NotReady from './NotReady.vue'
import TrainingForm from './TrainingForm.vue'
import TrainingRun from './TrainingRun.vue'

const workspace = useWorkspace()
const lab = useLab()
const tab = computed<TabOf<'models'>>({
  get: () => (lab.shown ? 'lab' : 'training'),
  set: (name) => (lab.shown = name === 'lab'),
})

const models = useAnswer(() => ask('models.list'))

/** The model whose report is shown: the one picked from the list, else the current one, else the newest. */
const picked = ref<number | null>(null)
const shown = computed(() => {
  const withId = (wanted?: number | null): ModelView | undefined =>
    models.value?.find(({ id }) => id === wanted)
  return withId(picked.value) ?? withId(workspace.project?.model) ?? models.value?.[0]
})
watch([() => workspace.project?.model, () => workspace.project?.node.proto], () => (picked.value = null))

const running = computed(() =>
  workspace.job?.status === 'running' && ['training', 'tree'].includes(workspace.job.kind)
    ? workspace.job
    : null,
)
/** The lab scores against protoforms. Training can do without them. */
const ready = computed(() =>
  Boolean(workspace.target && workspace.project?.counts[lab.shown ? 'setsWithProtoform' : 'sets']),
)
</script>

<template>
  <TabbedScreen v-model="tab" label="Models and lab" :tabs="tabNames.models">
    <NotReady v-if="!ready && (lab.shown ? !lab.view?.runs.length : !running && models?.length === 0)" />
    <LabPane v-else-if="lab.shown" />
    <div v-else class="models">
      <aside class="flex-column" aria-label="Training and saved models">
        <TrainingForm :ready :running="running !== null" />
        <ModelList
          v-if="models?.length"
          :models
          :shown="running ? undefined : shown?.id"
          @pick="picked = $event"
        />
      </aside>
      <div class="detail flex-column">
        <TrainingRun v-if="running" :job="running" />
        <template v-else>
          <JobOutcome />
          <NotReady v-if="!ready" />
          <ModelReport v-if="shown" :model="shown" />
          <EmptyState v-else-if="models" title="No model yet">
            Choose an effort and press Train. The model learns how protoforms and reflexes correspond in this
            family, then proposes protoforms for you to review.
          </EmptyState>
        </template>
      </div>
    </div>
  </TabbedScreen>
</template>

<style scoped>
.models {
  display: grid;
  grid-template: minmax(0, 1fr) / 330px minmax(0, 1fr);
}

aside,
.detail {
  gap: 18px;
  overflow: auto;
}

aside {
  padding: 18px 16px;
  border-right: 1px solid var(--line);
}

.detail {
  padding: 18px 28px;
}
</style>
