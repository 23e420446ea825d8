<script setup lang="ts">
import { computed, ref, useId } from 'vue'
import { counted } from '../../../core/counted.ts'
import type { LanguageView } from '../../../shared/lexicon/contract.ts'
import type { Edit } from '../../../shared/lexicon/edits.ts'
import { useAnswer } from '../../app/answers.ts'
import { ask } from '../../app/api.ts'
import { useAttempt } from '../../app/attempt.ts'
import { useMessages } from '../../app/messages.ts'
import { useWorkspace } from '../../app/workspace.ts'
import AppDialog from '../../components/AppDialog.vue'
import { someNames } from '../wording.ts'

/** Asks for what a change to the tree needs: a parent, a name, or a yes. */
const { kind, languages } = defineProps<{
  kind: 'move' | 'group' | 'rename' | 'dissolve'
  languages: LanguageView[]
}>()
const emit = defineEmits<{ close: [created?: number] }>()
const workspace = useWorkspace()
const messages = useMessages()
const { problem, attempt } = useAttempt()
const form = useId()

const { family } = workspace
const first = languages[0]!
const tops = family.topmost(languages.map(({ id }) => id))
const names = someNames(tops.map(workspace.nameOf))
const above = workspace.nameOf(family.parentOf(first.id))
const sizes = useAnswer(() => ask('lexicon.formCounts'))

const name = ref(kind === 'rename' ? first.name : '')
const possible = family.languages.filter(({ id }) => !tops.some((top) => family.descends(id, top)))
const parents = computed(() => {
  const plain = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase()
  const sought = plain(name.value.trim())
  const rank = (language: LanguageView): number =>
    plain(language.name) === sought ? 0 : family.nodes.includes(language) ? 1 : 2
  return possible
    .filter((language) => plain(language.name).includes(sought))
    .sort((left, right) => rank(left) - rank(right))
})
const picked = ref<number | null>(null)
const parent = computed({
  get: () => (parents.value.find(({ id }) => id === picked.value) ?? parents.value[0])?.id ?? null,
  set: (id) => (picked.value = id),
})

function step(by: number): void {
  picked.value =
    parents.value[parents.value.findIndex(({ id }) => id === parent.value) + by]?.id ?? picked.value
}

const { title, action } = {
  move: { title: `Move ${names} under…`, action: 'Move' },
  group: { title: `Group ${names}`, action: 'Group' },
  rename: { title: `Rename ${names}`, action: 'Rename' },
  dissolve: { title: `Dissolve ${names}?`, action: 'Dissolve' },
}[kind]

const change = computed((): Edit | null => {
  if (kind === 'dissolve') return sizes.value ? { kind: 'removeLanguage', language: first.id } : null
  if (kind === 'move')
    return parent.value ? { kind: 'placeLanguages', languages: tops, parent: parent.value } : null
  if (name.value.trim() === '') return null
  return kind === 'group'
    ? { kind: 'groupLanguages', languages: tops, name: name.value }
    : { kind: 'renameLanguage', language: first.id, name: name.value }
})

let isBusy = false
async function submit(): Promise<void> {
  const edit = change.value
  if (!edit || isBusy) return
  isBusy = true
  const result = await attempt(() => ask('lexicon.edit', edit))
  isBusy = false
  if (!result) return
  messages.say(`Done: ${result.label}`)
  emit('close', result.created)
}
</script>

<template>
  <AppDialog :title width="440px" @close="emit('close')">
    <form :id="form" class="stack" @submit.prevent="submit">
      <template v-if="kind === 'move'">
        <input
          v-model="name"
          aria-label="Find the new parent"
          placeholder="Find the new parent"
          spellcheck="false"
          @input="picked = null"
          @keydown.down.prevent="step(1)"
          @keydown.up.prevent="step(-1)"
        />
        <select
          v-model="parent"
          size="10"
          aria-label="New parent"
          @dblclick="submit"
          @keydown.enter.prevent="submit"
        >
          <option v-for="language in parents" :key="language.id" :value="language.id">
            {{ language.name }}
          </option>
        </select>
        <p class="soft">
          Descendants and sound laws move along. No language can go under itself or one of its descendants, so
          those are not listed.
        </p>
      </template>
      <template v-else-if="kind === 'dissolve'">
        <p>
          This deletes {{ first.name }} with its <b>{{ counted(sizes?.[first.id] ?? 0, 'protoform') }}</b>
          and its alignments.
        </p>
        <p>
          <template v-if="above"
            >Its children then hang from {{ above }}, and each gets the sound laws that led to it before its
            own.</template
          >
          <template v-else>Its children then have no parent, and the laws that lead to them go too.</template>
          Undo brings it back.
        </p>
      </template>
      <label v-else class="stack tight">
        {{ kind === 'group' ? 'Name of the new proto-language' : 'New name' }}
        <input
          v-model="name"
          :placeholder="kind === 'group' ? 'Proto-…' : ''"
          spellcheck="false"
          @focus.once="($event.target as HTMLInputElement).select()"
        />
      </label>
    </form>
    <p v-if="problem" class="notice bad" role="alert">{{ problem }}</p>
    <template #actions>
      <button @click="emit('close')">Cancel</button>
      <button class="primary" :form :disabled="!change">{{ action }}</button>
    </template>
  </AppDialog>
</template>
