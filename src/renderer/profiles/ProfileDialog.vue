<script setup lang="ts">
import { CircleAlert } from '@lucide/vue'
import { watchDebounced } from '@vueuse/core'
import { computed, ref, shallowRef, watch } from 'vue'
import { counted } from '../../core/counted.ts'
import { describeRule, type ProfileRule } from '../../core/profiles/profile.ts'
import type { Argument } from '../../shared/contract.ts'
import type { ProfileOwner, ProfileTrial } from '../../shared/profiles/contract.ts'
import { ask } from '../app/api.ts'
import { useAttempt } from '../app/attempt.ts'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'
import AppDialog from '../components/AppDialog.vue'
import OutdatedText from '../typing/OutdatedText.vue'
import { filledRules, useProfileDrafts } from './drafts.ts'
import ProfileEffects from './ProfileEffects.vue'
import RuleTable from './RuleTable.vue'
import { sourceName } from '../../core/sources/names.ts'
import { useAnswer } from '../app/answers.ts'
import { useWantedProfile } from './state.ts'

const emit = defineEmits<{ close: [] }>()
const workspace = useWorkspace()
const messages = useMessages()
const languages = computed(() => workspace.project?.languages ?? [])
const opening = useWantedProfile()
const { wanted } = opening
opening.wanted = null
const owner = shallowRef<ProfileOwner>(
  wanted?.owner ?? {
    language: workspace.languageInView ?? (workspace.daughters[0] ?? languages.value[0])?.id ?? 0,
  },
)
const language = computed({ get: () => owner.value.language, set: (id) => (owner.value = { language: id }) })
const source = computed({
  get: () => owner.value.source ?? null,
  set: (name) => (owner.value = { language: language.value, ...(name !== null && { source: name }) }),
})
const cited = useAnswer(() => ask('sources.list'))
const sources = computed(() => (cited.value ?? []).filter((each) => each.language === language.value))
const owners = computed((): ProfileOwner[] => [
  ...languages.value.map(({ id }) => ({ language: id })),
  ...(cited.value ?? []).map(({ language, source }) => ({ language, source })),
])
const isShown = (other: ProfileOwner): boolean =>
  other.language === language.value && other.source === owner.value.source
const drafts = useProfileDrafts()
const rules = computed({
  get: () => drafts.rulesOf(owner.value),
  set: (value) => drafts.change(owner.value, value),
})
const replacesGiven = ref(false)
const profileOf = (whose: ProfileOwner): Argument<'profile.try'> => ({
  ...whose,
  replacesGiven: replacesGiven.value && isShown(whose),
  rules: filledRules(drafts.rulesOf(whose)),
})
const profile = computed(() => profileOf(owner.value))
const unapplied = computed(() => owners.value.filter((each) => drafts.isEdited(each)))
const names = (some: ProfileOwner[]): string =>
  new Intl.ListFormat('en').format(
    some.map(
      ({ language, source }) =>
        workspace.nameOf(language) + (source === undefined ? '' : ` in ${sourceName(source)}`),
    ),
  )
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
  owner,
  (whose) => {
    trial.value = null
    remark.value = ''
    replacesGiven.value = false
    void attempt(async () => {
      await drafts.load(whose)
      if (whose === wanted?.owner) addRules(wanted.suggested, 'Suggested')
    })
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

/** Adds those for graphemes that have none yet. */
function addRules(offered: ProfileRule[], verb: string): void {
  if (offered.length === 0) return
  const known = new Set(
    rules.value.filter(({ left, right }) => !left && !right).map(({ grapheme }) => grapheme.normalize('NFC')),
  )
  const added = offered.filter(({ grapheme }) => !known.has(grapheme))
  rules.value = [...rules.value, ...added]
  remark.value = `${verb} ${counted(added.length, 'rule')}.`
}

async function draft(): Promise<void> {
  const offered = await ask('profile.draft', owner.value)
  remark.value = 'Drafted 0 rules.'
  addRules(offered, 'Drafted')
}

async function save(): Promise<void> {
  const path = await ask('profile.save', profile.value)
  if (path) remark.value = `Saved as ${path}.`
}

/** Applies the rules of every language and source that was edited, or else those shown. */
async function apply(): Promise<void> {
  isAsking.value = false
  const applied = owners.value.filter(
    (each) => drafts.isEdited(each) || (isShown(each) && profile.value.rules.length > 0),
  )
  let changed = 0
  for (const whose of applied) {
    const asked = profileOf(whose)
    const made = await ask('lexicon.edit', { kind: 'setProfile', ...asked }).catch((error: unknown) => {
      if (!isShown(whose)) owner.value = whose
      throw error
    })
    changed += made.changed ?? 0
    drafts.applied(whose, asked.rules)
  }
  const inUse = applied.filter((each) => profileOf(each).rules.length > 0)
  remark.value =
    inUse.length > 0
      ? `${applied.length === 1 ? 'The profile is' : `The profiles of ${names(inUse)} are`} in use, and ${counted(changed, 'form')} got new segments.`
      : source.value === null && changed === 0
        ? 'The language has no profile now. Its segments are as they were.'
        : `The source has no profile now, and ${counted(changed, 'form')} got new segments.`
  messages.say(remark.value)
  await refresh()
}

function close(): void {
  if (unapplied.value.length === 0) emit('close')
  else isAsking.value = !isAsking.value
}

function discard(): void {
  for (const each of unapplied.value) drafts.discard(each)
  emit('close')
}
</script>

<template>
  <AppDialog title="Orthography profiles" width="980px" @close="close">
    <div class="flex-row">
      <label for="profile-language"><strong>Language</strong></label>
      <select id="profile-language" v-model="language">
        <option v-for="{ id, name } in languages" :key="id" :value="id">
          {{ name }}{{ unapplied.some((each) => each.language === id) ? ' (not applied)' : '' }}
        </option>
      </select>
      <template v-if="source !== null || sources.length > 1 || sources.some((each) => each.rules > 0)">
        <label for="profile-source"><strong>Source</strong></label>
        <select id="profile-source" v-model="source">
          <option :value="null">All sources</option>
          <option v-for="each in sources" :key="each.source" :value="each.source">
            {{ sourceName(each.source) }}{{ drafts.isEdited(each) ? ' (not applied)' : '' }}
          </option>
        </select>
      </template>
      <span class="grow" />
      <button @click="attempt(draft)">Draft from the data</button>
      <button @click="attempt(load)">Load…</button>
      <button :disabled="profile.rules.length === 0" @click="attempt(save)">Save…</button>
      <button :disabled="rules.length === 0" @click="rules = []">Clear</button>
    </div>
    <p v-if="problem" class="notice bad" role="alert"><CircleAlert />{{ problem }}</p>
    <OutdatedText :applied="spelt(drafts.changedMeanwhile(owner))" :typed="spelt(rules)" />
    <div class="panes">
      <RuleTable v-model="rules" />
      <ProfileEffects
        v-model="replacesGiven"
        :is-of-source="source !== null"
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
          {{ unapplied.some((each) => !isShown(each)) ? 'Apply all' : 'Apply' }}
        </button>
      </template>
    </template>
  </AppDialog>
</template>

<style scoped>
#profile-source {
  max-width: 220px;
}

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
