<script setup lang="ts">
import { CircleAlert } from '@lucide/vue'
import { computed, ref, watch } from 'vue'
import { describeRevision, type Revision } from '../../core/revisions/revision.ts'
import { tidied } from '../../core/revisions/symbols.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useAttempt } from '../app/attempt.ts'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'
import AppDialog from '../components/AppDialog.vue'
import { useCorrespondences } from '../correspondences/state.ts'
import { useHypotheses } from '../hypotheses/state.ts'
import { fieldsOf, revisionOf } from './fields.ts'
import { usePreview } from './preview.ts'
import PreviewPane from './PreviewPane.vue'
import RevisionFields from './RevisionFields.vue'

/** Renames, merges or splits a proto-sound, in the accepted reconstruction or under a `hypothesis`. */
const props = defineProps<{ initial: Revision; hypothesis: number | null }>()
const emit = defineEmits<{ close: [] }>()
const workspace = useWorkspace()
const messages = useMessages()
const screen = useCorrespondences()
const hypotheses = useHypotheses()

const fields = ref(fieldsOf(props.initial))
const where = ref<number | 'accepted' | 'new'>(props.hypothesis ?? 'accepted')
const name = ref('')
const chosen = computed(() => hypotheses.all.find(({ id }) => id === where.value))
/** It stays as it is while the revision is stored, or that would be previewed on top of itself. */
const under = ref(chosen.value?.amendments ?? [])
watch(where, () => (under.value = chosen.value?.amendments ?? []))

const system = useAnswer((question) => ask('revisions.system', question), {
  argument: () => ({ under: under.value }),
  isShown: () => true,
})
watch(system, (found) => (fields.value.sound ||= found?.sounds[0]?.sound ?? ''))

const wanted = computed(() => revisionOf(fields.value))
const revision = computed(() => (typeof wanted.value === 'string' ? null : tidied(wanted.value)))
const busy = ref(false)
// With nothing added yet, the reflexes are derived while the linguist types.
const live = usePreview(() => ({ under: under.value, added: revision.value ? [revision.value] : [] }))
const { isCurrent, confirm } = live
const preview = computed(() => (revision.value && !live.isIdle.value ? live.preview.value : null))
const problem = computed(() => (revision.value ? live.problem.value : ''))
const { problem: refusal, attempt } = useAttempt()
watch([revision, where, name], () => (refusal.value = ''))

async function store(made: Revision): Promise<boolean> {
  const at = workspace.target!.id
  const label = describeRevision(made)
  if (where.value === 'accepted') {
    await ask('revisions.apply', { at, revision: made })
    messages.say(`${label}.`)
    return true
  }
  const { created } = await ask(
    'lexicon.edit',
    where.value === 'new'
      ? { kind: 'addHypothesis', at, name: name.value.trim() || label.slice(0, 200), amendments: [made] }
      : { kind: 'changeHypothesis', hypothesis: where.value, amendments: [...under.value, made] },
  )
  hypotheses.show(created ?? Number(where.value))
  screen.tab = 'hypotheses'
  return true
}

async function apply(): Promise<void> {
  if (busy.value) return
  busy.value = true
  if ((await confirm()) && revision.value && (await attempt(() => store(revision.value!)))) emit('close')
  busy.value = false
}

function onEnter({ target, isComposing }: KeyboardEvent): void {
  if (!isComposing && target instanceof HTMLInputElement && target.matches('.symbol, .environment, .name'))
    void apply()
}
</script>

<template>
  <AppDialog title="Revise a proto-sound" width="940px" @close="emit('close')">
    <div class="revision flex-column" @keydown.enter="onEnter">
      <RevisionFields v-model="fields" :sounds="system?.sounds ?? []" :under />
      <p v-if="refusal || (problem && !busy)" class="notice bad" role="alert">
        <CircleAlert />{{ refusal || problem }}
      </p>
      <PreviewPane v-if="preview" :preview :stale="!isCurrent" />
      <p v-else-if="!problem" class="soft" role="status">
        {{ typeof wanted === 'string' ? wanted : 'Working out what that changes…' }}
      </p>
    </div>
    <template #actions>
      <label class="flex-row">
        In
        <select v-model="where" aria-label="Where to revise">
          <option value="accepted">the accepted reconstruction</option>
          <option v-for="each in hypotheses.all" :key="each.id" :value="each.id">
            the hypothesis {{ each.name }}
          </option>
          <option value="new">a new hypothesis</option>
        </select>
      </label>
      <input
        v-if="where === 'new'"
        v-model="name"
        class="name"
        aria-label="Name of the hypothesis"
        placeholder="Its name"
        maxlength="200"
        @keydown.enter="onEnter"
      />
      <span class="soft grow">
        {{
          where === 'accepted'
            ? 'One step, which Undo takes back.'
            : 'The accepted reconstruction stays as it is.'
        }}
      </span>
      <button @click="emit('close')">Cancel</button>
      <button
        class="primary"
        :disabled="!revision || (isCurrent && !preview)"
        :aria-busy="busy"
        @click="apply"
      >
        {{ where === 'accepted' ? 'Revise' : 'Try it' }}
      </button>
    </template>
  </AppDialog>
</template>

<style scoped>
.revision {
  gap: 10px;
  height: min(640px, 92vh - 122px);
}

select {
  max-width: 260px;
}
</style>
