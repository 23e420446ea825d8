<script setup lang="ts">
import { computed, reactive, ref, useTemplateRef, watch } from 'vue'
import { counted } from '../../../core/counted.ts'
import type { Replacement } from '../../../shared/lexicon/edits.ts'
import { useAnswer } from '../../app/answers.ts'
import { ask } from '../../app/api.ts'
import { useAttempt } from '../../app/attempt.ts'
import { useMessages } from '../../app/messages.ts'
import { useWorkspace } from '../../app/workspace.ts'
import AppDialog from '../../components/AppDialog.vue'
import IpaPalette from '../../components/IpaPalette.vue'
import VirtualRows from '../../components/VirtualRows.vue'
import { shortcut } from '../../workspace/wording.ts'
import { useLexicon } from '../state.ts'

const emit = defineEmits<{ close: [] }>()
const workspace = useWorkspace()
const messages = useMessages()
const { query, ids, columns, cursor, languageName } = useLexicon()
const { problem, attempt } = useAttempt()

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

/** Changes are costly to work out, so more are asked for only as the list is scrolled to its end. */
const firstChanges = 200
const limit = ref(firstChanges)
watch(choice, () => (limit.value = firstChanges))

function extend(drawn: unknown[]): void {
  const { changes = [], total = 0 } = preview.value ?? {}
  if (changes.length < total && drawn.at(-1) === changes.at(-1)) limit.value = 3 * changes.length
}

/** The preview carries its question, so that only what was previewed is ever replaced. */
const preview = useAnswer(
  async (asked) => ({ asked: asked.replacement, ...(await ask('lexicon.replacements', asked)) }),
  { argument: () => ({ replacement: replacement(), limit: limit.value }), debounce: 80 },
)
const ready = computed(
  () =>
    preview.value?.total &&
    !preview.value.refusal &&
    JSON.stringify(preview.value.asked) === JSON.stringify(replacement()),
)

async function replaceAll(): Promise<void> {
  const result =
    ready.value && (await attempt(() => ask('lexicon.edit', { kind: 'replace', replacement: replacement() })))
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
          spellcheck="false"
          @keydown.enter="$event.isComposing || replacing?.focus()"
      /></label>
      <label class="grow"
        >Replace with<input
          ref="replacing"
          v-model="choice.replace"
          class="ipa"
          spellcheck="false"
          @keydown.enter="!$event.isComposing && choice.replace.trim() !== '' && replaceAll()"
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
    <div class="preview framed" tabindex="0" role="region" aria-label="Preview" data-scrolls>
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
          <VirtualRows
            v-slot="{ item: { gloss, language, before, after, segments } }"
            :items="preview.changes"
            tag="tr"
            @drawn="extend"
          >
            <td class="soft">{{ gloss }}</td>
            <td v-if="inForms" class="soft">{{ languageName(language ?? 0) }}</td>
            <td class="ipa">
              {{ before }}<small v-if="segments" class="soft">{{ segments.before.join(' ') }}</small>
            </td>
            <td class="ipa">
              {{ after }}<small v-if="segments" class="soft">{{ segments.after.join(' ') }}</small>
            </td>
          </VirtualRows>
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
    <p v-if="problem || preview?.refusal" class="notice bad" role="alert">
      {{ problem || preview?.refusal }}
    </p>
    <template #actions>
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
}

.preview p {
  padding: 130px 20px 0;
  text-align: center;
}

table {
  width: 100%;
  border-collapse: collapse;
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
}

td small {
  display: block;
  font-size: 12px;
}
</style>
