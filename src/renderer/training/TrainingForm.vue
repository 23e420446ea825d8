<script setup lang="ts">
import { computedAsync } from '@vueuse/core'
import { computed, ref, useTemplateRef, watch } from 'vue'
import { counted } from '../../core/counted.ts'
import { devices, efforts, type TrainingSettings } from '../../core/training/settings.ts'
import { trainingSettings } from '../../shared/training/contract.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'
import DoctorDialog from './DoctorDialog.vue'
import SettingsFields from './SettingsFields.vue'
import { deviceLabels, effortWording } from './wording.ts'
import { offerCommands } from '../workspace/offers.ts'

defineProps<{ ready: boolean; running: boolean }>()
const workspace = useWorkspace()
const messages = useMessages()

const settings = ref<TrainingSettings>(trainingSettings.parse({}))
const advanced = ref(false)
const examining = ref(false)
const starting = ref(false)

const systems = computedAsync(() => ask('models.systems'), [], { onError: messages.fail })
const unsupervised = computed(() =>
  systems.value.every(({ name, unsupervised }) => unsupervised || name !== settings.value.system),
)
const lacksProtoforms = computed(() => workspace.project?.counts.setsWithProtoform === 0)
const usual = settings.value.system

// The form shows how the last training was set, also if that was an update or began before the form was drawn.
const trained = computed(() => workspace.job?.settings)
watch(
  () => JSON.stringify(trained.value),
  () => trained.value && (settings.value = structuredClone(trained.value)),
  { immediate: true },
)

async function train({ submitter }: SubmitEvent): Promise<void> {
  if (starting.value) return
  starting.value = true
  messages.dismiss()
  await messages.attempt(() =>
    ask(submitter?.id === 'train-tree' ? 'models.trainTree' : 'models.train', settings.value),
  )
  starting.value = false
}

const form = useTemplateRef('form')
offerCommands(() => ({
  'models.settings': () => form.value?.querySelector<HTMLElement>('input:checked')?.focus(),
  'models.devices': () => (advanced.value = examining.value = true),
}))
</script>

<template>
  <form ref="form" aria-labelledby="training-title" @submit.prevent="train">
    <h2 id="training-title">Train a model</h2>
    <template v-if="workspace.project && workspace.target && lacksProtoforms">
      <p class="soft">
        It learns to reconstruct {{ workspace.target.name }} from the reflexes alone:
        {{ counted(workspace.project.counts.sets, 'set') }} in
        {{ counted(workspace.daughters.length, 'daughter language') }}, none with a protoform.
      </p>
      <p v-if="unsupervised" class="notice">
        Review already proposes from the reflexes, and learns from each protoform that you accept. Training
        adds to that once you have some dozens.
      </p>
      <p v-else class="notice warn">
        This system needs protoforms. Under Advanced, choose {{ usual }}, which does not.
      </p>
    </template>
    <p v-else-if="workspace.project && workspace.target" class="soft">
      It learns to reconstruct {{ workspace.target.name }} from
      {{ counted(workspace.daughters.length, 'daughter language') }}: from every set with a reflex, and from
      the protoforms that are accepted. Where there are enough, it is tested on some before it learns them.
      Your decisions stay as they are.
    </p>

    <fieldset :disabled="running">
      <legend>Effort</legend>
      <label v-for="effort in efforts" :key="effort" class="effort">
        <input v-model="settings.effort" type="radio" name="effort" :value="effort" />
        <span>{{ effortWording[effort].label }}</span>
        <span class="soft">{{ effortWording[effort].meaning }}</span>
      </label>
    </fieldset>

    <details :open="advanced" @toggle="advanced = $event.newState === 'open'">
      <summary>Advanced</summary>
      <fieldset class="advanced field-grid" :disabled="running">
        <SettingsFields v-model="settings" class="system" />
        <label for="training-seed">Seed</label>
        <input
          id="training-seed"
          v-model.number="settings.seed"
          type="number"
          min="0"
          :max="2 ** 32 - 1"
          required
          @invalid="advanced = true"
        />
        <p class="soft">On one computer, the same seed and data give the same model.</p>
        <label for="training-device">Device</label>
        <select id="training-device" v-model="settings.device">
          <option v-for="device in devices" :key="device" :value="device">{{ deviceLabels[device] }}</option>
        </select>
        <p><button type="button" class="link" @click="examining = true">Check the devices…</button></p>
      </fieldset>
    </details>

    <button data-command="models.train" class="primary" :disabled="!ready || running">Train</button>
    <button
      v-if="workspace.family.nodes.length > 1"
      id="train-tree"
      data-command="models.trainTree"
      :disabled="!ready || running"
      title="Trains a model with these settings at every node that has enough protoforms, from the leaves up"
    >
      Reconstruct the whole tree
    </button>
    <DoctorDialog v-if="examining" @close="examining = false" />
  </form>
</template>

<style scoped>
form {
  display: grid;
  gap: 10px;
}

.effort {
  display: grid;
  grid-template-columns: auto 1fr;
  align-items: center;
  column-gap: 8px;
  padding: 4px 8px;
  border-radius: var(--radius);
}

.effort:has(:checked) {
  background: var(--accent-wash);
}

.effort input {
  margin: 0;
}

.effort .soft,
.advanced p {
  grid-column: 2;
  font-size: 12px;
}

.advanced {
  margin-top: 8px;
}

.system {
  grid-column: 1 / -1;
}

button.primary {
  min-height: 32px;
}
</style>
