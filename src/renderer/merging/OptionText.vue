<script setup lang="ts">
import { computed } from 'vue'
import type { DisagreementView, OptionView } from '../../shared/merging/contract.ts'
import { differingPassages, differingTokens } from './differences.ts'

/** One side of a disagreement, with a mark on what the `other` lacks. */
const { option, other, unit } = defineProps<{
  option: OptionView
  other: OptionView
  unit: DisagreementView['unit']
}>()

const cellsOf = ({ text }: OptionView): string[][] => text.split('\n').map((line) => line.match(/\S+/g) ?? [])

const rows = computed(() => {
  const [own, theirs] = [cellsOf(option), cellsOf(other.languages ? other : option)]
  return option.languages?.map((language, row) => ({
    language,
    cells: differingTokens(own[row]!, theirs[row]!),
  }))
})
const passages = computed(() =>
  differingPassages(option.text, other.text && !other.languages ? other.text : option.text, unit),
)
</script>

<template>
  <table v-if="rows">
    <tr v-for="({ language, cells }, row) in rows" :key="row">
      <th scope="row" class="soft" :title="language">{{ language }}</th>
      <td v-for="({ text, differs }, column) in cells" :key="column" class="ipa">
        <component :is="differs ? 'mark' : 'span'">{{ text === '-' ? '–' : text }}</component>
      </td>
      <td v-if="cells.length === 0" class="soft" colspan="99">aligned automatically</td>
    </tr>
  </table>
  <p v-else-if="option.text" class="ipa">
    <component :is="differs ? 'mark' : 'span'" v-for="({ text, differs }, index) in passages" :key="index">{{
      text
    }}</component>
  </p>
  <p v-else-if="option.mergedInto" class="soft">Merged into {{ option.mergedInto }}</p>
  <p v-else class="soft">{{ option.deletes ? 'Deleted' : 'Left empty' }}</p>
</template>

<style scoped>
p {
  line-height: 1.75;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}

mark {
  background: var(--warn-wash);
  box-shadow: 0 1px var(--warn);
  color: inherit;
}

table {
  border-spacing: 0;
  white-space: nowrap;
}

th {
  position: sticky;
  left: -10px;
  max-width: 130px;
  padding-inline: 2px 10px;
  overflow: hidden;
  background: var(--paper);
  font-size: 12px;
  font-weight: normal;
  text-align: start;
  text-overflow: ellipsis;
}

td {
  padding: 0 1px;
  text-align: center;
}

td > * {
  display: block;
  min-width: 22px;
}
</style>
