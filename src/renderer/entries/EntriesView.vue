<script setup lang="ts">
import { ArrowLeft } from '@lucide/vue'
import { clamp, useEventListener } from '@vueuse/core'
import { computed, onMounted, reactive, ref, shallowRef, useTemplateRef, watch } from 'vue'
import { counted } from '../../core/counted.ts'
import { partsOfSpeech } from '../../core/entries/senses.ts'
import type { EntryQuery } from '../../shared/entries/contract.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useIsShown } from '../app/shown.ts'
import { useWorkspace } from '../app/workspace.ts'
import EmptyState from '../components/EmptyState.vue'
import IpaPalette from '../components/IpaPalette.vue'
import VirtualRows from '../components/VirtualRows.vue'
import { setName } from '../lexicon/cells.ts'
import LanguageSelect from '../lexicon/LanguageSelect.vue'
import { isDialogOpen } from '../workspace/commands.ts'
import EntryPane from './EntryPane.vue'

/** All forms of one language, in or out of sets, as a dictionary lists them. */
const { language } = defineProps<{ language: number }>()
const workspace = useWorkspace()
const isShown = useIsShown()

const scopes: Record<EntryQuery['within'], [label: string, hint: string]> = {
  any: ['Form or gloss', 'Search'],
  form: ['Form', 'Search'],
  gloss: ['Gloss', 'Search'],
  segments: ['Whole segments', 'Such as #kw, VN# or k / _ i'],
}
const filters: Record<EntryQuery['show'], string> = {
  all: 'All forms',
  inSets: 'In a set',
  inNoSet: 'In no set',
}

const query = reactive<Omit<EntryQuery, 'language'>>({ search: '', within: 'any', show: 'all' })
const found = useAnswer(
  async (asked) => {
    const { ids, ...rest } = await ask('entries.find', asked)
    return { ...rest, ids: [...ids], asked: JSON.stringify(asked) }
  },
  { argument: () => ({ ...query, language }) },
)
const ids = computed(() => found.value?.ids ?? [])
const position = ref(0)
const chosen = computed(() => ids.value[position.value])
const drawn = shallowRef<number[]>([])
const entries = useAnswer(
  async (wanted) => new Map((await ask('entries.rows', wanted)).map((entry) => [entry.id, entry])),
  {
    argument: () => (chosen.value ? [...drawn.value, chosen.value] : []),
  },
)
const rows = useTemplateRef<{ scrollTo(index: number): void }>('rows')
const search = useTemplateRef('search')

function moveTo(index: number): void {
  position.value = clamp(index, 0, Math.max(0, ids.value.length - 1))
  rows.value?.scrollTo(position.value)
}

// A new search starts from the top. A change to the project leaves the choice with its form.
watch(found, (now, before) => {
  if (now?.asked !== before?.asked) return moveTo(0)
  const kept = ids.value.indexOf(before?.ids[position.value] ?? 0)
  if (kept !== position.value) moveTo(kept < 0 ? position.value : kept)
})

const steps: Record<string, number> = { ArrowUp: -1, ArrowDown: 1, PageUp: -15, PageDown: 15 }
const ends: Record<string, number> = { Home: -Infinity, End: Infinity }

function move(event: KeyboardEvent): void {
  const step = steps[event.key] ?? (event.target === search.value ? undefined : ends[event.key])
  if (step === undefined || event.isComposing) return
  event.preventDefault()
  moveTo(position.value + step)
}

onMounted(() => search.value?.focus())
useEventListener('keydown', (event) => {
  if (!isShown() || isDialogOpen() || event.key !== 'f' || !(event.ctrlKey || event.metaKey)) return
  event.preventDefault()
  search.value?.focus()
  search.value?.select()
})

const count = computed(() => {
  const total = found.value && counted(found.value.total, 'form')
  return (
    total &&
    (ids.value.length < found.value!.total ? `${ids.value.length.toLocaleString('en')} of ${total}` : total)
  )
})
</script>

