<script setup lang="ts">
import { Check, CircleAlert, Undo2 } from '@lucide/vue'
import { computed, nextTick, onMounted, onUnmounted, ref, shallowRef, useTemplateRef } from 'vue'
import { counted } from '../../core/counted.ts'
import { describeDiff } from '../../shared/import/merging.ts'
import type { MergePreview } from '../../shared/merging/contract.ts'
import { ask } from '../app/api.ts'
import { useAttempt } from '../app/attempt.ts'
import { useWorkspace } from '../app/workspace.ts'
import AppDialog from '../components/AppDialog.vue'
import { saveFields } from '../typing/unsaved.ts'
import { useCommands } from '../workspace/commands.ts'
import MergeSummary from './MergeSummary.vue'
import NameField from './NameField.vue'

const { from } = defineProps<{ from: 'file' | 'offered' }>()
const emit = defineEmits<{ close: [] }>()
const workspace = useWorkspace()
const { run } = useCommands()
const { problem, attempt } = useAttempt()

const name = ref('')
const isDropped = ref(false)
const activity = ref<'comparing' | 'merging' | null>(null)
const preview = shallowRef<MergePreview>()
const done = shallowRef<MergePreview & { isStep: boolean }>()
const next = useTemplateRef('next')

const shown = computed(() => done.value ?? preview.value)
const report = computed(() => (shown.value && 'report' in shown.value ? shown.value.report : null))
const imported = computed(() =>
  shown.value && 'diff' in shown.value ? describeDiff(shown.value.diff) : null,
)
const isEmpty = computed(() => report.value?.changes.length === 0 && report.value.disagreements === 0)
const hasNews = computed(() =>
  report.value ? !isEmpty.value || report.value.steps > 0 : !!imported.value?.length,
)
const work = computed(() => {
  const { steps = 0, authors = [] } = report.value ?? {}
  const by = authors.length > 0 ? ` by ${new Intl.ListFormat('en').format(authors)}` : ''
  return steps > 0 ? counted(steps, 'step') + by : 'changes'
})
const obstacle = computed(
  () =>
    workspace.state?.readOnly ??
    (workspace.job?.status === 'running' ? 'A job is running. Wait for it or cancel it, then merge.' : null),
)

async function during(what: 'comparing' | 'merging', work: () => Promise<unknown>): Promise<void> {
  activity.value = what
  await attempt(() => saveFields().then(work))
  activity.value = null
}

async function choose(source: typeof from): Promise<void> {
  const chosen = await attempt(() => ask('merge.choose', source))
  if (!chosen) return name.value || problem.value ? undefined : emit('close')
  name.value = chosen
  isDropped.value = source === 'offered'
  preview.value = undefined
  await during('comparing', async () => (preview.value = await ask('merge.preview')))
}

async function commit(): Promise<void> {
  if (activity.value) return
  await during('merging', async () => (done.value = await ask('merge.commit')))
  await nextTick()
  next.value?.focus()
}

function leaveFor(command: 'undo' | 'openOffered'): void {
  emit('close')
  run(command)
}

function close(): void {
  if (activity.value !== 'merging') emit('close')
}

onMounted(() => choose(from))
onUnmounted(() => ask('merge.end'))
</script>

<template>
  <AppDialog
    v-if="name || problem"
    :title="`${imported ? 'Import' : 'Merge'} ${name}`"
    width="580px"
    @close="close"
  >
    <div v-if="activity === 'comparing' || shown" class="stack" role="status">
      <p v-if="!shown" class="soft">Comparing it with your project…</p>
      <p v-else-if="done" class="notice good">
        <Check />{{ imported ? `Imported: ${imported.join(', ')}.` : `Merged ${work}.` }}
      </p>
      <template v-else-if="imported">
        <p>
          This is not a copy of your project, so the two cannot be merged. You can import its languages, forms
          and sets instead. Its patterns, sound laws and profiles stay behind.
        </p>
        <p class="notice">
          {{ imported.join(' · ') || 'Nothing changes: your project has all of this already.' }}
        </p>
      </template>
      <p v-else-if="!hasNews" class="notice">
        This copy changes nothing: your project has all of its work already.
      </p>
      <p v-else-if="isEmpty">
        This copy brings {{ work }}. Your data stay as they are, but disagreements that were settled there end
        here too.
      </p>
      <p v-else>This copy brings {{ work }}. The file itself is left as it is.</p>
      <MergeSummary v-if="report" :report :is-done="done !== undefined" />
    </div>
    <NameField v-if="report && hasNews && !done" />
    <p v-if="problem" class="notice bad" role="alert"><CircleAlert />{{ problem }}</p>
    <p v-else-if="obstacle && hasNews && !done" class="notice warn"><CircleAlert />{{ obstacle }}</p>

    <template #actions>
      <template v-if="done">
        <button v-if="done.isStep" @click="leaveFor('undo')"><Undo2 />Undo</button>
        <span class="grow" />
        <template v-if="report?.disagreements">
          <button @click="close">Later</button>
          <button ref="next" class="primary" @click="workspace.dialog = 'disagreements'">Settle them…</button>
        </template>
        <button v-else ref="next" class="primary" @click="close">Done</button>
      </template>
      <template v-else>
        <button v-if="isDropped" :disabled="activity === 'merging'" @click="leaveFor('openOffered')">
          Open it instead
        </button>
        <button v-else :aria-disabled="activity !== null" @click="activity || choose('file')">
          Another file…
        </button>
        <span class="grow" />
        <button :disabled="activity === 'merging'" @click="close">Cancel</button>
        <button
          class="primary"
          :disabled="!hasNews || obstacle !== null"
          :aria-disabled="activity !== null"
          @click="commit"
        >
          {{
            imported ? (activity ? 'Importing…' : 'Import') : activity === 'merging' ? 'Merging…' : 'Merge'
          }}
        </button>
      </template>
    </template>
  </AppDialog>
</template>

<style scoped>
.notice {
  overflow-wrap: anywhere;
}
</style>
