<script setup lang="ts">
import {
  computed,
  nextTick,
  onMounted,
  onUnmounted,
  ref,
  shallowRef,
  useId,
  useTemplateRef,
  watch,
} from 'vue'
import { searchWorks } from '../../core/bibliography/search.ts'
import { counted } from '../../core/counted.ts'
import { describeImport, type WorkChange, type WorkView } from '../../shared/bibliography/contract.ts'
import { useAnswer } from '../app/answers.ts'
import { ask, listen } from '../app/api.ts'
import { useAttempt } from '../app/attempt.ts'
import { useWorkspace } from '../app/workspace.ts'
import AppDialog from '../components/AppDialog.vue'
import WorkEditor from './WorkEditor.vue'
import WorkInput from './WorkInput.vue'
import WorkUses from './WorkUses.vue'

/** With `isOffered`, it begins by importing the file that was dropped. */
const { isOffered } = defineProps<{ isOffered?: boolean }>()
const emit = defineEmits<{ close: [] }>()
const workspace = useWorkspace()
const { problem, attempt } = useAttempt()
const bibliography = useAnswer(() => ask('bibliography.list'))
const works = computed(() => bibliography.value?.works ?? [])

const search = ref('')
const showing = ref<'all' | 'cited' | 'uncited' | 'unmatched'>('all')
type Line = Omit<WorkView, 'entry' | 'content'> & { work?: WorkView }
const lists = computed((): Record<typeof showing.value, Line[]> => {
  const all = works.value.map((work) => ({ ...work, work }))
  return {
    all,
    cited: all.filter(({ citations }) => citations > 0),
    uncited: all.filter(({ citations }) => citations === 0),
    unmatched: (bibliography.value?.unmatched ?? []).map(({ work, citations }) => ({
      key: work,
      label: work,
      title: '',
      citations,
    })),
  }
})
const labels = {
  all: 'All entries',
  cited: 'Cited',
  uncited: 'Not cited',
  unmatched: 'Citations with no entry',
}
const mostListed = 500
const found = computed(() =>
  searchWorks(lists.value[showing.value], search.value, ({ work }) =>
    Object.values(work?.content?.fields ?? {}).join(' '),
  ),
)
const lines = computed(() => found.value.slice(0, mostListed))

/** One visit to a line. Its fields stay, and keep what is being typed, when its key changes. */
interface Visit {
  id: number
  key: string
}
let visit: Visit = { id: 0, key: '' }
const chosen = shallowRef<{ line: Line; id: number; change: ReturnType<typeof changeOf> }>()
let changing: Promise<unknown> = Promise.resolve()
let waiting = 0

