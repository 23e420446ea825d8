<script setup lang="ts">
import { computed, reactive, ref, shallowRef, useTemplateRef, watch } from 'vue'
import { counted } from '../../core/counted.ts'
import { verdictOn } from '../../core/finds/chance.ts'
import type { Argument } from '../../shared/contract.ts'
import type { FindList, FindQuery, FindView } from '../../shared/finds/contract.ts'
import { acceptance, refusal } from '../../shared/finds/decisions.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import { useIsShown } from '../app/shown.ts'
import { useWorkspace } from '../app/workspace.ts'
import OfferList from '../components/OfferList.vue'
import FindPane from './FindPane.vue'
import NoFinds from './NoFinds.vue'
import { useFinding } from './state.ts'
import { headword, odds, quoted, setLabel, verdicts } from './wording.ts'

const workspace = useWorkspace()
const messages = useMessages()
const finding = useFinding()
const isShown = useIsShown()
const pageSize = 100
const listbox = useTemplateRef('listbox')
const refused = ref(false)
const only = ref<FindQuery['only']>()
const limit = ref(pageSize)
const revision = (): number => workspace.project?.revision ?? 0
const languages = computed(() =>
  workspace.family.languages.filter(
    ({ id, reconstructed, excluded }) => !reconstructed && !excluded && id !== workspace.project?.target,
  ),
)

/** What is searched. A list is shown only for the subject that it was asked for. */
const subject = computed(() =>
  JSON.stringify([workspace.project?.path, finding.from ?? only.value, refused.value]),
)
const answer = useAnswer(
  async (query) => ({ subject: subject.value, revision: revision(), found: await ask('finds.list', query) }),
  {
    argument: () => ({ from: finding.from, only: only.value, refused: refused.value, limit: limit.value }),
    debounce: 200,
  },
)
const latest = shallowRef<FindList & { subject: string; revision: number }>()
const progress = ref<number | null>(0)
watch(answer, (given) => {
  if (!given) return
  const { found, ...asked } = given
  progress.value = typeof found === 'number' ? found : null
  if (typeof found !== 'number') latest.value = { ...found, ...asked }
  else if (isShown()) void answer.refresh()
})
const list = computed(() => (latest.value?.subject === subject.value ? latest.value : undefined))

/**
 * A find leaves the list as soon as it is decided, with its rivals if it is accepted, and stays out until an answer knows of
 * that. The values are revisions.
 */
const decided = reactive(new Map<string, number>())
const claimsOf = ({ set, twin, form }: FindView): string[] =>
  twin ? [`set ${twin.id}`] : [`form ${form.id}`, `gap ${set.id} ${form.language}`]
const finds = computed(
  () =>
    list.value?.finds.filter((find) =>
      [find.key, `set ${find.set.id}`, ...claimsOf(find)].every(
        (key) => (decided.get(key) ?? 0) <= list.value!.revision,
      ),
    ) ?? [],
)
const chosen = ref<string>()
const find = computed(() => finds.value.find(({ key }) => key === chosen.value) ?? finds.value[0])

watch(subject, () => ([limit.value, chosen.value] = [pageSize, undefined]))
watch(
  () => finding.from,
  () => (refused.value = false),
)
watch(
  () => find.value?.key,
  (key) => (chosen.value = key),
)

async function decide(keys: string[], edit: Argument<'lexicon.edit'>, outcome: string): Promise<void> {
  const below = finds.value.slice(finds.value.indexOf(find.value!))
  for (const key of keys) decided.set(key, Infinity)
  chosen.value = (below.find((each) => finds.value.includes(each)) ?? finds.value.at(-1))?.key
  listbox.value?.focus()
  const before = revision()
  const result = await workspace.edit(edit)
  for (const key of keys) decided.set(key, result ? Math.max(before + 1, revision()) : 0)
  if (result) messages.say(outcome)
}

const nameOf = ({ form, twin }: FindView): string =>
  twin ? `Set ${twin.code}` : `${workspace.nameOf(form.language)} ${form.text} ${quoted(form.gloss)}`.trim()

function accept(doubtful = false): void {
  const taken = find.value
  if (!taken || (doubtful && taken.twin)) return
  const how = taken.twin ? 'is merged into' : doubtful ? 'is a doubtful member of' : 'is now in'
  void decide(claimsOf(taken), acceptance(taken, doubtful), `${nameOf(taken)} ${how} ${setLabel(taken.set)}.`)
}

