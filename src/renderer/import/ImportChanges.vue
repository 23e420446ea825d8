<script setup lang="ts">
import { computed } from 'vue'
import {
  canRemove,
  describeBlanks,
  describeDiff,
  describeMissing,
  describeWaiting,
  type DifferenceKind,
  type ImportDiff,
  type ImportMode,
} from '../../shared/import/merging.ts'
import VirtualRows from '../components/VirtualRows.vue'

/** How a source enters a project that has data, and what that changes. */
const { diff } = defineProps<{
  diff: ImportDiff
  locked: boolean
  /** Whether to leave out a list that would only repeat the preview. */
  terse?: boolean
}>()
const emit = defineEmits<{ mode: [mode: ImportMode] }>()

const kinds: Record<DifferenceKind, { label: string; tone: string }> = {
  conflict: { label: 'Yours stays', tone: 'warn' },
  kept: { label: 'Kept', tone: 'warn' },
  blank: { label: 'Kept', tone: 'warn' },
  cleared: { label: 'Cleared', tone: 'bad' },
  removed: { label: 'Removed', tone: 'bad' },
  changed: { label: 'Changed', tone: '' },
  moved: { label: 'Moved', tone: '' },
  added: { label: 'Added', tone: 'good' },
}

const keyOf = (mode: ImportMode): string => (mode.kind === 'update' ? String(mode.earlier) : mode.kind)
const modes = computed<{ mode: ImportMode; label: string }[]>(() => [
  ...diff.earlier.map(({ id, name }) => ({
    mode: { kind: 'update', earlier: id, remove: false } as const,
    label: `A corrected version of ${name}`,
  })),
  { mode: { kind: 'revise' }, label: 'An edited export of this project' },
  { mode: { kind: 'join' }, label: 'More forms for the sets with the same IDs' },
  { mode: { kind: 'extend' }, label: 'New data, without the sets that are here already' },
  { mode: { kind: 'add' }, label: 'New data, all of it as new sets' },
])
const chosen = computed({
  get: () => keyOf(diff.mode),
  set: (key) => emit('mode', modes.value.find(({ mode }) => keyOf(mode) === key)!.mode),
})
const removes = computed({
  get: () => 'remove' in diff.mode && diff.mode.remove === true,
  set: (remove) =>
    (diff.mode.kind === 'update' || diff.mode.kind === 'revise') && emit('mode', { ...diff.mode, remove }),
})
const clears = computed({
  get: () => 'clear' in diff.mode && diff.mode.clear === true,
  set: (clear) =>
    (diff.mode.kind === 'update' || diff.mode.kind === 'revise') && emit('mode', { ...diff.mode, clear }),
})
</script>

<template>
  <section class="stack tight" aria-label="Changes to the project">
    <fieldset :disabled="locked">
      <label for="import-mode"><strong>Import as</strong></label>
      <select id="import-mode" v-model="chosen">
        <option v-for="{ mode, label } in modes" :key="keyOf(mode)" :value="keyOf(mode)">{{ label }}</option>
      </select>
      <label v-if="canRemove(diff)">
        <input v-model="removes" type="checkbox" /> Remove what the file no longer has
      </label>
      <label v-if="diff.blanks.length > 0">
        <input v-model="clears" type="checkbox" /> Clear what the file leaves blank ({{
          describeBlanks(diff)
        }})
      </label>
      <span v-if="diff.transcription" class="soft">Into the transcription {{ diff.transcription }}</span>
    </fieldset>
    <p class="notice">
      {{ describeDiff(diff).join(' · ') || 'Nothing changes: the project has all of this already.' }}
    </p>
    <p v-if="diff.waiting > 0" class="soft">{{ describeWaiting(diff) }}</p>
    <p v-if="diff.missingLanguages.length > 0" class="soft">{{ describeMissing(diff) }}</p>
    <div
      v-if="diff.examples.some(({ kind }) => !terse || diff.mode.kind === 'update' || kind !== 'added')"
      class="frame framed"
      data-scrolls
      tabindex="0"
      role="group"
      aria-label="The changes"
    >
      <table>
        <thead>
          <tr>
            <th scope="col" class="kind">Change</th>
            <th scope="col">Where</th>
            <th scope="col">In the project</th>
            <th scope="col">In the file</th>
          </tr>
        </thead>
        <tbody>
          <VirtualRows v-slot="{ item: { kind, place, before, after } }" :items="diff.examples" tag="tr">
            <td>
              <span class="tag" :class="kinds[kind].tone">{{ kinds[kind].label }}</span>
            </td>
            <td>{{ place }}</td>
            <td class="ipa">{{ before }}</td>
            <td v-if="kind === 'kept' || kind === 'removed'" class="soft">
              {{ after ? `Gone, but ${after}` : 'Gone' }}
            </td>
            <td v-else-if="kind === 'blank' || kind === 'cleared'" class="soft">Blank</td>
            <td v-else class="ipa">{{ before && kind !== 'conflict' ? '→ ' : '' }}{{ after }}</td>
          </VirtualRows>
        </tbody>
      </table>
    </div>
  </section>
</template>

<style scoped>
section {
  flex: none;
}

fieldset {
  flex-wrap: wrap;
}

fieldset,
label {
  display: flex;
  align-items: center;
  gap: 6px;
}

label:has(input) {
  margin-inline-start: 10px;
}

.frame {
  max-height: 24vh;
}

table {
  width: 100%;
  border-spacing: 0;
}

th,
td {
  padding: 1px 8px;
  text-align: start;
}

.kind {
  width: 104px;
}

th {
  position: sticky;
  top: 0;
  background: var(--panel);
}
</style>
