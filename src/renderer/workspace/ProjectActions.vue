<script setup lang="ts">
import { ArchiveRestore, FileInput, FileOutput, GitMerge, Redo2, Undo2 } from '@lucide/vue'
import { computed } from 'vue'
import type { ProjectSummary } from '../../shared/workspace/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import { useCommands } from './commands.ts'
import { shortcut } from './wording.ts'

const { project } = defineProps<{ project: ProjectSummary }>()
const { run } = useCommands()

const workspace = useWorkspace()
const undo = computed(() => workspace.draftHistory?.undo ?? project.undo)
const redo = computed(() => workspace.draftHistory?.redo ?? project.redo)
const undoLabel = computed(() => (undo.value ? `Undo: ${undo.value}` : 'Undo'))
const redoLabel = computed(() => (redo.value ? `Redo: ${redo.value}` : 'Redo'))
</script>

<template>
  <div class="actions">
    <button
      class="quiet undo"
      data-repeats
      :disabled="!undo"
      :aria-label="undoLabel"
      :title="`${undoLabel} (${shortcut('Z')})`"
      @click="run('undo')"
    >
      <Undo2 /><span v-if="undo" class="step soft truncate">{{ undoLabel }}</span>
    </button>
    <button
      class="quiet"
      data-repeats
      :disabled="!redo"
      :aria-label="redoLabel"
      :title="`${redoLabel} (${shortcut('Shift+Z')})`"
      @click="run('redo')"
    >
      <Redo2 />
    </button>
    <span class="divider" />
    <button class="quiet" aria-label="Import" :title="`Import (${shortcut('I')})`" @click="run('import')">
      <FileInput /><span class="usual">Import</span>
    </button>
    <button class="quiet" aria-label="Export" :title="`Export (${shortcut('E')})`" @click="run('export')">
      <FileOutput /><span class="usual">Export</span>
    </button>
    <button class="quiet" aria-label="Merge a copy" title="Merge a colleague’s copy…" @click="run('merge')">
      <GitMerge /><span class="wide">Merge a copy</span>
    </button>
    <button class="quiet" aria-label="Backups" title="Backups" @click="run('backups')">
      <ArchiveRestore /><span class="wide">Backups</span>
    </button>
  </div>
</template>

<style scoped>
.actions {
  display: flex;
  align-items: center;
  flex-shrink: 100;
  gap: 2px;
}

:where(button) {
  flex: none;
}

.step {
  max-width: 20vw;
}

/* The name of the step gives way first when the header is full, and then the project's. */
.undo {
  display: inline-grid;
  flex-shrink: 1;
  grid-auto-columns: minmax(0, max-content);
  grid-auto-flow: column;
  grid-template-columns: max-content;
  min-width: 30px;
}

@media (width < 1500px) {
  .wide {
    display: none;
  }
}

@media (width < 1140px) {
  .step {
    display: none;
  }
}

@media (width < 1000px) {
  .usual {
    display: none;
  }
}

.divider {
  height: 18px;
  margin-inline: 6px;
  border-left: 1px solid var(--line-strong);
}
</style>
