<script setup lang="ts">
import { computed } from 'vue'
import type { Frame, ReadOptions } from '../../shared/import/preview.ts'

/** The file's own rows, and which of them are the header and the data. */
const { frame } = defineProps<{ frame: Frame; locked: boolean }>()
const emit = defineEmits<{ correct: [change: ReadOptions] }>()

const width = computed(() => Math.max(...frame.source.map(({ cells }) => cells.length)))
const header = computed(() => (frame.headerRows === 'none' ? '' : [...new Set(frame.headerRows)].join('–')))
const uses = { header: 'header', data: '', skipped: 'not read' }

const numbersIn = (event: Event): number[] =>
  ((event.target as HTMLInputElement).value.match(/\d{1,9}/g) ?? []).map(Number).filter(Boolean)

function setHeader(event: Event): void {
  const rows = numbersIn(event)
  emit('correct', {
    headerRows: rows.length > 0 ? [Math.min(...rows), Math.max(...rows)] : 'none',
    firstRow: undefined,
  })
}
</script>

<template>
  <section class="flex-column" aria-label="The file">
    <fieldset :disabled="locked">
      <label title="One row, or several, as in 2–3. Leave it empty if there is none.">
        Header <input :value="header" placeholder="none" aria-label="Header rows" @change="setHeader" />
      </label>
      <label>
        Data from
        <input
          :value="frame.firstRow"
          aria-label="First row of data"
          inputmode="numeric"
          @change="emit('correct', { firstRow: numbersIn($event)[0] })"
        />
      </label>
      <label>
        to
        <input
          :value="frame.lastRow"
          aria-label="Last row of data"
          inputmode="numeric"
          @change="emit('correct', { lastRow: numbersIn($event)[0] })"
        />
      </label>
    </fieldset>
    <div class="frame framed" tabindex="0" role="group" aria-label="The file’s rows">
      <table>
        <tbody>
          <tr
            v-for="({ number, cells, use }, index) in frame.source"
            :key="number"
            :class="[use, { gap: number > (frame.source[index - 1]?.number ?? 0) + 3 }]"
            :title="uses[use]"
          >
            <th scope="row">
              {{ number }}<span class="visually-hidden">{{ uses[use] }}</span>
            </th>
            <td v-for="column in width" :key="column">
              <div class="truncate ipa">{{ cells[column - 1] }}</div>
            </td>
          </tr>
        </tbody>
      </table>
    </div>
  </section>
</template>

<style scoped>
section {
  gap: 6px;
  min-width: 0;
  min-height: 0;
}

fieldset {
  display: flex;
  flex: none;
  flex-wrap: wrap;
  gap: 4px 10px;
}

input {
  width: 58px;
  min-height: 24px;
  padding-block: 1px;
}

.frame {
  flex: 1;
  overflow: auto;
}

table {
  min-width: 100%;
  border-spacing: 0;
}

th,
td {
  padding: 1px 6px;
  border-right: 1px solid var(--line);
  border-bottom: 1px solid var(--line);
}

th {
  position: sticky;
  left: 0;
  width: 1%;
  background: var(--panel);
  color: var(--ink-soft);
  font-size: 11px;
  font-weight: 400;
  text-align: end;
}

td div {
  max-width: 130px;
  font-size: 13px;
}

.header td {
  background: var(--accent-wash);
  font-weight: 700;
}

.skipped td {
  color: var(--ink-soft);
  text-decoration: line-through;
}

.gap > * {
  border-top: 3px double var(--line-strong);
}
</style>
