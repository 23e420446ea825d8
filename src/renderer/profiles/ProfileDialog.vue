<script setup lang="ts">
import { CircleAlert } from '@lucide/vue'
import { watchDebounced } from '@vueuse/core'
import { computed, reactive, ref, shallowRef, watch } from 'vue'
import { messageOf } from '../../core/errors.ts'
import type { ProfileRule } from '../../core/profile.ts'
import type { ProfileTrial } from '../../shared/profiles.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'
import AppDialog from '../components/AppDialog.vue'
import { counted } from '../shell/wording.ts'
import ProfileEffects from './ProfileEffects.vue'
import RuleTable from './RuleTable.vue'

const emit = defineEmits<{ close: [] }>()
const workspace = useWorkspace()
const messages = useMessages()
const languages = computed(() => workspace.project?.languages ?? [])
const language = ref((workspace.daughters[0] ?? languages.value[0])?.id ?? 0)
/** The rules being edited, by language, so that a look at another language loses nothing. */
const drafts = reactive(new Map<number, ProfileRule[]>())
const rules = computed({
  get: () => drafts.get(language.value) ?? [],
  set: (value) => drafts.set(language.value, value),
})
const replacesGiven = ref(false)
const profile = computed(() => ({
  replacesGiven: replacesGiven.value,
  language: language.value,
  rules: rules.value
    .map(({ grapheme, output }) => ({ grapheme: grapheme.trim(), output }))
    .filter(({ grapheme }) => grapheme),
}))
const trial = shallowRef<ProfileTrial | null>(null)
const problem = ref('')
const remark = ref('')

async function attempt(action: () => Promise<unknown>): Promise<void> {
  problem.value = ''
  await action().catch((error) => (problem.value = messageOf(error)))
}

async function refresh(): Promise<void> {
  const asked = profile.value
  const answer = await ask('profile.try', asked)
  if (asked === profile.value) trial.value = answer
}

watch(
  language,
  (id) => {
    trial.value = null
    remark.value = ''
    replacesGiven.value = false
    if (!drafts.has(id)) void attempt(async () => drafts.set(id, await ask('profile.get', id)))
  },
  { immediate: true },
)
watchDebounced(profile, () => attempt(refresh), { debounce: 120 })

async function load(): Promise<void> {
  const loaded = await ask('profile.load')
  if (!loaded) return
  rules.value = loaded.rules
  remark.value = [`Loaded ${counted(loaded.rules.length, 'rule')}.`, ...loaded.warnings.slice(0, 2)].join(' ')
}

async function draft(): Promise<void> {
  const known = new Set(rules.value.map(({ grapheme }) => grapheme.normalize('NFC')))
  const added = (await ask('profile.draft', language.value)).filter(({ grapheme }) => !known.has(grapheme))
  rules.value = [...rules.value, ...added]
  remark.value = `Drafted ${counted(added.length, 'rule')}.`
}

async function save(): Promise<void> {
  const path = await ask('profile.save', profile.value)
  if (path) remark.value = `Saved as ${path}.`
}

async function apply(): Promise<void> {
  const changed = await ask('profile.apply', profile.value)
  remark.value = profile.value.rules.length
    ? `The profile is in use, and ${counted(changed, 'form')} got new segments.`
    : 'The language has no profile now. Its segments are as they were.'
  messages.say(remark.value)
  await refresh()
}
</script>

<template>
  <AppDialog title="Orthography profiles" width="980px" @close="emit('close')">
    <div class="row">
      <label for="profile-language"><strong>Language</strong></label>
      <select id="profile-language" v-model="language">
        <option v-for="{ id, name } in languages" :key="id" :value="id">{{ name }}</option>
      </select>
      <span class="grow" />
      <button @click="attempt(draft)">Draft from the data</button>
      <button @click="attempt(load)">Load…</button>
      <button :disabled="profile.rules.length === 0" @click="attempt(save)">Save…</button>
      <button :disabled="rules.length === 0" @click="rules = []">Clear</button>
    </div>
    <p v-if="problem" class="notice bad" role="alert"><CircleAlert />{{ problem }}</p>
    <div class="panes">
      <RuleTable v-model="rules" />
      <ProfileEffects
        v-model="replacesGiven"
        :trial="profile.rules.length > 0 ? trial : null"
        @rule="(grapheme) => (rules = [{ grapheme, output: grapheme }, ...rules])"
      />
    </div>
    <template #actions>
      <p class="grow" role="status">{{ remark || 'The text of each form stays as it was typed.' }}</p>
      <button @click="emit('close')">Done</button>
      <button class="primary" @click="attempt(apply)">Apply</button>
    </template>
  </AppDialog>
</template>

<style scoped>
.row {
  display: flex;
  align-items: center;
  gap: 8px;
}

.panes {
  display: grid;
  grid-template: minmax(0, 1fr) / 340px minmax(0, 1fr);
  gap: 18px;
  height: 60vh;
}

.panes :deep(section) {
  display: flex;
  flex-direction: column;
  gap: 6px;
  min-height: 0;
}

.panes :deep(.frame) {
  flex: 1;
  overflow: auto;
  border: 1px solid var(--line);
  border-radius: var(--radius);
}

.panes :deep(table) {
  width: 100%;
  border-spacing: 0;
}

.panes :deep(:is(th, td)) {
  padding: 1px 6px;
  text-align: start;
}

.panes :deep(th) {
  position: sticky;
  top: 0;
  background: var(--panel);
}
</style>
