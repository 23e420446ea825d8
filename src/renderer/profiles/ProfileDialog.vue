<script setup lang="ts">
import { CircleAlert } from '@lucide/vue'
import { watchDebounced } from '@vueuse/core'
import { computed, ref, shallowRef, watch } from 'vue'
import { describeRule, type ProfileRule } from '../../core/profiles/profile.ts'
import type { Argument } from '../../shared/contract.ts'
import type { ProfileTrial } from '../../shared/profiles/contract.ts'
import { ask } from '../app/api.ts'
import { useAttempt } from '../app/attempt.ts'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'
import AppDialog from '../components/AppDialog.vue'
import OutdatedText from '../typing/OutdatedText.vue'
import { counted } from '../workspace/wording.ts'
import { filledRules, useProfileDrafts } from './drafts.ts'
import ProfileEffects from './ProfileEffects.vue'
import RuleTable from './RuleTable.vue'

const emit = defineEmits<{ close: [] }>()
const workspace = useWorkspace()
const messages = useMessages()
const languages = computed(() => workspace.project?.languages ?? [])
const language = ref((workspace.daughters[0] ?? languages.value[0])?.id ?? 0)
const drafts = useProfileDrafts()
const rules = computed({
  get: () => drafts.rulesOf(language.value),
  set: (value) => drafts.change(language.value, value),
})
const replacesGiven = ref(false)
const profileOf = (id: number): Argument<'profile.try'> => ({
  replacesGiven: replacesGiven.value && id === language.value,
  language: id,
  rules: filledRules(drafts.rulesOf(id)),
})
const profile = computed(() => profileOf(language.value))
const unapplied = computed(() => languages.value.filter(({ id }) => drafts.isEdited(id)))
const names = (some: { name: string }[]): string =>
  new Intl.ListFormat('en').format(some.map(({ name }) => name))
const spelt = (some: ProfileRule[]): string[] => some.map(describeRule)
const isAsking = ref(false)
const trial = shallowRef<ProfileTrial | null>(null)
const { problem, attempt } = useAttempt()
const remark = ref('')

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
    void attempt(() => drafts.load(id))
  },
  { immediate: true, flush: 'sync' },
)
watchDebounced(profile, () => attempt(refresh), { debounce: 120 })

async function load(): Promise<void> {
  const loaded = await ask('profile.load')
  if (!loaded) return
  rules.value = loaded.rules
  remark.value = [`Loaded ${counted(loaded.rules.length, 'rule')}.`, ...loaded.warnings.slice(0, 2)].join(' ')
}

async function draft(): Promise<void> {
  const known = new Set(
    rules.value.filter(({ left, right }) => !left && !right).map(({ grapheme }) => grapheme.normalize('NFC')),
  )
  const added = (await ask('profile.draft', language.value)).filter(({ grapheme }) => !known.has(grapheme))
  rules.value = [...rules.value, ...added]
  remark.value = `Drafted ${counted(added.length, 'rule')}.`
}

async function save(): Promise<void> {
  const path = await ask('profile.save', profile.value)
  if (path) remark.value = `Saved as ${path}.`
}

/** Applies the rules of every language that was edited, or else those shown. */
async function apply(): Promise<void> {
  isAsking.value = false
  const applied = languages.value.filter(
    ({ id }) => drafts.isEdited(id) || (id === language.value && profile.value.rules.length > 0),
  )
  let changed = 0
  for (const { id } of applied) {
    const asked = profileOf(id)
    const made = await ask('lexicon.edit', { kind: 'setProfile', ...asked }).catch((error: unknown) => {
      language.value = id
      throw error
    })
    changed += made.changed ?? 0
    drafts.applied(id, asked.rules)
  }
  const inUse = applied.filter(({ id }) => profileOf(id).rules.length > 0)
  remark.value =
    inUse.length === 0
      ? 'The language has no profile now. Its segments are as they were.'
      : `${applied.length === 1 ? 'The profile is' : `The profiles of ${names(inUse)} are`} in use, and ${counted(changed, 'form')} got new segments.`
  messages.say(remark.value)
  await refresh()
}

function close(): void {
  if (unapplied.value.length === 0) emit('close')
  else isAsking.value = !isAsking.value
}

function discard(): void {
  for (const { id } of unapplied.value) drafts.discard(id)
  emit('close')
}
</script>

<template>
  <AppDialog title="Orthography profiles" width="980px" @close="close">
    <div class="flex-row">
      <label for="profile-language"><strong>Language</strong></label>
      <select id="profile-language" v-model="language">
        <option v-for="{ id, name } in languages" :key="id" :value="id">
          {{ name }}{{ drafts.isEdited(id) ? ' (not applied)' : '' }}
        </option>
      </select>
      <span class="grow" />
      <button @click="attempt(draft)">Draft from the data</button>
      <button @click="attempt(load)">Load…</button>
      <button :disabled="profile.rules.length === 0" @click="attempt(save)">Save…</button>
      <button :disabled="rules.length === 0" @click="rules = []">Clear</button>
    </div>
    <p v-if="problem" class="notice bad" role="alert"><CircleAlert />{{ problem }}</p>
    <OutdatedText :applied="spelt(drafts.changedMeanwhile(language))" :typed="spelt(rules)" />
    <div class="panes">
      <RuleTable v-model="rules" />
      <ProfileEffects
        v-model="replacesGiven"
        :trial="profile.rules.length > 0 ? trial : null"
        @rule="(grapheme) => (rules = [{ grapheme, output: grapheme }, ...rules])"
      />
    </div>
    <template #actions>
      <template v-if="isAsking && unapplied.length > 0">
        <p class="grow" role="alert">
          <b>Your rules for {{ names(unapplied) }} are not applied.</b>
        </p>
        <button @click="discard">Discard them</button>
        <button @click="isAsking = false">Go on editing</button>
        <button class="primary" @click="attempt(() => apply().then(close))">Apply and close</button>
      </template>
      <template v-else>
        <p class="grow" role="status">{{ remark || 'The text of each form stays as it was typed.' }}</p>
        <button @click="close">Done</button>
        <button class="primary" @click="attempt(apply)">
          {{ unapplied.some(({ id }) => id !== language) ? 'Apply all' : 'Apply' }}
        </button>
      </template>
    </template>
  </AppDialog>
</template>

<style scoped>
.panes {
  display: grid;
  grid-template: minmax(0, 1fr) / 440px minmax(0, 1fr);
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
