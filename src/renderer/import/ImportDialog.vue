<script setup lang="ts">
import { CircleAlert } from '@lucide/vue'
import { computed, onMounted, useTemplateRef, watch } from 'vue'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'
import AppDialog from '../components/AppDialog.vue'
import { counted } from '../shell/wording.ts'
import ImportNotices from './ImportNotices.vue'
import PreviewTable from './PreviewTable.vue'
import { useImport } from './useImport.ts'

const emit = defineEmits<{ close: [] }>()
const workspace = useWorkspace()
const messages = useMessages()
const { fileName, options, preview, problem, readable, activity, choose, correct, setRole, commit } =
  useImport(workspace.target?.name)

const proto = computed({
  get: () => options.value.proto ?? '',
  set: (name) => void correct({ proto: name || undefined }),
})

const summary = computed(() => {
  if (activity.value) return activity.value === 'reading' ? 'Reading…' : 'Importing…'
  if (!preview.value || !readable.value) return ''
  const { sets, setsWithProtoform, languages, forms } = preview.value.counts
  const protoforms = proto.value ? `, ${setsWithProtoform.toLocaleString('en')} with a protoform` : ''
  return `${counted(sets, 'set')}${protoforms} · ${counted(languages, 'language')} · ${counted(forms, 'form')}`
})

const protoField = useTemplateRef('protoField')
watch(protoField, (field) => field?.focus())

onMounted(async () => {
  await messages.attempt(choose)
  if (fileName.value === null) emit('close')
})

async function finish(): Promise<void> {
  const counts = await commit()
  if (!counts) return
  messages.say(`Imported ${counted(counts.sets, 'set')} from ${fileName.value}.`)
  workspace.screen = 'lexicon'
  emit('close')
}

function cancel(): void {
  if (activity.value !== 'importing') emit('close')
}
</script>

<template>
  <AppDialog
    v-if="fileName"
    :title="`Import ${fileName}`"
    :width="preview ? '1160px' : '560px'"
    @close="cancel"
  >
    <p v-if="problem" class="notice bad" role="alert"><CircleAlert />{{ problem }}</p>

    <template v-if="preview">
      <div class="proto">
        <label for="import-proto">Proto-language</label>
        <select id="import-proto" ref="protoField" v-model="proto" :disabled="activity === 'importing'">
          <option value="">{{ workspace.target ? 'None in this file' : 'None yet' }}</option>
          <option v-for="name in preview.languages" :key="name" :value="name">{{ name }}</option>
        </select>
        <p class="soft">
          {{
            proto
              ? 'The language to reconstruct. Urform learns from its forms and proposes the missing ones.'
              : 'Choose the language to reconstruct, or leave that for later.'
          }}
        </p>
      </div>
      <PreviewTable :preview :options :locked="activity === 'importing'" @role="setRole" />
      <ImportNotices :notices="preview.notices" :total="preview.noticeCount" />
      <p class="soft">
        <template v-if="workspace.project">
          The sets are added to {{ workspace.project.name }}. Undo takes the whole import back.
        </template>
        <template v-else>Next you choose where to keep the new project. Your table is not changed.</template>
      </p>
    </template>

    <template #actions>
      <button :disabled="activity === 'importing'" @click="messages.attempt(choose)">
        Choose another file…
      </button>
      <p class="summary grow" role="status">{{ summary }}</p>
      <button :disabled="activity === 'importing'" @click="cancel">Cancel</button>
      <button class="primary" :disabled="activity !== null || !readable" @click="finish">Import</button>
    </template>
  </AppDialog>
</template>

<style scoped>
.proto {
  display: flex;
  align-items: center;
  gap: 10px;
}

label {
  font-weight: 600;
  white-space: nowrap;
}

select {
  max-width: 340px;
}

.summary {
  padding-inline: 8px;
  text-align: end;
}

.notice {
  overflow-wrap: anywhere;
}
</style>
