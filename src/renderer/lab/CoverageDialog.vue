<script setup lang="ts">
import { computedAsync } from '@vueuse/core'
import { ref } from 'vue'
import { counted } from '../../core/counted.ts'
import { mostDaughtersForTriples } from '../../core/lab/attestation.ts'
import { filterWording } from '../../core/lab/wording.ts'
import { setFilters, tupleCap } from '../../core/training/preparation.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import AppDialog from '../components/AppDialog.vue'
import './results/figures.css'

const emit = defineEmits<{ close: [] }>()
const tuples = ref(false)
const counts = computedAsync(() => ask('lab.attestation', { tuples: tuples.value }), null, {
  onError: useMessages().fail,
})
const figure = (count = 0): string => count.toLocaleString('en')
</script>

<template>
  <AppDialog title="Which languages have the sets?" width="820px" @close="emit('close')">
    <label><input v-model="tuples" type="checkbox" /> Count tuples, one for each choice among variants</label>
    <template v-if="counts">
      <p>
        <span v-for="filter in setFilters" :key="filter" class="kept">
          {{ filterWording[filter] }}: <strong>{{ figure(counts.kept[filter]) }}</strong>
        </span>
      </p>
      <p v-if="tuples && counts.capped > 0" class="notice">
        The cap of {{ tupleCap }} tuples is reached by {{ counted(counts.capped, 'set') }}.
      </p>
      <div class="scroller" tabindex="0" role="group" aria-label="Pairs of languages">
        <table class="figures" aria-label="Sets by pair of languages">
          <thead>
            <tr>
              <th scope="col">With a reflex in</th>
              <th v-for="name in counts.languages" :key="name" scope="col">{{ name }}</th>
              <th scope="col">All the others</th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="(name, row) in counts.languages" :key="name">
              <th scope="row">{{ name }}</th>
              <td v-for="(count, column) in counts.pairs[row]" :key="column">
                <strong v-if="column === row">{{ figure(count) }}</strong>
                <template v-else>{{ figure(count) }}</template>
              </td>
              <td>{{ figure(counts.allBut[row]) }}</td>
            </tr>
          </tbody>
        </table>
      </div>
      <p class="soft">
        A cell counts those with a reflex in both languages; the bold diagonal has each language’s total. The
        last column shows how many would be full without that language.
      </p>
      <ul v-if="counts.triples.length > 0" aria-label="Sets by three languages">
        <li v-for="({ languages, count }, place) in counts.triples" :key="place">
          <span class="grow">{{ languages.join(', ') }}</span> {{ figure(count) }}
        </li>
      </ul>
      <p v-else-if="counts.languages.length > mostDaughtersForTriples" class="soft">
        Triples are listed for families of up to {{ mostDaughtersForTriples }} daughters.
      </p>
    </template>
  </AppDialog>
</template>

<style scoped>
.kept {
  margin-right: 24px;
}

.scroller {
  flex: none;
  overflow-x: auto;
}

.figures tbody th {
  position: sticky;
  left: 0;
  background: var(--paper);
  white-space: nowrap;
}

ul {
  columns: 2;
  column-gap: 40px;
  font-variant-numeric: tabular-nums;
}

li {
  display: flex;
  padding-block: 3px;
  border-top: 1px solid var(--line);
}
</style>
