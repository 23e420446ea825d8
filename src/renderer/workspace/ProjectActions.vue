<script setup lang="ts">
import {
  ArchiveRestore,
  FileInput,
  FileOutput,
  GitMerge,
  Redo2,
  SquareChevronRight,
  Undo2,
} from '@lucide/vue'
import { computed } from 'vue'
import { type CommandId, commands, labelOf } from '../../shared/workspace/commands.ts'
import type { ProjectSummary } from '../../shared/workspace/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import { useCommands } from './commands.ts'
import { keyName } from './wording.ts'

const { project } = defineProps<{ project: ProjectSummary }>()
const { run } = useCommands()

const workspace = useWorkspace()
const undo = computed(() => workspace.draftHistory?.undo ?? project.undo)
const redo = computed(() => workspace.draftHistory?.redo ?? project.redo)
const undoLabel = computed(() => (undo.value ? `Undo: ${undo.value}` : 'Undo'))
const redoLabel = computed(() => (redo.value ? `Redo: ${redo.value}` : 'Redo'))

function hint(id: CommandId, label = labelOf(id)): string {
  const { key } = commands[id]
  return key ? `${label} (${keyName(key)})` : label
}
</script>

<template>
  <div class="actions">
    <button
      class="quiet undo"
      data-repeats
      :disabled="!undo"
      :aria-label="undoLabel"
      :title="hint('undo', undoLabel)"
      @click="run('undo')"
    >
      <Undo2 /><span v-if="undo" class="step soft truncate">{{ undoLabel }}</span>
    </button>
    <button
      class="quiet"
      data-repeats
      :disabled="!redo"
      :aria-label="redoLabel"
      :title="hint('redo', redoLabel)"
      @click="run('redo')"
    >
      <Redo2 />
    </button>
    <span class="divider" />
    <button class="quiet spare" aria-label="Import" :title="hint('import')" @click="run('import')">
      <FileInput /><span class="usual">Import</span>
    </button>
    <button class="quiet spare" aria-label="Export" :title="hint('export')" @click="run('export')">
      <FileOutput /><span class="usual">Export</span>
    </button>
    <button class="quiet spare" aria-label="Merge a copy" :title="hint('merge')" @click="run('merge')">
      <GitMerge /><span class="wide">Merge a copy</span>
    </button>
    <button class="quiet spare" aria-label="Backups" :title="hint('backups')" @click="run('backups')">
      <ArchiveRestore /><span class="wide">Backups</span>
    </button>
    <button class="quiet" aria-label="Commands" :title="hint('palette')" @click="run('palette')">
      <SquareChevronRight /><span class="usual">Commands</span>
    </button>
  </div>
</template>

<style scoped>
.actions {
  display: flex;
  align-items: center;
  flex-shrink: 100000;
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

@media (width < 1900px) {
  .wide {
    display: none;
  }
}

/* The choice of a node takes the room of these words. */
@media (width < 1600px) {
  .node + .actions :is(.usual, .step) {
    display: none;
  }
}

@media (width < 1200px) {
  .step,
  .usual {
    display: none;
  }
}

/* The menus have these too. */
@media (width < 1040px) {
  .node + .actions .spare {
    display: none;
  }
}

.divider {
  height: 18px;
  margin-inline: 6px;
  border-left: 1px solid var(--line-strong);
}
</style>
