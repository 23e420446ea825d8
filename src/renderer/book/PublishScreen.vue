<script setup lang="ts">
import { counted } from '../../core/counted.ts'
import { useWorkspace } from '../app/workspace.ts'
import EmptyState from '../components/EmptyState.vue'
import ContentsPane from './ContentsPane.vue'
import OmittedList from './OmittedList.vue'
import PagePreview from './PagePreview.vue'
import SaveBar from './SaveBar.vue'
import SettingsPane from './SettingsPane.vue'
import { useBook } from './state.ts'

const workspace = useWorkspace()
const book = useBook()
</script>

<template>
  <div class="publish">
    <div class="toolbar">
      <div class="soft grow flex-row">
        <template v-if="book.preview">
          <span>{{ counted(book.preview.entries, 'set') }} in the book</span>
          <OmittedList v-if="book.preview.omitted.length > 0" :omitted="book.preview.omitted" />
          <span v-if="book.preview.isPartial" class="truncate" role="status"
            >Finding the correspondences…</span
          >
          <span v-else-if="!book.isCurrent" class="truncate">Setting the pages…</span>
        </template>
      </div>
      <button @click="workspace.dialog = 'bibliography'">Bibliography…</button>
      <SaveBar :disabled="book.obstacle !== null" />
    </div>
    <SettingsPane v-if="book.settings" :settings="book.settings" />
    <template v-if="book.preview">
      <PagePreview class="pages" :preview="book.preview" />
      <ContentsPane :preview="book.preview" />
    </template>
    <EmptyState v-else-if="book.obstacle" class="instead" title="Nothing to print yet">
      The book is empty, because {{ book.obstacle }}.
      <template v-if="workspace.project?.counts.sets">The settings on the left can admit more.</template>
      <template v-if="!workspace.project?.counts.sets" #actions>
        <button v-if="workspace.project?.counts.forms" @click="workspace.screen = 'cognates'">
          Find cognates
        </button>
        <button v-else @click="workspace.dialog = 'import'">Import…</button>
      </template>
    </EmptyState>
    <EmptyState v-else class="instead" title="Setting the pages…" role="status" />
  </div>
</template>

<style scoped>
.publish {
  display: grid;
  grid-template: auto minmax(0, 1fr) / 320px minmax(0, 1fr) clamp(170px, 18vw, 300px);
}

.toolbar {
  grid-column: 1 / -1;
}

.toolbar > div {
  min-width: 0;
  white-space: nowrap;
}

.pages {
  grid-column: 2;
}

.instead {
  grid-column: 2 / -1;
}
</style>
