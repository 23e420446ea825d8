<script setup lang="ts">
import type { ToneCell, ToneTable } from '../../shared/tones/contract.ts'
import { shown, starred } from '../correspondences/wording.ts'

/** One language's tones, by proto-tone and class of initial. */
const { table, cells, chosen } = defineProps<{
  table: ToneTable
  name: string
  cells: ToneCell[][]
  chosen: { row: number; column: number } | null
}>()
const emit = defineEmits<{ choose: [row: number, column: number] }>()

const total = (cell: ToneCell): number => cell.reduce((sum, { sets }) => sum + sets.length, 0)
/** A second reflex is shown if two sets and a quarter of all have it. */
const regular = (cell: ToneCell): ToneCell =>
  cell.filter(({ sets }, rank) => rank === 0 || (rank === 1 && sets.length >= Math.max(2, total(cell) / 4)))
/** Raised digits are too small to stand alone. */
const spelt = (cell: ToneCell): string =>
  regular(cell)
    .map(({ reflex }) => shown(reflex).replace(/[⁰¹²³⁴-⁹]/gu, (digit) => digit.normalize('NFKC')))
    .join(' ~ ')

function move(rows: number, columns: number): void {
  const [row, column] = chosen ? [chosen.row + rows, chosen.column + columns] : [0, 0]
  if (cells[row]?.[column]) emit('choose', row, column)
}
</script>

<template>
  <table
    class="matrix"
    role="grid"
    tabindex="0"
    :aria-label="`Tones of ${name}`"
    :aria-activedescendant="chosen ? 'chosen-tone' : undefined"
    @focus="move(0, 0)"
    @keydown.down.prevent="move(1, 0)"
    @keydown.up.prevent="move(-1, 0)"
    @keydown.left.prevent="move(0, -1)"
    @keydown.right.prevent="move(0, 1)"
  >
    <thead>
      <tr>
        <th class="name">{{ name }}</th>
        <th v-for="({ tone, checked }, column) in table.columns" :key="column" scope="col">
          <span class="ipa tone">{{ starred(tone) }}</span>{{ checked ? ' + stop' : '' }}
        </th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="({ initial, sounds }, row) in table.rows" :key="initial">
        <th class="soft initial" scope="row" :title="sounds.map(starred).join(' ')">
          {{ initial === 'none' ? 'no initial' : initial }}
        </th>
        <td
          v-for="(cell, column) in cells[row]"
          :id="chosen?.row === row && chosen.column === column ? 'chosen-tone' : undefined"
          :key="column"
          @mousedown="emit('choose', row, column)"
        >
          <template v-if="cell.length > 0">
            <span class="ipa tone">{{ spelt(cell) }}</span>
            <small class="soft">{{ total(regular(cell)) }}/{{ total(cell) }}</small>
          </template>
        </td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
.matrix thead th {
  position: static;
  padding-block: 2px;
}

.matrix :is(.name, .initial) {
  text-align: left;
}

.matrix thead .name {
  color: var(--ink);
  font-size: inherit;
  font-weight: 700;
}

.tone {
  color: var(--ink);
  font-size: 15px;
  font-weight: 700;
  line-height: 1.2;
}

small {
  margin-left: 8px;
}

.matrix td {
  border-left: 1px solid var(--line);
  cursor: default;
}

.matrix td:hover {
  background: var(--hover);
}

#chosen-tone {
  background: var(--accent-wash);
  box-shadow: inset 0 0 0 1px var(--accent);
}
</style>
