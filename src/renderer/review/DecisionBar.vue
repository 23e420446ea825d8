<script setup lang="ts">
import { computed, ref, shallowRef, useTemplateRef, watch } from 'vue'
import type { Written } from '../../core/lexicon/corrections.ts'
import { positedPart, sameWord } from '../../core/lexicon/evidence.ts'
import { joinCell, typedReader } from '../../core/lexicon/typing.ts'
import { incumbentAmong } from '../../core/review/succession.ts'
import type { ReviewView } from '../../shared/review/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import IpaPalette from '../components/IpaPalette.vue'
import { useUnapplied } from '../typing/unapplied.ts'
import { type TypedForm, useDecisions } from './decisions.ts'
import FormEntry from './FormEntry.vue'
import { useKeys } from './keys.ts'
import NoteByline from '../merging/NoteByline.vue'
import { writeProtoform } from '../profiles/writing.ts'
import NoteField from './NoteField.vue'
import { useReview } from './state.ts'
import SuccessionLine from './SuccessionLine.vue'

const { view } = defineProps<{ view: ReviewView }>()
const emit = defineEmits<{ done: [] }>()

const workspace = useWorkspace()
const review = useReview()
const decisions = useDecisions()
const unapplied = useUnapplied('protoforms')
const note = useTemplateRef('note')
const commentary = useTemplateRef('commentary')

/** The text that the entry line starts with, while it is open. Text that was left in it for this set comes first. */
const editing = ref<string | null>(null)
const over = shallowRef<Written>({ text: '', segments: [] })
watch(
  () => view.set.id,
  () => (editing.value = null),
)

/** The choice holds for one set. */
const keepRival = ref(false)
watch(
  () => review.current,
  () => (keepRival.value = false),
  { flush: 'sync' },
)
/** What is typed in the entry line corrects the form in the chosen column. */
const corrects = computed(() => (editing.value === null ? undefined : review.candidate?.segments))
const incumbent = computed(() => incumbentAmong(view.protoforms, corrects.value))

const accept = (): Promise<void> => decisions.accept({ keepRival: keepRival.value })

const read = computed(() =>
  typedReader(
    view.profile,
    workspace.target?.spaced ?? false,
    () => view.conventions,
    () => workspace.project!.orthography,
  ),
)

/** The chosen candidate as the lexicon has it, or would. */
function chosenForm(): Written {
  const segments = review.candidate?.segments ?? []
  const own = view.set.members.find(
    ({ form }) => form.language === workspace.target?.id && sameWord(positedPart(form), segments),
  )
  const text = own?.form.text.replace(/^\*\s*/, '')
  return {
    text: text ?? (workspace.target?.spaced ? segments.join(' ') : writeProtoform(segments)),
    segments: own?.form.segments ?? segments,
  }
}

function edit(text?: string): void {
  over.value = chosenForm()
  editing.value = text ?? unapplied.get(view.set.id) ?? (over.value.text && joinCell([over.value.text]))
}

function finish(): void {
  unapplied.set(view.set.id, undefined)
  editing.value = null
  emit('done')
}

function tryForms(forms: Written[]): void {
  finish()
  for (const form of forms) void review.track(review.tryForm(positedPart(form)))
}

async function acceptTyped(forms: TypedForm[], text: string): Promise<void> {
  const set = view.set.id
  const isRepeated = forms.some((form) => sameWord(positedPart(form), incumbent.value?.segments ?? []))
  const succession = {
    corrects: corrects.value,
    keepRival: keepRival.value || (forms.length > 1 && isRepeated),
  }
  finish()
  if (await decisions.acceptTyped(forms, succession)) return
  unapplied.set(set, text)
  if (view.set.id === set) editing.value = text
}

useKeys(
  { a: accept, k: () => (keepRival.value = !keepRival.value), r: decisions.reject, d: decisions.defer },
  { repeats: false },
)
defineExpose({ edit, writeNote: () => note.value?.focus(), writeCommentary: () => commentary.value?.focus() })
</script>

<template>
  <footer class="stack">
    <SuccessionLine v-if="incumbent" v-model="keepRival" :incumbent :is-typing="editing !== null" />
    <div class="flex-row">
      <FormEntry
        v-if="editing !== null"
        :start="editing"
        :over
        :read
        :conventions="view.conventions"
        :can-try="view.model !== null"
        @accept="acceptTyped"
        @input="unapplied.set(view.set.id, ($event.target as HTMLInputElement).value || undefined)"
        @try="tryForms"
        @close="finish"
      />
      <template v-else>
        <button data-command="review.accept" class="primary" :disabled="!review.candidate" @click="accept">
          Accept
          <span v-if="review.candidate" class="ipa form truncate"
            >*{{ writeProtoform(review.candidate.segments) }}</span
          >
          <kbd>A</kbd>
        </button>
        <button data-command="review.edit" @click="edit()">Edit or try a form <kbd>E</kbd></button>
        <button data-command="review.reject" :disabled="!review.candidate" @click="decisions.reject">
          {{ review.candidate?.status === 'rejected' ? 'Reconsider' : 'Reject' }} <kbd>R</kbd>
        </button>
        <button data-command="review.defer" @click="decisions.defer">
          {{ view.set.deferred ? 'Take up again' : 'Defer' }} <kbd>D</kbd>
        </button>
        <span class="grow" />
        <span class="soft hint"
          ><kbd>↑</kbd> <kbd>↓</kbd> set &ensp; <kbd>←</kbd> <kbd>→</kbd> candidate</span
        >
      </template>
      <IpaPalette />
    </div>
    <div :key="view.set.id" class="texts">
      <NoteField ref="note" field="note" :set="view.set.id" :value="view.set.note" @done="emit('done')" />
      <NoteField
        ref="commentary"
        field="commentary"
        :set="view.set.id"
        :value="view.set.commentary ?? ''"
        @done="emit('done')"
      />
    </div>
    <NoteByline class="byline" :by="view.noteBy" />
  </footer>
</template>

<style scoped>
footer {
  grid-template-columns: minmax(0, 1fr);
  padding: 10px 14px;
  border-top: 1px solid var(--line);
  background: var(--panel);
}

.texts {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 14px;
}

.byline {
  margin-block: -6px -8px;
}

.form {
  max-width: 200px;
  line-height: 20px;
}

.hint {
  min-width: 0;
  overflow-x: clip;
  white-space: nowrap;
}
</style>
