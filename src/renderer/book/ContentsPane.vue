<script setup lang="ts">
import { Copy } from '@lucide/vue'
import { onKeyStroke } from '@vueuse/core'
import { computed, ref, useTemplateRef } from 'vue'
import type { BookPreview, Landmark } from '../../shared/book/contract.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useIsShown } from '../app/shown.ts'
import { isDialogOpen } from '../workspace/commands.ts'
import { copyLandmark } from './copying.ts'
import CopyMenu from './CopyMenu.vue'
import { useBook } from './state.ts'

const { preview } = defineProps<{ preview: BookPreview }>()
const book = useBook()

const search = ref('')
const isSearching = computed(() => search.value.trim() !== '')
const found = useAnswer(async (words) => (words === '' ? null : ask('book.find', words)), {
  argument: () => search.value.trim(),
  debounce: 150,
})
const matches = computed(() => (isSearching.value && found.value) || null)

/** Longer contents show the tables and letters of one section only. */
const mostUnfolded = 26
const listed = computed(() => {
  const { contents, section: open } = preview
  const isFolded = contents.length > mostUnfolded
  return (
    matches.value ??
    contents.filter(({ kind, section }) => !isFolded || kind === 'section' || section === open)
  )
})

const field = useTemplateRef('field')
const isShown = useIsShown()
onKeyStroke(
  (event) => (event.ctrlKey || event.metaKey) && event.key === 'f' && isShown() && !isDialogOpen(),
  () => field.value?.select(),
)

/** The headings of letters stand side by side. */
const isLetter = ({ kind, text }: Landmark): boolean => kind === 'heading' && [...text].length <= 4
const current = computed(() => {
  const { start } = preview
  const atStart = listed.value.find(({ part }) => typeof start === 'object' && part === start.part)
  return (
    atStart ?? listed.value.find(({ kind, section }) => kind === 'section' && section === preview.section)
  )
})
</script>

<template>
  <nav class="flex-column" aria-label="Contents">
    <input
      ref="field"
      v-model="search"
      data-command="publish.find"
      type="search"
      aria-label="Find a set or a table"
      placeholder="Find a set or a table"
      spellcheck="false"
    />
    <ul>
      <li v-if="!matches" class="section">
        <button class="quiet" :aria-current="preview.start === 'title'" @click="book.place = 'title'">
          Title
        </button>
      </li>
      <li
        v-for="each in listed"
        :key="each.kind + each.part"
        :class="[each.kind, { letter: isLetter(each) }]"
      >
        <button
          class="quiet"
          :title="each.text"
          :aria-current="each === current"
          @click="book.turnTo(each.part)"
        >
          <span>{{ each.text }}</span>
        </button>
        <CopyMenu v-if="each.kind === 'table' || each.kind === 'entry'" @copy="copyLandmark(each, $event)">
          <button class="quiet copy" :aria-label="`Copy ${each.text}`" title="Copy for Word or as LaTeX">
            <Copy />
          </button>
        </CopyMenu>
      </li>
      <li v-if="listed.length === 0" class="soft none">The book has no such headword, gloss or caption.</li>
    </ul>
  </nav>
</template>

<style scoped>
nav {
  min-height: 0;
  border-left: 1px solid var(--line);
}

input {
  margin: 12px 10px 6px;
}

ul {
  display: flex;
  flex-wrap: wrap;
  align-content: start;
  padding: 2px 6px 10px;
  overflow: auto;
}

li {
  display: flex;
  width: 100%;
}

li button {
  flex: 1;
  justify-content: start;
  min-width: 0;
  min-height: 24px;
  padding-block: 1px;
  outline-offset: -2px;
  text-align: start;
  white-space: normal;
}

li span {
  display: -webkit-box;
  overflow: hidden;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
  overflow-wrap: anywhere;
}

.section {
  font-weight: 600;
}

.table,
.heading:not(.letter) {
  padding-left: 8px;
  font-size: 12px;
}

.entry,
.letter {
  font: 14px/1.3 var(--font-ipa);
}

.letter {
  width: auto;
  min-width: 34px;
}

li .copy {
  flex: none;
  color: var(--ink-soft);
}

li [aria-current='true'] {
  background: var(--accent-wash);
  box-shadow: inset 3px 0 var(--accent);
}

.none {
  padding: 4px 7px;
}
</style>
