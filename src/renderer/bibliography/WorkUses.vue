<script setup lang="ts">
import { printRange } from '../../core/bibliography/citations.ts'
import { counted } from '../../core/counted.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'

/** What cites a key, or a work that has no entry. */
const { name } = defineProps<{ name: string; citations: number }>()
const emit = defineEmits<{ show: [set: number] }>()
const uses = useAnswer((work) => ask('bibliography.uses', work), { argument: () => name })
</script>

<template>
  <p v-if="citations === 0" class="soft">Nothing cites it, so the book does not list it.</p>
  <details v-else open>
    <summary>{{ counted(citations, 'citation') }}</summary>
    <ul>
      <li v-for="({ set, place, pages }, at) in uses" :key="at" class="truncate">
        <button v-if="set !== null" class="link" title="Show its set" @click="emit('show', set)">
          {{ place }}
        </button>
        <template v-else>{{ place }}</template>
        <span v-if="pages" class="soft">: {{ printRange(pages) }}</span>
      </li>
    </ul>
    <p v-if="uses && uses.length < citations" class="soft">
      and {{ (citations - uses.length).toLocaleString('en') }} more
    </p>
  </details>
</template>

<style scoped>
ul {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 0 12px;
  margin: 4px 0;
  padding: 0;
  font: 14px/24px var(--font-ipa);
  list-style: none;
}

button {
  font: inherit;
}
</style>
