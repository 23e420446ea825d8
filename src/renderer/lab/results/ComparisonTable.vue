<script setup lang="ts">
import { computed, ref } from 'vue'
import { counted } from '../../../core/counted.ts'
import {
  cellsOf,
  commonMetrics,
  type Comparison,
  coverageMetrics,
  higherIsBetter,
  mainMetrics,
} from '../../../core/lab/comparison.ts'
import {
  isRevised,
  metricWording,
  remarkOn,
  revisionRule,
  rowTitle,
  sectionTitle,
  significanceRule,
} from '../../../core/lab/wording.ts'
import EmptyState from '../../components/EmptyState.vue'
import './figures.css'
import ScoreCell from './ScoreCell.vue'

const { comparison } = defineProps<{ comparison: Comparison }>()
const emit = defineEmits<{ baseline: [group: string | null] }>()

const byLanguage = ref(false)
const byCoverage = ref(false)
const metrics = computed(() => (byCoverage.value ? coverageMetrics : mainMetrics))
const groups = computed(() => [...new Set(comparison.sections[0]?.rows.map(({ group }) => group))])
const shown = computed(() =>
  comparison.sections.filter(({ task, language }) =>
    byCoverage.value ? task === 'reconstruction' : byLanguage.value || language === null,
  ),
)
const baseline = computed({ get: () => comparison.baseline, set: (group) => emit('baseline', group) })
</script>

<template>
  <EmptyState v-if="comparison.sections.length === 0" title="Nothing to compare yet">
    Queue a run. Its scores appear here when it has finished.
  </EmptyState>
  <section v-else class="comparison" aria-label="Comparison of systems">
    <div class="choices">
      <label v-if="groups.length > 1">
        Test against
        <select v-model="baseline">
          <option :value="null">No baseline</option>
          <option v-for="group in groups" :key="group" :value="group">{{ group }}</option>
        </select>
      </label>
      <label>
        Scores
        <select v-model="byCoverage">
          <option :value="false">Kinds of error</option>
          <option :value="true">First 1, 5 and 10</option>
        </select>
      </label>
      <label v-if="!byCoverage && comparison.sections.some(({ language }) => language !== null)">
        <input v-model="byLanguage" type="checkbox" />
        Reflexes by language
      </label>
    </div>
    <p v-for="note in comparison.notes" :key="note" class="notice warn">{{ note }}</p>

    <div class="scroller">
      <table class="figures scores" aria-label="Scores">
        <thead>
          <tr>
            <th scope="col">System</th>
            <th v-for="metric in metrics" :key="metric" scope="col" :title="metricWording[metric].meaning">
              {{ metricWording[metric].label }}<br />
              <small>{{ metricWording[metric].short }} {{ higherIsBetter(metric) ? '↑' : '↓' }}</small>
            </th>
          </tr>
        </thead>
        <tbody v-for="(section, place) in shown" :key="place">
          <tr class="heading">
            <th scope="rowgroup" :colspan="metrics.length + 1">{{ sectionTitle(section) }}</th>
          </tr>
          <template v-for="(row, index) in section.rows" :key="index">
            <tr :class="{ ablation: row.ablation }">
              <th scope="row">
                {{ rowTitle(row, comparison) }}
                <span v-if="row.untested === 'baseline'" class="tag">baseline</span>
                <div v-if="!row.ablation">
                  <small>
                    {{ counted(row.runs, 'run') }} on
                    {{ counted(row.count, section.task === 'reflexes' ? 'form' : 'set') }}
                  </small>
                </div>
              </th>
              <template v-for="(cell, column) in cellsOf(row, metrics)" :key="column">
                <ScoreCell v-if="cell" :cell />
              </template>
            </tr>
            <tr v-if="remarkOn(row)" class="remark" :class="{ ablation: row.ablation }">
              <td class="words" :colspan="metrics.length + 1">
                <small>{{ remarkOn(row) }}</small>
              </td>
            </tr>
          </template>
        </tbody>
      </table>
    </div>
    <p class="soft">
      Figures are means over runs, ± their standard deviation; ↑ means that higher is better. Reflexes are
      predicted from the known protoform. {{ significanceRule }}
      {{ isRevised(comparison) ? revisionRule : '' }}
    </p>

    <template v-if="comparison.correlations.length > 0">
      <h3>Do runs that predict reflexes better also reconstruct better?</h3>
      <table class="figures" aria-label="Correlations">
        <thead>
          <tr>
            <th scope="col">System</th>
            <th scope="col">Runs</th>
            <th v-for="metric in commonMetrics" :key="metric" scope="col">
              {{ metricWording[metric].label }}
            </th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="(row, index) in comparison.correlations" :key="index">
            <th scope="row">{{ rowTitle(row, comparison) }}</th>
            <td>{{ row.runs }}</td>
            <td v-for="(value, column) in row.coefficients" :key="column">
              {{ value?.toFixed(2).replace('-', '−') ?? '–' }}
            </td>
          </tr>
        </tbody>
      </table>
      <p class="soft">
        The correlation of the two scores over runs, from −1 to 1; a dash where a score never varies. With few
        runs it is mostly chance.
      </p>
    </template>
  </section>
</template>

<style scoped>
.comparison {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  justify-items: start;
  gap: 10px;
  max-width: 1000px;
}

.choices,
label {
  display: flex;
  align-items: center;
  gap: 6px;
}

.choices {
  flex-wrap: wrap;
  column-gap: 20px;
}

select {
  max-width: 320px;
}

.scroller {
  width: 100%;
  overflow-x: auto;
}

.scores {
  width: 100%;
}

.scores :deep(td),
.scores th[scope='col'] {
  padding-inline: 0 8px;
}

.scores thead th {
  white-space: normal;
}

.scores th[scope='row'] {
  min-width: 150px;
  overflow-wrap: anywhere;
}

.scores .heading th {
  padding-top: 12px;
  font-weight: 600;
}

.scores tr:is(.remark, .ablation) {
  border-top: 0;
}

.scores .remark td {
  padding: 0 0 5px;
}

.scores .ablation > :first-child {
  padding-left: 16px;
}

h3 {
  margin-top: 10px;
}

p.soft {
  max-width: 760px;
  font-size: 12px;
}
</style>