function choose(line: Line | undefined): void {
  if (line?.key !== visit.key) visit = { id: visit.id + 1, key: line?.key ?? '' }
  chosen.value = line && { line, id: visit.id, change: changeOf(visit) }
  void nextTick(() => list.value?.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest' }))
}

function follow(): void {
  const among = lists.value[showing.value === 'unmatched' ? 'unmatched' : 'all']
  if (waiting === 0) choose(among.find(({ key }) => key === visit.key) ?? lines.value[0])
}
watch(bibliography, follow)
watch([search, showing], () => choose(lines.value.find(({ key }) => key === visit.key) ?? lines.value[0]))

/** Each change waits for the one before, which may give the entry another key. */
function changeOf(of: Visit): (field: WorkChange['field'], text: string) => Promise<unknown> {
  return (field, text) => {
    waiting++
    report.value = undefined
    return (changing = changing.then(async () => {
      const key = await attempt(() => ask('bibliography.change', { key: of.key, field, text }))
      of.key = key ?? of.key
      await bibliography.refresh()
      waiting--
      follow()
      return key
    }))
  }
}

const list = useTemplateRef('list')
const pane = useTemplateRef('pane')
const listId = useId()
const place = computed(() => lines.value.findIndex(({ key }) => key === chosen.value?.line.key))
const step = (by: number): void =>
  choose(lines.value[Math.max(0, Math.min(lines.value.length - 1, place.value + by))])

/** What was done last. The window's own messages and its Undo are behind the dialog. */
const report = ref<{ text: string; skipped?: string[]; canUndo?: boolean; canReplace?: boolean }>()

async function act(action: () => Promise<typeof report.value>): Promise<void> {
  await changing
  report.value = undefined
  report.value = await attempt(action)
}

const add = (cited?: string): Promise<void> =>
  act(async () => {
    const key = await ask('bibliography.add', { cited })
    await bibliography.refresh()
    search.value = ''
    showing.value = 'all'
    await nextTick()
    choose(lists.value.all.find((line) => line.key === key))
    await nextTick()
    pane.value?.querySelector<HTMLElement>('[name=author]')?.focus()
    return undefined
  })

const remove = ({ label, citations }: Line): Promise<void> =>
  act(async () => {
    const next = lines.value[place.value + 1] ?? lines.value[place.value - 1]
    await ask('lexicon.edit', { kind: 'removeWork', key: visit.key })
    choose(next)
    const left = citations > 0 ? ` That leaves ${counted(citations, 'citation')} with no entry.` : ''
    return { text: `Deleted ${label}.${left}`, canUndo: true }
  })

const meant = ref('')
watch(
  () => chosen.value?.id,
  () => (meant.value = ''),
)
const meantWork = computed(() => works.value.find(({ key }) => key === meant.value))
const redirect = (work: string, { key, label }: WorkView): Promise<void> =>
  act(async () => {
    await ask('lexicon.edit', { kind: 'redirectCitations', work, key })
    return { text: `What cited “${work}” now cites ${label}.`, canUndo: true }
  })

const takeIn = (from: 'file' | 'offered' | 'clipboard' | 'again'): Promise<void> =>
  act(async () => {
    const result = await ask('bibliography.import', from)
    if (!result) return undefined
    const { added, differing, replaced, skipped } = result
    const canReplace = differing.length > 0 && !replaced
    return { text: describeImport(result), skipped, canReplace, canUndo: added > 0 || replaced }
  })

const undo = (): Promise<void> => act(async () => ({ text: `Undone: ${await ask('history.undo')}` }))
const save = (): Promise<void> =>
  act(async () => {
    const path = await ask('bibliography.export')
    return path ? { text: `Saved as ${path}` } : undefined
  })

function show(set: number): void {
  emit('close')
  workspace.show('lexicon', set)
}

onMounted(() => isOffered && takeIn('offered'))
onUnmounted(listen('command', (command) => command === 'bibliographyOffered' && void takeIn('offered')))
</script>

<template>
  <AppDialog title="Bibliography" width="1080px" @close="emit('close')">
    <div class="flex-row">
      <input
        v-model="search"
        type="search"
        aria-label="Search the bibliography"
        placeholder="Author, year or title"
        @keydown.down.prevent="step(1)"
        @keydown.up.prevent="step(-1)"
      />
      <select v-model="showing" aria-label="Which entries">
        <option v-for="(label, name) in labels" :key="name" :value="name">
          {{ label }} ({{ lists[name].length.toLocaleString('en') }})
        </option>
      </select>
      <button
        v-if="showing !== 'unmatched' && lists.unmatched.length > 0"
        class="link"
        @click="showing = 'unmatched'"
      >
        {{ counted(lists.unmatched.length, 'source') }} with no entry
      </button>
      <span class="grow" />
      <button @click="add()">New entry</button>
      <button title="Add the BibTeX that you have copied" @click="takeIn('clipboard')">Paste BibTeX</button>
      <button @click="takeIn('file')">Import…</button>
      <button :disabled="works.length === 0" @click="save">Export…</button>
    </div>
    <div v-if="chosen" class="panes">
      <div
        ref="list"
        class="framed list"
        role="listbox"
        tabindex="0"
        :aria-label="labels[showing]"
        :aria-activedescendant="place >= 0 ? `${listId}-${place}` : undefined"
        @keydown.down.prevent="step(1)"
        @keydown.up.prevent="step(-1)"
        @keydown.page-down.prevent="step(10)"
        @keydown.page-up.prevent="step(-10)"
      >
        <div
          v-for="(line, at) in lines"
          :id="`${listId}-${at}`"
          :key="line.key"
          role="option"
          :aria-selected="at === place"
          @click="choose(line)"
        >
          <span class="truncate"
            >{{ line.label }}
            <span class="soft">{{ line.work?.content === null ? 'cannot be read' : line.title }}</span></span
          >
          <span v-if="line.citations > 0" class="soft count" title="Citations">{{
            line.citations.toLocaleString('en')
          }}</span>
        </div>
        <div v-if="found.length > lines.length" class="soft" role="option" aria-disabled="true">
          Search to find the other {{ (found.length - lines.length).toLocaleString('en') }}.
        </div>
      </div>
      <div ref="pane" :key="chosen.id" class="pane">
        <WorkEditor v-if="chosen.line.work" :work="chosen.line.work" :change="chosen.change" />
        <template v-else>
          <p>The book prints “{{ chosen.line.key }}” as it stands, and has no reference for it.</p>
          <div class="flex-row meant">
            <button @click="add(chosen.line.key)">Make an entry for it</button>
            <template v-if="works.length > 0">
              <span class="soft">or</span>
              <WorkInput
                v-model="meant"
                class="grow"
                :works
                aria-label="The entry that is meant"
                placeholder="The entry that is meant"
              />
              <button :disabled="!meantWork" @click="redirect(chosen.line.key, meantWork!)">
                Cite that instead
              </button>
            </template>
          </div>
        </template>
        <WorkUses :name="chosen.line.key" :citations="chosen.line.citations" @show="show" />
      </div>
    </div>
    <p v-else class="panes empty soft">
      <template v-if="!bibliography" />
      <template v-else-if="search.trim() !== ''">Nothing matches “{{ search }}”.</template>
      <template v-else-if="showing === 'unmatched'">Every citation has its entry.</template>
      <template v-else-if="works.length > 0">There is none.</template>
      <template v-else
        >No works yet. Drop a BibTeX file here, as Zotero or JabRef exports it, or make a new entry.</template
      >
    </p>
    <ul v-if="report?.skipped?.length" class="skipped" tabindex="0" aria-label="Left out">
      <li v-for="line in report.skipped" :key="line">{{ line }}</li>
    </ul>
    <template #actions>
      <p v-if="problem" class="grow notice bad" role="alert">{{ problem }}</p>
      <p v-else class="grow" role="status">
        {{ report?.text }}
        <button v-if="report?.canReplace" class="link" @click="takeIn('again')">
          Take the imported version
        </button>
        {{ ' ' }}
        <button v-if="report?.canUndo" class="link" @click="undo">Undo</button>
      </p>
      <button v-if="chosen?.line.work" @click="remove(chosen.line)">Delete entry</button>
      <button class="primary" @click="emit('close')">Done</button>
    </template>
  </AppDialog>
</template>

<style scoped>
.panes {
  display: grid;
  flex: 0 1 66vh;
  grid-template: minmax(0, 1fr) / 360px minmax(0, 1fr);
  gap: 16px;
  min-height: 0;
}

.empty {
  grid-template-columns: 1fr;
  place-items: center;
}

.list {
  overflow: auto;
}

[role='option'] {
  display: flex;
  align-items: baseline;
  justify-content: space-between;
  gap: 8px;
  padding: 0 8px;
  font: 14px/26px var(--font-ipa);
  cursor: default;
}

[aria-selected='true'] {
  background: var(--accent-wash);
  box-shadow: inset 3px 0 var(--accent);
}

.count {
  font: 12px var(--font-ui);
}

.pane {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  grid-auto-rows: max-content;
  gap: 10px;
  padding: 2px 6px 2px 2px;
  overflow: auto;
}

.meant {
  position: relative;
}

.meant > div {
  flex: 1;
}

.skipped {
  flex: none;
  max-height: 4.5em;
  margin: 0;
  overflow: auto;
}
</style>
