<script setup lang="ts">
import { computed, reactive, useTemplateRef } from 'vue'
import type { Replacement } from '../../../shared/edits.ts'
import { ask } from '../../app/api.ts'
import { useMessages } from '../../app/messages.ts'
import { useWorkspace } from '../../app/workspace.ts'
import AppDialog from '../../components/AppDialog.vue'
import IpaPalette from '../../components/IpaPalette.vue'
import { counted, shortcut } from '../../shell/wording.ts'
import { useAnswer } from '../answers.ts'
import { useLexicon } from '../state.ts'
import { useDialogEdit } from './refusal.ts'

const emit = defineEmits<{ close: [] }>()
const workspace = useWorkspace()
const messages = useMessages()
const { query, ids, columns, cursor, languageName } = useLexicon()
const { edit, refusal } = useDialogEdit()

const replacing = useTemplateRef('replacing')
const here = columns.value[cursor.value.column]?.key
const choice = reactive({
  find: query.search,
  replace: '',
  within: (typeof here === 'number' ? here : 'forms') as Replacement['within'],
  wholeSegments: true,
  shownOnly: false,
})
const inForms = computed(() => choice.within !== 'gloss' && choice.within !== 'note')
const noun = computed(() => (inForms.value ? 'form' : 'set'))

function replacement(): Replacement {
  const { shownOnly, wholeSegments, ...rest } = choice
  return { ...rest, wholeSegments: wholeSegments && inForms.value, sets: shownOnly ? ids.value : undefined }
}

/** The preview carries its question, so that only what was previewed is ever replaced. */
const preview = useAnswer(
  replacement,
  async (asked) => ({ asked, ...(await ask('lexicon.replacements', asked)) }),
  80,
)
const ready = computed(
  () =>
    preview.value?.total &&
    !preview.value.refusal &&
    JSON.stringify(preview.value.asked) === JSON.stringify(replacement()),
)

async function replaceAll(): Promise<void> {
  const result = ready.value && (await edit({ kind: 'replace', replacement: replacement() }))
  if (!result) return
  messages.say(`${result.label}: done. ${shortcut('Z')} takes it back.`)
  emit('close')
}
</script>

<template>
  <AppDialog title="Find and replace" width="720px" @close="emit('close')">
    <div class="fields">
      <label class="grow"
        >Find<input
          v-model="choice.find"
          class="ipa"
          :placeholder="inForms && choice.wholeSegments ? 'Such as n, aŋ# or k / _ i' : undefined"
          @keydown.enter="$event.isComposing || replacing?.focus()"
          spellcheck="false"
      /></label>
      <label class="grow"
        >Replace with<input
          ref="replacing"
          v-model="choice.replace"
          class="ipa"
          @keydown.enter="!$event.isComposing && choice.replace.trim() !== '' && replaceAll()"
          spellcheck="false"
      /></label>
      <label>
        In
        <select v-model="choice.within">
          <option value="forms">All languages</option>
          <option v-for="{ id, name } in workspace.project?.languages" :key="id" :value="id">
            {{ name }}
          </option>
          <option value="gloss">Glosses of sets</option>
          <option value="note">Notes of sets</option>
        </select>
      </label>
    </div>
    <div class="options">
      <label :class="{ soft: !inForms }">
        <input v-model="choice.wholeSegments" type="checkbox" :disabled="!inForms" />
        Whole segments, as in sound laws: <span class="ipa">t</span> leaves <span class="ipa">tʰ</span> alone
      </label>
      <label v-if="query.search !== '' || query.show !== 'all'">
        <input v-model="choice.shownOnly" type="checkbox" /> Only in the
        {{ counted(ids.length, 'set') }} shown
      </label>
      <span class="grow" />
      <IpaPalette />
    </div>
    <div class="preview" tabindex="0" role="region" aria-label="Preview">
      <table v-if="preview?.total">
        <thead>
          <tr>
            <th>Set</th>
            <th v-if="inForms">Language</th>
            <th>Now</th>
            <th>Becomes</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="({ gloss, language, before, after, segments }, index) in preview.changes" :key="index">
            <td class="soft">{{ gloss }}</td>
            <td v-if="inForms" class="soft">{{ languageName(language ?? 0) }}</td>
            <td class="ipa">
              {{ before }}<small v-if="segments" class="soft">{{ segments.before.join(' ') }}</small>
            </td>
            <td class="ipa">
              {{ after }}<small v-if="segments" class="soft">{{ segments.after.join(' ') }}</small>
            </td>
          </tr>
        </tbody>
      </table>
      <p v-else class="soft">
        {{
          choice.find === ''
            ? 'Type what to find. Every change is shown here before it is made.'
            : inForms && choice.wholeSegments && !preview?.refusal
              ? 'No segments would change. To go by the letters as they are written, untick Whole segments.'
              : 'Nothing would change.'
        }}
      </p>
    </div>
    <p v-if="refusal || preview?.refusal" class="notice bad" role="alert">
      {{ refusal || preview?.refusal }}
    </p>
    <template #actions>
      <span class="soft grow" role="status">
        <template v-if="preview && preview.total > preview.changes.length">
          The first {{ preview.changes.length }} changes are shown.
        </template>
      </span>
      <button @click="emit('close')">Cancel</button>
      <button class="primary" :disabled="!ready" @click="replaceAll">
        {{
          preview?.total
            ? `${choice.replace === '' ? 'Delete from' : 'Replace in'} ${counted(preview.total, noun)}`
            : 'Replace'
        }}
      </button>
    </template>
  </AppDialog>
</template>

<style scoped>
.fields,
.options {
  display: flex;
  align-items: center;
  gap: 10px;
}

.fields label {
  display: grid;
  gap: 2px;
}

.fields :is(input, select) {
  height: 32px;
}

.fields select {
  width: 180px;
}

.preview {
  height: 300px;
  overflow: auto;
  border: 1px solid var(--line);
  border-radius: var(--radius);
}

.preview p {
  padding: 130px 20px 0;
  text-align: center;
}

table {
  width: 100%;
  border-collapse: collapse;
  table-layout: fixed;
}

th {
  position: sticky;
  top: 0;
  padding: 4px 10px;
  background: var(--panel);
  font-size: 12px;
  text-align: left;
}

td {
  padding: 1px 10px;
  border-top: 1px solid var(--line);
  overflow-wrap: anywhere;
}

td small {
  display: block;
  font-size: 12px;
}
</style>
