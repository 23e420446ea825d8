<script setup lang="ts">
import { PanelRight, Plus, X } from '@lucide/vue'
import { computed, useTemplateRef } from 'vue'
import { counted } from '../../core/counted.ts'
import type { LexiconQuery } from '../../shared/lexicon/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import IpaPalette from '../components/IpaPalette.vue'
import { showLanguage } from '../entries/open.ts'
import { shortcut } from '../workspace/wording.ts'
import { holdTyping } from '../typing/type-ahead.ts'
import { useSetActions } from './actions.ts'
import LanguageSelect from './LanguageSelect.vue'
import MoreMenu from './MoreMenu.vue'
import { useLexicon } from './state.ts'
import ViewMenu from './ViewMenu.vue'
import TranscriptionSelect from '../transcriptions/TranscriptionSelect.vue'
import { sourceName } from '../../core/sources/names.ts'

const matches: Record<LexiconQuery['match'], [label: string, hint: string]> = {
  loose: ['Ignoring diacritics', 'Search'],
  exact: ['With diacritics', 'Search'],
  segments: ['Whole segments', 'Such as #kw, VN# or k / _ i'],
}
const transcriptFilters = {
  withGenerated: 'With a generated form',
  withCorrected: 'With a form of your own',
  withUntranscribed: 'With a form to transcribe',
}
const usualFilters: Record<Exclude<LexiconQuery['show'], keyof typeof transcriptFilters>, string> = {
  all: 'All sets',
  withComparison: 'In several daughters',
  withProtoform: 'With a protoform',
  withoutProtoform: 'Without a protoform',
  withRivals: 'With rival protoforms',
  withLoan: 'With a loan',
  withDoubt: 'With a doubtful form',
  withException: 'With an exception',
  withPreform: 'With a pre-form',
  withNote: 'With a note',
}

const side = defineModel<boolean>('side')
const workspace = useWorkspace()
const lexicon = useLexicon()
const { query, ids, dialog, revealCursor, refresh } = lexicon
const { add } = useSetActions(lexicon)
const search = useTemplateRef('search')
const hasSeveral = computed(() => (workspace.project?.transcriptions.length ?? 0) > 1)
const filters = computed(() =>
  hasSeveral.value || query.show in transcriptFilters
    ? { ...usualFilters, ...transcriptFilters }
    : usualFilters,
)

function toGrid(event: KeyboardEvent): void {
  if (event.isComposing) return
  event.preventDefault()
  void holdTyping(async () => {
    await refresh()
    await revealCursor.trigger({ focus: true })
  })
}

defineExpose({ startSearch: () => (search.value?.focus(), search.value?.select()) })

const hiddenCount = computed(
  () => [...workspace.daughters, ...workspace.others].filter(({ hidden }) => hidden).length,
)
</script>

<template>
  <div class="toolbar">
    <input
      ref="search"
      v-model="query.search"
      data-command="lexicon.search"
      type="search"
      class="ipa"
      aria-label="Search"
      :placeholder="matches[query.match][1]"
      :title="`Search (${shortcut('F')})`"
      spellcheck="false"
      @keydown.enter="toGrid"
      @keydown.down="toGrid"
    />
    <select v-model="query.match" aria-label="How to match">
      <option v-for="([label], match) in matches" :key="match" :value="match">{{ label }}</option>
    </select>
    <LanguageSelect v-model="query.language" any="Anywhere" aria-label="Where to search" />
    <select v-model="query.show" data-command="lexicon.filter" aria-label="Show">
      <option v-for="(label, show) in filters" :key="show" :value="show">{{ label }}</option>
    </select>
    <button
      v-if="query.source !== undefined"
      class="quiet source"
      :title="`Only the sets with a form from ${sourceName(query.source)}. Click to show every source.`"
      @click="Object.assign(query, { source: undefined, language: undefined })"
    >
      <span class="truncate">{{ sourceName(query.source) }}</span><X />
    </button>
    <span class="soft grow found" role="status">
      {{
        query.search !== '' || query.show !== 'all' || query.source !== undefined
          ? counted(ids.length, 'set')
          : ''
      }}
    </span>
    <IpaPalette />
    <TranscriptionSelect v-if="hasSeveral" />
    <button
      :disabled="!workspace.project?.languages.length"
      title="All forms of one language"
      @click="showLanguage(query.language)"
    >
      Dictionaries
    </button>
    <button
      data-command="lexicon.replace"
      :title="`Find and replace (${shortcut('R')})`"
      @click="dialog = 'replace'"
    >
      Replace
    </button>
    <button data-command="lexicon.languages" @click="dialog = 'languages'">
      Languages
      <span v-if="hiddenCount > 0" class="tag"> {{ hiddenCount }} hidden </span>
    </button>
    <button data-command="lexicon.add" :title="shortcut('Enter')" @click="add"><Plus /> Add set</button>
    <ViewMenu />
    <MoreMenu />
    <button
      data-command="lexicon.side"
      class="quiet"
      aria-label="Side panel"
      title="Side panel"
      :aria-pressed="side"
      @click="side = !side"
    >
      <PanelRight />
    </button>
  </div>
</template>

<style scoped>
.source {
  max-width: 104px;
  background: var(--accent-wash);
}

.toolbar {
  flex-wrap: wrap;
  gap: 6px;
}

/* All of them fit one row at 1280 pixels. */
.toolbar > button {
  padding-inline: 6px;
}

input {
  flex: 1 1 110px;
  width: 110px;
  max-width: 260px;
  height: 28px;
}

/* The lists narrow before the row wraps. */
select {
  flex: 100 1 72px;
  width: 72px;
  max-width: max-content;
  text-overflow: ellipsis;
}

.found {
  padding-left: 4px;
  font-variant-numeric: tabular-nums;
  white-space: nowrap;
}
</style>
