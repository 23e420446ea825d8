<script setup lang="ts">
import type { ReviewView } from '../../shared/review.ts'
import ConfidenceNote from './ConfidenceNote.vue'

defineProps<{ view: ReviewView }>()
</script>

<template>
  <div class="evidence">
    <ConfidenceNote :view />
    <p v-if="view.candidates.some(({ scores }) => scores)" class="soft legend">
      Under each candidate are the reflexes that the model predicts from it. A boxed segment differs from the
      attested one, which is shown below it.
    </p>
  </div>
</template>

<style scoped>
.evidence {
  display: grid;
  flex: 1 0 auto;
  align-content: start;
  gap: 4px;
  padding: 8px 14px;
}

.legend {
  font-size: 12px;
}
</style>
