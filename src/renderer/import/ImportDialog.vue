<script setup lang="ts">
import { CircleAlert, ClipboardPaste, FileInput, FolderOpen, RefreshCw } from '@lucide/vue'
import { useEventListener } from '@vueuse/core'
import { computed, onMounted, onUnmounted, ref, watch } from 'vue'
import { counted } from '../../core/counted.ts'
import { describeDiff } from '../../shared/import/merging.ts'
import { ask, listen } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'
import AppDialog from '../components/AppDialog.vue'
import { opensOnOverview } from '../overview/preference.ts'
import CellConventions from './CellConventions.vue'
import ImportChanges from './ImportChanges.vue'
import ImportFamily from './ImportFamily.vue'
import ImportNotices from './ImportNotices.vue'
import ImportQuestions from './ImportQuestions.vue'
import PreviewTable from './PreviewTable.vue'
import ReadingChoices from './ReadingChoices.vue'
import SameLanguages from './SameLanguages.vue'
import SourceRows from './SourceRows.vue'
import { type SourceKind, useImport } from './useImport.ts'

const { from } = defineProps<{ from: SourceKind }>()
const emit = defineEmits<{ close: [] }>()
const workspace = useWorkspace()
const messages = useMessages()
const hasData = (workspace.project?.counts.forms ?? 0) > 0
const {
  name,
  options,
  preview,
  table,
  diff,
  problem,
  activity,
  choose,
  correct,
  recalled,
  hasChanged,
  startAfresh,
  checkSource,
  setName,
  setRole,
  compare,
  commit,
} = useImport({ target: workspace.target?.name, hasData })
const locked = computed(() => activity.value === 'importing')
const hasAsked = ref(false)
/** The column whose conventions are shown. */
const opened = ref<number | null>(null)
const progress = ref<number>()
watch(activity, () => (progress.value = undefined))
onUnmounted(listen('importProgress', (fraction) => (progress.value = fraction || undefined)))
useEventListener('focus', checkSource)

/** A dictionary that is added while a language's forms are shown is likely to be that language's. */
const questions = computed(() => {
  const language = workspace.languageInView !== null && workspace.nameOf(workspace.languageInView)
  return (preview.value?.questions ?? []).map((question) =>
    language && question.id === 'only language' && question.answers[0]?.options.language !== language
      ? { ...question, answers: [{ label: `It is ${language}`, options: { language } }, ...question.answers] }
      : question,
  )
})

const summary = computed(() => {
  if (activity.value)
    return { reading: 'Reading…', comparing: 'Comparing…', importing: 'Importing…' }[activity.value]
  if (!preview.value) return ''
  const { counts, unassigned } = preview.value
  if (preview.value.layout === 'entries') {
    const { affixes, languages } = preview.value
    const among = affixes > 0 ? `, with ${counted(affixes, 'affix', 'affixes')}` : ''
    return `${counted(counts.forms, 'entry', 'entries')} of ${languages[0]}${among}`
  }
  const { sets, setsWithProtoform, languages, forms } = counts
  const protoforms = options.value.proto ? `, ${setsWithProtoform.toLocaleString('en')} with a protoform` : ''
  const groups =
    sets > 0 || unassigned.meanings === 0
      ? `${counted(sets, 'set')}${protoforms}`
      : counted(unassigned.meanings, 'meaning')
  const loose =
    unassigned.forms === 0
      ? ''
      : `, ${unassigned.forms === forms ? 'all' : unassigned.forms.toLocaleString('en')} in no set`
  return `${groups} · ${counted(languages, 'language')} · ${counted(forms, 'form')}${loose}`
})

onMounted(async () => {
  await choose(from)
  hasAsked.value = true
})
onUnmounted(() => ask('import.end'))
onUnmounted(listen('command', (command) => command === 'importOffered' && !locked.value && choose('offered')))

async function finish(): Promise<void> {
  const dictionaryOf = preview.value?.layout === 'entries' ? preview.value.languages[0]! : null
  const done = await commit()
  if (!done) return
  messages.say(
    hasData
      ? `Imported ${name.value}: ${describeDiff(done).join(', ') || 'nothing changed'}.`
      : `Imported ${done.counts.sets.added > 0 ? counted(done.counts.sets.added, 'set') : counted(done.counts.forms.added, 'form')} from ${name.value}.`,
  )
  const language =
    dictionaryOf &&
    workspace.project?.languages.find((each) => each.name.toLowerCase() === dictionaryOf.toLowerCase())
  workspace.languageInView = language ? language.id : null
  workspace.screen = language ? 'lexicon' : !hasData && opensOnOverview() ? 'overview' : workspace.firstScreen
  emit('close')
}

