<script setup lang="ts">
import { computed } from 'vue'
import type { Account, Comparison } from '../../shared/hypotheses/contract.ts'

/** What two reconstructions explain, and what each must state to do so. */
const { comparison } = defineProps<{ comparison: Comparison; names: string[] }>()

const measures: [label: string, of: (account: Account) => number, hint: string][] = [
  ['Sets explained', ({ explained }) => explained, 'Sets whose reflexes are all derived'],
  ['Reflexes derived', ({ derived }) => derived, 'Loans and declared exceptions are not counted'],
  ['Proto-sounds', ({ sounds }) => sounds, 'The different sounds in the protoforms'],
  ['Laws', ({ laws }) => laws, 'On all branches'],
  ['Exceptions', ({ exceptions }) => exceptions, 'Reflexes that the laws do not derive'],
  [
    'Open protoforms',
    ({ open }) => open,
    'Those with a cover symbol or an optional sound, which fit more easily',
  ],
  [
    'Length in all',
    ({ sounds, laws, exceptions, open }) => sounds + laws + exceptions + open,
    'The sum of the four above',
  ],
]
const rows = computed(() =>
  measures.map(([label, of, hint]) => {
    const [one = 0, other = 0] = comparison.accounts.map(of)
    const difference =
      other === one ? '' : `${other > one ? '+' : '−'}${Math.abs(other - one).toLocaleString('en')}`
    return { label, hint, cells: [one.toLocaleString('en'), other.toLocaleString('en'), difference] }
  }),
)
</script>

<template>
  <table class="matrix" aria-label="The two in numbers">
    <thead>
      <tr>
        <td />
        <th v-for="(name, side) in names" :key="side" class="number truncate" :title="name">{{ name }}</th>
        <th class="number">Change</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="{ label, hint, cells } in rows" :key="label">
        <th scope="row" :title="hint">{{ label }}</th>
        <td v-for="(cell, at) in cells" :key="at" class="number">{{ cell }}</td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
.matrix {
  width: 100%;
}

.matrix thead :is(th, td) {
  max-width: 110px;
  border-color: var(--line-strong);
}

.matrix tbody :is(th, td) {
  padding-block: 4px;
}

.matrix tbody th {
  text-align: left;
}

.matrix tbody tr:is(:nth-child(2), :nth-last-child(2)) > * {
  border-color: var(--line-strong);
}

.matrix tbody tr:last-child > * {
  border: 0;
  font-weight: 600;
}
</style>