<template>
  <div class="toolbar">
    <button @click="workspace.languageInView = null"><ArrowLeft />Cognate sets</button>
    <LanguageSelect
      :model-value="language"
      aria-label="Language"
      @update:model-value="workspace.languageInView = $event ?? null"
    />
    <input
      ref="search"
      v-model="query.search"
      data-command="dictionary.search"
      type="search"
      class="ipa"
      aria-label="Search the forms"
      :placeholder="scopes[query.within][1]"
      spellcheck="false"
      @keydown="move"
    />
    <select v-model="query.within" aria-label="What to search">
      <option v-for="([label], within) in scopes" :key="within" :value="within">{{ label }}</option>
    </select>
    <select v-model="query.show" aria-label="Show">
      <option v-for="(label, show) in filters" :key="show" :value="show">{{ label }}</option>
    </select>
    <span class="soft count" role="status">{{ count }}</span>
    <IpaPalette />
    <button @click="workspace.dialog = 'profiles'">Orthography</button>
    <button @click="workspace.dialog = 'import'">Add a dictionary…</button>
    <button :disabled="!found?.total" @click="workspace.dialog = 'export'">Export as LIFT…</button>
  </div>
  <div class="body">
    <div v-if="ids.length > 0" class="list grow flex-column">
      <div class="entry headings soft" aria-hidden="true">
        <span>Form</span><span>Segments</span><span>Part of speech</span><span>Gloss</span
        ><span>Cognate set</span>
      </div>
      <div
        class="grow"
        data-scrolls
        role="listbox"
        tabindex="0"
        :aria-label="`Forms of ${workspace.nameOf(language)}`"
        :aria-activedescendant="drawn.includes(chosen ?? 0) ? `entry-${chosen}` : undefined"
        @keydown="move"
      >
        <VirtualRows
          ref="rows"
          v-slot="{ item: id, index }"
          :items="ids"
          tag="div"
          :height="27"
          @drawn="drawn = $event"
        >
          <div
            :id="`entry-${id}`"
            class="entry"
            role="option"
            :aria-selected="id === chosen"
            @click="position = index"
          >
            <template v-for="entry in entries?.has(id) ? [entries.get(id)!] : []" :key="entry.id">
              <strong class="ipa truncate">{{ entry.text }}</strong>
              <span class="ipa soft truncate">{{ entry.segments.join(' ') }}</span>
              <i class="soft truncate">{{ partsOfSpeech(entry.senses ?? []) }}</i>
              <span class="truncate">{{ entry.gloss || entry.concept || entry.sets[0]?.gloss }}</span>
              <span class="truncate">{{ entry.sets.map(setName).join(', ') }}</span>
            </template>
          </div>
        </VirtualRows>
      </div>
    </div>
    <div v-else class="empty grow">
      <EmptyState v-if="found?.total" title="No form matches">
        {{ found.problem ?? 'Try fewer letters, or search in another way.' }}
      </EmptyState>
      <EmptyState v-else-if="found" :title="`${workspace.nameOf(language)} has no forms yet`">
        Add its dictionary from FLEx (LIFT), from Toolbox or from a spreadsheet.
      </EmptyState>
    </div>
    <aside aria-label="The chosen form">
      <EntryPane v-if="chosen && entries?.has(chosen)" :key="chosen" :entry="entries.get(chosen)!" />
    </aside>
  </div>
</template>

<style scoped>
.toolbar {
  gap: 6px;
}

.toolbar input {
  flex: 1 1 170px;
  width: 170px;
  max-width: 260px;
  height: 28px;
}

.toolbar select {
  flex: 100 1 90px;
  width: 90px;
  max-width: max-content;
  text-overflow: ellipsis;
}

/* Wide enough for any count, so that the search field stays put while one types. */
.count {
  flex: 1 0 150px;
  font-variant-numeric: tabular-nums;
  white-space: nowrap;
}

.body,
.empty {
  display: flex;
  flex: 1;
  min-height: 0;
}

.list {
  min-width: 0;
}

[role='listbox'] {
  outline-offset: -2px;
  scrollbar-gutter: stable;
}

.entry {
  display: grid;
  grid-template-columns: minmax(0, 3fr) minmax(0, 3fr) minmax(0, 2fr) minmax(0, 5fr) minmax(0, 3fr);
  align-items: center;
  gap: 12px;
  height: 27px;
  padding-inline: 12px;
  border-bottom: 1px solid var(--line);
}

.headings {
  flex: none;
  overflow-y: hidden;
  background: var(--panel);
  font-size: 12px;
  scrollbar-gutter: stable;
}

.entry[aria-selected='true'] {
  background: var(--accent-wash);
  box-shadow: inset 3px 0 var(--accent);
}

aside {
  flex: none;
  width: 348px;
  overflow: auto;
  border-left: 1px solid var(--line-strong);
  background: var(--panel);
}
</style>
