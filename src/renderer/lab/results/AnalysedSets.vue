<script setup lang="ts">
import { ref } from 'vue'
import type { RerankedSet } from '../../../core/lab/analysis.ts'
import { writeProtoform } from '../../profiles/writing.ts'

const firstSets = 10
const moreSets = 200

defineProps<{ sets: RerankedSet[] }>()
const emit = defineEmits<{ pick: [set: number] }>()
const limit = ref(firstSets)
</script>

<template>
  <table class="figures" aria-label="Sets">
    <thead>
      <tr>
        <th scope="col">Set</th>
        <th scope="col" class="words">Known protoform</th>
        <th scope="col" class="words">First proposal</th>
        <th scope="col">Place before</th>
        <th scope="col">Place after</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="({ id, code, gloss, gold, proposed, ranks }, place) in sets.slice(0, limit)" :key="place">
        <th scope="row">
          <button class="link" @click="emit('pick', id)">{{ code }}</button>
          <span v-if="gloss && gloss !== code" class="soft"> ‘{{ gloss }}’</span>
        </th>
        <td class="words ipa">*{{ writeProtoform(gold) }}</td>
        <td v-if="ranks?.after === 1" class="words soft">the same</td>
        <td v-else class="words ipa">{{ proposed ? `*${writeProtoform(proposed)}` : '–' }}</td>
        <td>{{ ranks?.before ?? '–' }}</td>
        <td>{{ ranks?.after ?? '–' }}</td>
      </tr>
    </tbody>
  </table>
  <button v-if="sets.length > limit" class="link" @click="limit += moreSets">
    Show {{ Math.min(moreSets, sets.length - limit) }} more
  </button>
</template>

<style scoped>
table {
  width: 100%;
}

.figures tbody :is(th, td) {
  padding-block: 1px;
}
</style>
