<script setup lang="ts">
import { computed } from 'vue'
import type { Vote } from '../../core/lexicon/cognates.ts'
import type { LanguageView } from '../../shared/lexicon/contract.ts'
import { ordinal } from './ordinal.ts'

/** Where a candidate stands on the list that one language draws up from its own reflex. */
const { votes, language } = defineProps<{ votes: Vote[]; language: LanguageView }>()
const vote = computed(() => votes.find((each) => each.language === language.id))
const percent = computed(() => {
  const share = 100 * (vote.value?.probability ?? 0)
  return share < 1 ? '<1%' : share > 99 ? '>99%' : `${Math.round(share)}%`
})
const explanation = computed(() =>
  vote.value
    ? `Judged by ${language.name} alone, this is the ${ordinal(vote.value.rank)} choice, with a confidence of ${percent.value}.`
    : `This is not among the protoforms that ${language.name} alone proposes.`,
)
</script>

<template>
  <div class="vote" :class="{ first: vote?.rank === 1 }" :title="explanation">
    <template v-if="vote">
      <span class="gauge" aria-hidden="true"><span :style="{ width: `${100 * vote.probability}%` }" /></span>
      {{ ordinal(vote.rank) }} choice · {{ percent }}
    </template>
    <template v-else>no vote</template>
  </div>
</template>

<style scoped>
.vote {
  display: flex;
  align-items: center;
  gap: 6px;
  padding-left: 24px;
  color: var(--ink-soft);
  font-size: 11px;
  line-height: 17px;
  white-space: nowrap;
}

.first {
  color: var(--ink);
  font-weight: 600;
}

.gauge {
  display: flex;
  width: 32px;
  height: 4px;
  overflow: hidden;
  border-radius: 2px;
  background: var(--line-strong);
}

.gauge > span {
  background: var(--accent);
}
</style>
