<script setup lang="ts">
import { ArrowDown, ArrowUp, CircleAlert, CircleHelp } from '@lucide/vue'
import { computed, nextTick, ref, shallowRef, useTemplateRef, watch } from 'vue'
import { counted } from '../../core/counted.ts'
import type { Trial, TrialList } from '../../shared/laws/contract.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useWorkspace } from '../app/workspace.ts'
import IpaPalette from '../components/IpaPalette.vue'
import OutdatedText from '../typing/OutdatedText.vue'
import { shortcut } from '../workspace/wording.ts'
import type { Daughter } from './daughters.ts'
import DraftDialog from './DraftDialog.vue'
import LawText from './LawText.vue'
import NotationHelp from './NotationHelp.vue'
import TrialPane from './TrialPane.vue'
import SourceSplits from '../sources/SourceSplits.vue'

/** One daughter's laws beside what they do. */
const { daughter } = defineProps<{ daughter: Daughter }>()
const emit = defineEmits<{ type: [text: string]; apply: [] }>()

const workspace = useWorkspace()
const pageSize = 40
const field = useTemplateRef('field')
const dialog = ref<'draft' | 'help' | null>(null)
const edited = computed(() => daughter.typed !== daughter.text)
const line = ref(1)
const list = ref<TrialList>(edited.value ? 'fixed' : 'missed')
const limit = ref(pageSize)
watch(list, () => (limit.value = pageSize))
watch(edited, (is) => list.value !== 'rule' && (list.value = is ? 'fixed' : 'missed'))

const answer = useAnswer((question) => ask('laws.try', question), {
  argument: () => ({
    language: daughter.language,
    text: daughter.typed,
    list: list.value,
    line: line.value,
    limit: limit.value,
  }),
})
const problem = computed(() => (answer.value && 'message' in answer.value ? answer.value : null))
const trial = shallowRef<Trial | null>(null)
watch(answer, (found) => found && 'rules' in found && (trial.value = found))

function apply(): void {
  if (problem.value) field.value?.point(problem.value)
  else if (edited.value) emit('apply')
}

async function useDraft(text: string): Promise<void> {
  dialog.value = null
  await nextTick()
  field.value?.replace(text)
}
</script>

<template>
  <section class="laws flex-column" @keydown.ctrl.enter.prevent="apply" @keydown.meta.enter.prevent="apply">
    <div class="toolbar">
      <h2 class="grow truncate">{{ daughter.name }}</h2>
      <button
        data-command="laws.up"
        class="quiet"
        data-repeats
        aria-label="Move the rule up"
        title="Move the rule up (Alt+↑)"
        @click="field?.move(-1)"
      >
        <ArrowUp />
      </button>
      <button
        data-command="laws.down"
        class="quiet"
        data-repeats
        aria-label="Move the rule down"
        title="Move the rule down (Alt+↓)"
        @click="field?.move(1)"
      >
        <ArrowDown />
      </button>
      <button data-command="laws.notation" class="quiet" @click="dialog = 'help'">
        <CircleHelp /> Notation
      </button>
      <IpaPalette />
      <button data-command="laws.draft" :disabled="daughter.total === 0" @click="dialog = 'draft'">
        Draft…
      </button>
    </div>
    <SourceSplits :language="daughter.language" />
    <p class="soft heads">
      <span
        >Rules{{
          workspace.family.hasTree
            ? ` from ${workspace.nameOf(daughter.between.at(-1) ?? workspace.target?.id ?? null)}`
            : ''
        }}, oldest first</span
      >
      <span>Derived, of the words that the rule changes</span>
    </p>
    <LawText
      ref="field"
      v-model:line="line"
      :model-value="daughter.typed"
      :label="`Sound laws of ${daughter.name}`"
      :rules="problem ? [] : (trial?.rules ?? [])"
      :problem
      @update:model-value="emit('type', $event)"
    />
    <OutdatedText
      v-if="daughter.isOutdated"
      :applied="daughter.text.split('\n')"
      :typed="daughter.typed.split('\n')"
    />
    <footer class="flex-row" :class="{ faulty: problem }">
      <CircleAlert v-if="problem" />
      <p id="law-status" class="grow" role="status">
        <template v-if="problem">
          <button class="link" @click="field?.point(problem)">
            Line {{ problem.line }}, column {{ problem.column }}</button
          >: {{ problem.message }}
        </template>
        <template v-else-if="trial && trial.total > 0 && daughter.text === '' && !edited">
          No laws yet. Write them, or have them drafted.
        </template>
        <template v-else-if="trial">
          {{ counted(trial.rules.length, 'rule') }}; derives {{ trial.counts.derived }} of {{ trial.total }}.
          <b v-if="edited">Fixes {{ trial.counts.fixed }}, breaks {{ trial.counts.broken }}.</b>
          <span v-if="daughter.between.length > 0" class="soft">
            Tried on the forms of {{ workspace.target?.name }}, after the laws above.
          </span>
        </template>
      </p>
      <button
        data-command="laws.revert"
        :disabled="!edited"
        title="Go back to the applied laws"
        @click="field?.replace(daughter.text)"
      >
        Revert
      </button>
      <button
        data-command="laws.apply"
        class="primary"
        :disabled="!edited || problem !== null"
        :title="shortcut('Enter')"
        @click="apply"
      >
        Apply
      </button>
    </footer>
  </section>
  <TrialPane
    v-if="trial"
    v-model="list"
    :trial
    :edited
    :line
    :reconstructed="workspace.starred.has(daughter.language)"
    :stale="problem !== null"
    @more="limit *= 3"
  />
  <NotationHelp v-if="dialog === 'help'" @close="dialog = null" />
  <DraftDialog
    v-if="dialog === 'draft'"
    :daughters="[daughter]"
    @close="dialog = null"
    @use="useDraft($event[0]!.text)"
  />
</template>

<style scoped>
.laws {
  min-height: 0;
  border-right: 1px solid var(--line);
}

.toolbar {
  gap: 6px;
}

.heads {
  display: flex;
  justify-content: space-between;
  padding: 4px 12px 2px 46px;
  font-size: 11px;
}

footer {
  min-height: 52px;
  padding: 6px 12px;
  border-top: 1px solid var(--line);
  background: var(--panel);
}

footer.faulty {
  background: var(--bad-wash);
}

.faulty svg {
  color: var(--bad);
}
</style>
