<script setup lang="ts">
import { computed } from 'vue'
import { isBoundary } from '../../core/phonology/segments.ts'
import { ownStart } from '../../core/lexicon/evidence.ts'
import { useWorkspace } from '../app/workspace.ts'
import { writeReflex } from '../profiles/writing.ts'
import type { ReflexRow } from './reflexes.ts'
import { useReview } from './state.ts'
import { changedSegments } from './summary.ts'

/** A reflex with its marks. The sounds that differ from the chosen candidate's are bold. */
const { row } = defineProps<{ row: ReflexRow }>()
const workspace = useWorkspace()
const review = useReview()

const changed = computed(() => {
  const protoform = ownStart(row.member) ?? review.candidate?.segments
  return protoform ? changedSegments(protoform, row.attested) : []
})
const pointed = computed(() =>
  review.spot?.member === row.member.id && review.spot.of === 'attested' ? review.spot.position : -1,
)
</script>

<template>
  <span class="ipa segments" :title="row.texts.join(', ')">
    <span v-if="workspace.starred.has(row.language.id)">*</span>
    <span
      v-for="(segment, position) in row.attested"
      :key="position"
      class="segment"
      :class="{ pointed: position === pointed, changed: changed[position] }"
      @click="review.spot = { member: row.member.id, of: 'attested', position }"
      >{{ isBoundary(segment) ? segment : writeReflex([segment], row.language.id) }}</span
    >
    <span v-if="row.texts.length > 1" class="tag">in {{ row.texts.length }} forms</span>
    <span v-if="row.member.form.loan" class="tag">loan</span>
    <span v-if="row.member.exception !== null" class="tag" :title="row.member.exception">exception</span>
    <span v-if="row.member.doubtful" class="tag">doubtful</span>
    <span v-if="row.member.status === 'draft'" class="tag">draft</span>
  </span>
</template>

<style scoped>
.segments {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 0 var(--spacing);
}

.segment {
  padding: 0 var(--spacing);
}

/* An underline would read as a diacritic. */
.changed {
  color: var(--accent);
  font-weight: 700;
}

.tag {
  margin-left: 2px;
}
</style>
