<script setup lang="ts">
import { computed, ref } from 'vue'
import { counted } from '../../../core/counted.ts'
import { useAnswer } from '../../app/answers.ts'
import { ask } from '../../app/api.ts'
import { percent } from '../../workspace/wording.ts'
import EquivalencesDialog from '../EquivalencesDialog.vue'
import './figures.css'
import MissRow from './MissRow.vue'

const firstMisses = 10
const moreMisses = 100
/** The kinds of acceptable error in Dinu et al. (2024, section 5). */
const usualCategories = [
  'Another ending or case form',
  'A feature of the spoken language',
  'A sporadic change',
  'A change of morphological class',
]

const { run } = defineProps<{ run: number }>()
const found = useAnswer(() => ask('lab.misses', run))
const acceptable = computed(() => found.value?.recovered.reduce((sum, { count }) => sum + count, 0) ?? 0)
const categories = computed(() => {
  const excuses = found.value?.misses.flatMap(({ proposals }) => proposals.map(({ excuse }) => excuse)) ?? []
  const used = excuses.flatMap((excuse) => (excuse?.by === 'pardon' ? excuse.category : []))
  return new Set([...used, ...usualCategories])
})
const limit = ref(firstMisses)
const stating = ref(false)
</script>

<template>
  <section v-if="found && found.misses.length > 0" class="stack tight" aria-label="Misses">
    <header>
      <h3 class="grow">Which misses are acceptable?</h3>
      <button @click="stating = true">Equivalences…</button>
    </header>
    <p v-if="acceptable > 0" role="status">
      {{ acceptable }} of {{ found.misses.length }} wrong first proposals
      {{ acceptable === 1 ? 'is' : 'are' }} acceptable. Strictly,
      {{ percent(1 - found.misses.length / found.count, 1) }} are right; revised,
      {{ percent(1 - (found.misses.length - acceptable) / found.count, 1) }}.
    </p>
    <p v-else class="soft">
      {{ counted(found.misses.length, 'first proposal') }} missed. Give a category to any that is as good as
      the known protoform. It then counts in the revised scores of every run.
    </p>
    <p class="tags">
      <span v-for="{ category, count } in found.recovered" :key="category" class="tag">
        {{ category }}: {{ count }}
      </span>
    </p>
    <table class="figures" aria-label="Misses">
      <thead>
        <tr>
          <th scope="col">Set</th>
          <th scope="col" class="words">Known protoform</th>
          <th scope="col" class="words">Proposal</th>
          <th scope="col" class="words">Acceptable as</th>
        </tr>
      </thead>
      <tbody>
        <MissRow v-for="(miss, place) in found.misses.slice(0, limit)" :key="place" :miss />
      </tbody>
    </table>
    <datalist id="miss-categories">
      <option v-for="category in categories" :key="category" :value="category" />
    </datalist>
    <button v-if="found.misses.length > limit" class="link" @click="limit += moreMisses">
      Show {{ Math.min(moreMisses, found.misses.length - limit) }} more
    </button>
    <EquivalencesDialog v-if="stating" @close="stating = false" />
  </section>
</template>

<style scoped>
section {
  justify-items: start;
  max-width: 840px;
  margin-top: 10px;
}

header,
table {
  width: 100%;
}

header,
.tags {
  display: flex;
  flex-wrap: wrap;
  align-items: baseline;
  gap: 4px;
}
</style>
