<script setup lang="ts">
import { CircleAlert, ClipboardPaste, FileInput, FolderOpen } from '@lucide/vue'
import { computed, onMounted, onUnmounted, ref } from 'vue'
import { describeDiff } from '../../shared/import/merging.ts'
import { ask, listen } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'
import AppDialog from '../components/AppDialog.vue'
import { counted } from '../workspace/wording.ts'
import ImportChanges from './ImportChanges.vue'
import ImportFamily from './ImportFamily.vue'
import ImportNotices from './ImportNotices.vue'
import PreviewTable from './PreviewTable.vue'
import ReadingChoices from './ReadingChoices.vue'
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
  reshape,
  setRole,
  compare,
  commit,
} = useImport({ target: workspace.target?.name, hasData })
const locked = computed(() => activity.value === 'importing')
const hasAsked = ref(false)

const summary = computed(() => {
  if (activity.value)
    return { reading: 'Reading…', comparing: 'Comparing…', importing: 'Importing…' }[activity.value]
  if (!preview.value) return ''
  const { sets, setsWithProtoform, languages, forms } = preview.value.counts
  const protoforms = options.value.proto ? `, ${setsWithProtoform.toLocaleString('en')} with a protoform` : ''
  return `${counted(sets, 'set')}${protoforms} · ${counted(languages, 'language')} · ${counted(forms, 'form')}`
})

onMounted(async () => {
  await choose(from)
  hasAsked.value = true
})
onUnmounted(() => ask('import.end'))
onUnmounted(listen('command', (command) => command === 'importOffered' && !locked.value && choose('offered')))

async function finish(): Promise<void> {
  const done = await commit()
  if (!done) return
  messages.say(
    hasData
      ? `Imported ${name.value}: ${describeDiff(done).join(', ') || 'nothing changed'}.`
      : `Imported ${counted(done.counts.sets.added, 'set')} from ${name.value}.`,
  )
  workspace.screen = 'lexicon'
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
    :width="name ? '1160px' : '640px'"
    @close="cancel"
  >
    <p v-if="problem" class="notice bad" role="alert"><CircleAlert />{{ problem }}</p>
    <p v-if="!name">
      Choose a table or a wordlist (CSV, TSV, XLSX, LingPy), or the folder of a CLDF dataset. Or copy cells in
      a spreadsheet, with their header, and paste them.
    </p>
    <template v-else>
      <ReadingChoices
        :table
        :options
        :locked
        :languages="preview?.languages ?? (options.proto ? [options.proto] : [])"
        :no-proto="workspace.target ? 'None in this file' : 'None yet'"
        @correct="correct"
        @reshape="reshape"
      />
      <ImportFamily v-if="preview" :preview :options :locked @correct="correct" />
      <ImportChanges v-if="diff" :diff :locked @mode="compare" />
      <PreviewTable v-if="table?.columns.length" :preview="table" :options :locked @role="setRole" />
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
      <button :disabled="locked" @click="cancel">Cancel</button>
      <button
        v-if="name"
        class="primary"
        :disabled="activity !== null || !preview || (hasData && !diff)"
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

.notice {
  overflow-wrap: anywhere;
}
</style>
