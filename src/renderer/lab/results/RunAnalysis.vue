<script setup lang="ts">
import { computed, ref } from 'vue'
import { counted } from '../../../core/counted.ts'
import { type Analysis, type Behaviour, behaviours } from '../../../core/lab/analysis.ts'
import AnalysedSets from './AnalysedSets.vue'
import './figures.css'
import { behaviourWording, shareOf } from './wording.ts'

const { analysis } = defineProps<{ analysis: Analysis }>()
const emit = defineEmits<{ pick: [set: number] }>()

const sizeOf = (behaviour: Behaviour): number => analysis.sets[behaviour].length
const chosen = ref<Behaviour>()
const listed = computed(
  () => chosen.value ?? behaviours.find((behaviour) => sizeOf(behaviour) > 0) ?? 'improved',
)
const moved = computed(() => sizeOf('improved') + sizeOf('worsened'))
const onlyErrors = ref(true)
const columns = [...behaviours, 'overall'] as const
const reflexErrors = computed(() =>
  analysis.reflexErrors.map(({ language, amongErrors, amongAll }) => ({
    language,
    tallies: columns.map((column) => (onlyErrors.value ? amongErrors : amongAll)[column]),
  })),
)
</script>

<template>
  <div class="analysis">
    <section class="stack tight" aria-label="What reranking did">
      <h3>What reranking did to the known protoform</h3>
      <p v-if="moved > 0">
        It moved in {{ moved }} of {{ counted(analysis.count, 'set') }}, and upwards in
        {{ shareOf(sizeOf('improved'), moved) }} of those.
      </p>
      <p v-else-if="analysis.reranked">It moved in none of {{ counted(analysis.count, 'set') }}.</p>
      <p v-else>This run left every set’s candidates in their first order.</p>
      <div class="behaviours flex-row tight" role="group" aria-label="Sets to list">
        <button
          v-for="behaviour in behaviours"
          :key="behaviour"
          :aria-pressed="behaviour === listed"
          @click="chosen = behaviour"
        >
          {{ behaviourWording[behaviour].label }}
          <strong>{{ sizeOf(behaviour) }}</strong>
          <span class="soft">{{ shareOf(sizeOf(behaviour), analysis.count) }}</span>
        </button>
      </div>
      <p v-if="sizeOf(listed) === 0" class="soft">There is no such set in this run.</p>
      <template v-else>
        <p class="soft">{{ behaviourWording[listed].meaning }}</p>
        <AnalysedSets :key="listed" :sets="analysis.sets[listed]" @pick="emit('pick', $event)" />
      </template>
    </section>

    <section
      v-if="analysis.similarity.some(({ errors }) => errors > 0)"
      class="stack tight"
      aria-label="Wrong proposals"
    >
      <h3>Do wrong proposals stay too close to the reflexes?</h3>
      <p class="soft">
        How often a wrong first proposal is nearer to the reflexes than the known protoform is, tones aside.
      </p>
      <table class="figures">
        <thead>
          <tr>
            <th scope="col">Sets</th>
            <th scope="col">Wrong proposals</th>
            <th scope="col">Nearer in segments</th>
            <th scope="col">Nearer in features</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="{ behaviour, errors, bySegments, byFeatures } in analysis.similarity" :key="behaviour">
            <th scope="row">{{ behaviourWording[behaviour].label }}</th>
            <td>{{ errors }}</td>
            <td>{{ shareOf(bySegments, errors) }}</td>
            <td>{{ shareOf(byFeatures, errors) }}</td>
          </tr>
        </tbody>
      </table>
    </section>

    <section v-if="reflexErrors.length > 0" class="stack tight" aria-label="Reflex errors">
      <h3>Which languages are hard to predict?</h3>
      <p class="soft">
        The share of reflexes that the model gets wrong when it is given the known protoform.
      </p>
      <label class="flex-row tight"
        ><input v-model="onlyErrors" type="checkbox" /> Only in wrongly reconstructed sets</label
      >
      <table class="figures">
        <thead>
          <tr>
            <th scope="col">Language</th>
            <th v-for="column in columns" :key="column" scope="col">
              {{ column === 'overall' ? 'Overall' : behaviourWording[column].label }}
              <small class="whole" />
            </th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="({ language, tallies }, index) in reflexErrors" :key="index">
            <th scope="row">{{ language }}</th>
            <td v-for="(tally, column) in tallies" :key="column">
              {{ shareOf(tally.wrong, tally.of) }}
              <small class="whole">{{ tally.of > 0 ? `of ${tally.of}` : '' }}</small>
            </td>
          </tr>
        </tbody>
      </table>
    </section>
  </div>
</template>

<style scoped>
.analysis {
  display: grid;
  gap: 22px;
  max-width: 840px;
}

section {
  justify-items: start;
}

.behaviours,
label {
  flex-wrap: wrap;
}

button[aria-pressed='true'] {
  border-color: var(--accent);
  background: var(--accent-wash);
  box-shadow: inset 0 -2px var(--accent);
}

.whole {
  display: inline-block;
  min-width: 3.4em;
  text-align: start;
}
</style>
