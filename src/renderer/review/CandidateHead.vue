<script setup lang="ts">
import { Check, MoveDown, MoveUp, TriangleAlert } from '@lucide/vue'
import { computed } from 'vue'
import { isOpen } from '../../core/phonology/alternatives.ts'
import type { CandidateView } from '../../shared/review/contract.ts'
import CitedSource from '../bibliography/CitedSource.vue'
import { writeProtoform } from '../profiles/writing.ts'
import { ordinal } from './ordinal.ts'
import { derivedCount, type ReflexRow } from './reflexes.ts'

const { candidate, rows } = defineProps<{
  candidate: CandidateView
  rows: ReflexRow[]
  reranked: boolean
  exactMatches: boolean
}>()

const count = computed(() => derivedCount(rows, candidate))
const tally = computed(() => {
  const { votes = [] } = candidate
  const firsts = votes.filter(({ rank }) => rank === 1).length
  const all = `${votes.length || 'no'} ${votes.length === 1 ? 'vote' : 'votes'}`
  return firsts > 0 ? `${all}, ${firsts} as 1st choice` : all
})
const figure = (value: number, digits: number): string =>
  Number(value.toFixed(digits)).toFixed(digits).replace('-', '−')
const explanation = computed(() =>
  candidate.votes && !candidate.scores?.reflexes
    ? 'Higher is better. Each language’s vote counts by its confidence and by its place on that language’s list.'
    : candidate.scores &&
      `Higher is better. From the reflexes to this form: ${candidate.scores.beam.toFixed(2)}. ` +
        `From this form back to the reflexes: ${candidate.scores.reflexes.toFixed(2)}. ` +
        'The default system adds its counts of correspondences.',
)
</script>

<template>
  <div class="head">
    <div class="form">
      <span v-if="candidate.rank !== null" class="rank">{{ candidate.rank }}</span>
      <span class="ipa word" :class="candidate.status">*{{ writeProtoform(candidate.segments) }}</span>
      <span v-if="candidate.status === 'accepted'" class="tag good"><Check /> accepted</span>
      <span v-else-if="candidate.status" class="tag" :class="{ bad: candidate.status === 'rejected' }">
        {{ candidate.status }}
      </span>
      <span v-else-if="candidate.tried" class="tag">tried</span>
    </div>
    <CitedSource v-if="candidate.source" class="soft source" :source="candidate.source" />
    <template v-if="candidate.scores">
      <div>
        <b>derives {{ count.derived }} of {{ count.of }}</b>
        <span v-if="!exactMatches" class="soft" :title="explanation ?? ''">
          · score {{ figure(candidate.scores.total, 1) }}</span
        >
      </div>
      <div
        v-if="exactMatches"
        class="soft"
        title="The model’s score m, the share r of reflexes predicted exactly, and s = m + λr"
      >
        <i>m</i> {{ figure(candidate.scores.beam, 2) }} · <i>r</i>
        {{ figure(candidate.scores.reflexes, 2) }} · <i>s</i> {{ figure(candidate.scores.total, 2) }}
      </div>
      <div v-if="candidate.votes" class="soft">{{ tally }}</div>
      <div class="soft move">
        <template v-if="candidate.rank === null || candidate.beamRank === null">{{
          candidate.segments.some(isOpen) ? 'by its best reading' : 'not among the proposals'
        }}</template>
        <template v-else-if="!reranked" />
        <template v-else-if="candidate.rank === candidate.beamRank">
          also {{ ordinal(candidate.beamRank) }} before reranking
        </template>
        <template v-else>
          <component :is="candidate.rank < candidate.beamRank ? MoveUp : MoveDown" />
          was {{ ordinal(candidate.beamRank) }} before reranking
        </template>
      </div>
    </template>
    <div v-if="candidate.novelties.length > 0" class="novel" title="No other set’s protoform has this.">
      <TriangleAlert /> new:
      <span class="ipa">{{ candidate.novelties.map((unit) => unit.replace(' ', '')).join(', ') }}</span>
    </div>
  </div>
</template>

<style scoped>
.head {
  font-size: 12px;
  font-weight: 400;
  white-space: nowrap;
}

b {
  font-weight: 600;
}

.form,
.move {
  display: flex;
  align-items: center;
}

.form {
  gap: 7px;
}

.move svg {
  width: 12px;
  height: 12px;
  margin: 0 1px 0 -2px;
}

.novel {
  display: flex;
  align-items: center;
  gap: 4px;
  color: var(--warn);
}

.novel .ipa {
  font-size: 14px;
  line-height: 17px;
}

.novel svg {
  width: 12px;
  height: 12px;
}

.rank {
  min-width: 18px;
  border: 1px solid var(--line-strong);
  border-radius: 9px;
  color: var(--ink-soft);
  font-size: 11px;
  line-height: 16px;
  text-align: center;
}

.word {
  font-size: 21px;
}

.word.superseded {
  color: var(--ink-soft);
}

.source {
  max-width: 240px;
}

.word.rejected {
  color: var(--ink-soft);
  text-decoration: line-through;
}
</style>
