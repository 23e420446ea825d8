<script setup lang="ts">
import { computed } from 'vue'
import { citationsIn, keyFinder, printCitation } from '../../core/bibliography/citations.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'

/** A stored source on one line, by author and year as far as the bibliography has its works. */
const { source } = defineProps<{ source: string }>()

const works = useAnswer(() => ask('bibliography.names'))
const keyOf = computed(() => keyFinder(works.value ?? []))

const printed = computed(() => {
  const names = works.value
  if (!names) return ''
  return citationsIn(source, keyOf.value)
    .map(({ work, pages, text }) => {
      const key = keyOf.value(work)
      const entry = names.find((each) => each.key === key)
      return entry ? printCitation({ work: entry.label, pages }) : text
    })
    .join('; ')
})
</script>

<template>
  <div class="truncate" :title="printed">{{ printed }}</div>
</template>

<style scoped>
div {
  min-height: 1lh;
}
</style>
