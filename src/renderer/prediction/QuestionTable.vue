<script setup lang="ts">
import { computed } from 'vue'
import { counted } from '../../core/counted.ts'
import { type FieldList, stakeLabels } from '../../shared/prediction/contract.ts'
import { percent } from '../workspace/wording.ts'

const { language } = defineProps<{ language: FieldList['languages'][number] }>()

const mostRows = 250
const hasStakes = computed(() => language.questions.some(({ stakes }) => stakes.length > 0))
</script>

<template>
  <div
    class="framed grow questions"
    tabindex="0"
    role="group"
    :aria-label="`Words to ask for in ${language.name}`"
  >
    <table>
      <caption class="soft">
        {{
          language.name
        }}
        lacks
        {{
          counted(language.missing, 'word')
        }}. Those that would settle most come first.
        <template v-if="language.questions.length > mostRows"
          >The first {{ mostRows }} are shown here.</template
        >
      </caption>
      <thead>
        <tr>
          <th>Meaning</th>
          <th>Expected</th>
          <th class="number" title="The chance that it is exactly right, if the language has kept the word">
            Confidence
          </th>
          <th>Or</th>
          <th>Compare</th>
          <th v-if="hasStakes">Would settle</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="question in language.questions.slice(0, mostRows)" :key="question.set">
          <td>{{ question.gloss || `set ${question.code}` }}</td>
          <td class="ipa">
            <b>{{ question.expected }}</b>
          </td>
          <td class="number">
            {{ question.confidence === null ? 'unknown' : percent(question.confidence) }}
          </td>
          <td class="ipa">{{ question.alternatives.join(', ') }}</td>
          <td>
            <span v-for="({ language: name, text }, place) in question.cognates" :key="place" class="cognate">
              <span class="soft">{{ name }}</span> <span class="ipa">{{ text }}</span>
            </span>
          </td>
          <td v-if="hasStakes" class="soft stakes">
            <div v-for="stake in question.stakes" :key="stake">{{ stakeLabels[stake] }}</div>
          </td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
.questions {
  overflow: auto;
}

table {
  width: 100%;
  border-collapse: collapse;
}

caption,
th,
td {
  padding: 4px 8px;
  text-align: left;
  vertical-align: baseline;
}

th {
  position: sticky;
  top: 0;
  background: var(--panel);
  white-space: nowrap;
}

td {
  border-top: 1px solid var(--line);
}

b,
.stakes {
  white-space: nowrap;
}

.number {
  font-variant-numeric: tabular-nums;
  text-align: right;
}

.cognate {
  display: inline-block;
  margin-right: 10px;
}
</style>