function cancel(): void {
  if (!locked.value) emit('close')
}
</script>

<template>
  <AppDialog
    v-if="name || hasAsked"
    :title="name ? `Import ${name}` : 'Import'"
    :width="name ? '1400px' : '640px'"
    @close="cancel"
  >
    <p v-if="problem" class="notice bad" role="alert"><CircleAlert />{{ problem }}</p>
    <p v-if="!name">
      Choose a table or a wordlist (CSV, TSV, XLSX, ODS, XLS, LingPy), a dictionary (LIFT, Toolbox), or a CLDF
      dataset. Or copy cells in a spreadsheet, with their header, and paste them.
    </p>
    <template v-else>
      <p v-if="hasChanged" class="notice" role="alert">
        <RefreshCw />The file was saved again while this dialog was open. This is its new version.
      </p>
      <ImportQuestions v-if="preview" :questions :locked @correct="correct" />
      <p v-if="recalled" class="soft">
        Read as {{ recalled }} was before.
        <button class="link" :disabled="locked" @click="startAfresh">Guess anew</button>
      </p>
      <ReadingChoices
        v-if="table || problem"
        :table
        :options
        :locked
        :languages="preview?.languages ?? (options.proto ? [options.proto] : [])"
        :asks-rows="preview?.questions.some(({ answers }) => answers[0]?.options.rowsAre)"
        :no-proto="workspace.target ? 'None in this file' : 'None yet'"
        @correct="correct"
      />
      <ImportFamily v-if="preview" :preview :options :locked @correct="correct" />
      <ImportChanges v-if="diff" :terse="table?.layout === 'entries'" :diff :locked @mode="compare" />
      <SameLanguages
        v-if="diff && preview"
        :languages="preview.languages"
        :new-languages="diff.newLanguages"
        :options
        :locked
        @correct="correct"
      />
      <CellConventions
        v-if="table && opened !== null && table.columns[opened]?.conventions"
        :columns="table.columns"
        :column="opened"
        :options
        :locked
        @correct="correct"
        @close="opened = null"
      />
      <div v-if="table" class="panes">
        <SourceRows v-if="table.frame" class="source" :frame="table.frame" :locked @correct="correct" />
        <PreviewTable
          v-if="table.columns.length > 0"
          class="result"
          :preview="table"
          :options
          :locked
          @role="setRole"
          @name="setName"
          @cells="opened = $event"
        />
      </div>
      <ImportNotices v-if="preview" :notices="preview.notices" :folded="hasData" />
      <p v-if="preview" class="soft">
        <template v-if="workspace.project">Undo takes the whole import back.</template>
        <template v-else>Next you choose where to keep the new project. Your table is not changed.</template>
      </p>
    </template>

    <template #actions>
      <button :disabled="locked" @click="choose('file')">
        <FileInput />{{ name ? 'Another file…' : 'File…' }}
      </button>
      <button :disabled="locked" @click="choose('folder')"><FolderOpen />CLDF folder…</button>
      <button :disabled="locked" @click="choose('paste')"><ClipboardPaste />Paste cells</button>
      <p class="summary grow" role="status">{{ summary }}</p>
      <progress v-if="activity" :value="progress" :aria-label="summary" />
      <button :disabled="locked" @click="cancel">Cancel</button>
      <button
        v-if="name"
        class="primary"
        :disabled="activity !== null || !preview || preview.questions.length > 0 || (hasData && !diff)"
        :title="preview?.questions.length ? 'Answer the questions above first' : undefined"
        @click="finish"
      >
        Import
      </button>
    </template>
  </AppDialog>
</template>

<style scoped>
.summary {
  padding-inline: 8px;
  text-align: end;
}

.panes {
  display: flex;
  gap: 12px;
  min-height: 200px;
}

.source {
  flex: 1 1 0;
}

.result {
  flex: 2 1 0;
}

progress {
  width: 120px;
}

.notice {
  overflow-wrap: anywhere;
}
</style>