function refuse(): void {
  const taken = find.value
  if (!taken) return
  const how = taken.isRefused ? 'is on offer again for' : 'is not cognate with'
  void decide(
    [taken.key],
    refusal(taken, !taken.isRefused),
    `${nameOf(taken)} ${how} ${setLabel(taken.set)}.`,
  )
}

function press(event: KeyboardEvent): void {
  const command = { enter: () => accept(), d: () => accept(true), n: refuse }[event.key.toLowerCase()]
  if (!command) return
  if (!event.repeat) command()
  event.preventDefault()
}
</script>

<template>
  <div class="flex-column finds">
    <div class="toolbar">
      <select v-model="refused" aria-label="Finds to show">
        <option :value="false">On offer</option>
        <option :value="true">Refused</option>
      </select>
      <template v-if="finding.from">
        <h2 v-if="list?.from && 'set' in list.from" class="truncate">
          Missing from {{ setLabel(list.from.set) }}
        </h2>
        <h2 v-else-if="list?.from && 'form' in list.from" class="truncate">
          Sets for {{ workspace.nameOf(list.from.form.language) }}
          <span class="ipa">{{ list.from.form.text }}</span>
          {{ quoted(list.from.form.gloss) }}
        </h2>
        <button data-command="finds.all" class="link" @click="finding.from = undefined">
          Search the whole project
        </button>
      </template>
      <select v-else v-model="only" aria-label="What is searched">
        <option :value="undefined">All languages and sets</option>
        <option value="twins">Sets that may be one</option>
        <option v-for="{ id, name } in languages" :key="id" :value="id">{{ name }}</option>
      </select>
      <span class="grow" />
      <progress v-if="list && progress !== null" :value="progress" aria-label="Searching again" />
      <span v-if="list" class="count" role="status">
        {{ counted(list.total, refused ? 'refused find' : 'find')
        }}{{ list.total > 0 ? `, ${list.likely} likely` : '' }}
      </span>
    </div>
    <p v-if="!list || (!find && list.total > 0)" class="soft waiting" role="status">
      Searching… <progress :value="progress ?? 0" aria-label="Progress" />
    </p>
    <NoFinds v-else-if="!find" :list :refused />
    <OfferList
      v-else
      ref="listbox"
      label="Finds"
      :offers="finds"
      :chosen="find"
      :key-of="({ key }) => key"
      @choose="chosen = $event.key"
      @press="press"
    >
      <template #head>
        <span>Language</span><span>Form</span><span>May belong to</span><span>By chance</span><span />
      </template>
      <template #row="{ offer: each }">
        <span class="truncate">{{
          each.twin ? `Set ${each.twin.code}` : workspace.nameOf(each.form.language)
        }}</span>
        <span class="truncate">
          <span class="ipa">{{ each.twin ? headword(each.twin) : each.form.text }}</span>
          {{ quoted((each.twin ?? each.form).gloss) }}
        </span>
        <span class="truncate"
          ><span class="ipa">{{ headword(each.set) }}</span> {{ quoted(each.set.gloss) }}</span
        >
        <span class="soft">{{ odds(each.chance) }}</span>
        <span>
          <span class="tag" :class="verdicts[verdictOn(each.chance)].tone">{{
            verdicts[verdictOn(each.chance)].label
          }}</span>
        </span>
      </template>
      <template #end>
        <p v-if="list.total > list.finds.length" class="end">
          <button @click="limit += pageSize">Show more</button>
        </p>
        <p v-if="!refused && list.fruitless.length > 0" class="end soft">
          No form fits in {{ list.fruitless.map(workspace.nameOf).join(', ') }}.
        </p>
      </template>
      <FindPane :find>
        <button data-command="finds.accept" class="primary" @click="accept()">
          {{ find.twin ? 'Merge the sets' : 'Add to the set' }} <kbd>Enter</kbd>
        </button>
        <button v-if="!find.twin" data-command="finds.doubt" @click="accept(true)">
          Add as doubtful <kbd>D</kbd>
        </button>
        <button data-command="finds.refuse" @click="refuse">
          {{ find.isRefused ? 'Offer again' : 'Not cognate' }} <kbd>N</kbd>
        </button>
      </FindPane>
    </OfferList>
  </div>
</template>

<style scoped>
.finds {
  flex: 1;
  min-height: 0;
}

h2 {
  font-size: inherit;
}

.count,
.toolbar .link {
  flex: none;
}

.waiting {
  margin: auto;
}

.panes {
  --columns: minmax(0, 2fr) minmax(0, 4fr) minmax(0, 4fr) 108px 92px;
}
</style>
