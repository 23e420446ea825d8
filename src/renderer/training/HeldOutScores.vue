<script setup lang="ts">
import { computed } from 'vue'
import { counted } from '../../core/counted.ts'
import type { Scores } from '../../core/training/metrics.ts'
import { percent } from '../workspace/wording.ts'

/** Below this many sets, a single set moves a share by more than three points. */
const fewSets = 30

const { scores, beamAccuracy } = defineProps<{
  scores: Scores
  beamAccuracy: number | null
  /** Whether the held-out sets are clearly easier than the open ones. */
  easier: boolean
}>()

const setsIn = (share: number): number => Math.round(share * scores.count)

const shares = computed(() => [
  { label: 'Right at the first proposal', share: scores.acc },
  { label: 'Among the first 5', share: scores.cov5 },
  { label: 'Among the first 10', share: scores.cov10 },
])

const reranking = computed(() => {
  if (beamAccuracy === null) return ''
  const [before, after] = [setsIn(beamAccuracy), setsIn(scores.acc)]
  const effect =
    before === after
      ? 'left the number right unchanged'
      : `${after > before ? 'raised' : 'lowered'} the number right from ${before} to ${after}`
  return `Reranking the proposals by how well they derive the reflexes ${effect}.`
})
</script>

<template>
  <section class="stack" aria-label="Held-out scores">
    <p class="headline">
      The first proposal was right for <strong>{{ setsIn(scores.acc) }}</strong> of
      {{ counted(scores.count, 'held-out set') }}.
    </p>
    <dl>
      <template v-for="{ label, share } in shares" :key="label">
        <dt>{{ label }}</dt>
        <dd aria-hidden="true"><progress :value="share" /></dd>
        <dd>
          <strong>{{ percent(share) }}</strong>
        </dd>
        <dd class="soft">{{ setsIn(share) }} of {{ scores.count }}</dd>
      </template>
    </dl>
    <p>
      On average, the first proposal was {{ scores.ted.toFixed(2) }} segments away from the protoform.
      {{ reranking }}
    </p>
    <p v-if="easier">
      The sets that you have done are easier than those still open, so expect fewer right proposals for those.
    </p>
    <p class="soft">
      Held-out sets have a known protoform that the model had not seen when it was tested.
      <template v-if="scores.count < fewSets"
        >With so few of them, these figures are only a rough guide.</template
      >
    </p>
  </section>
</template>

<style scoped>
section {
  max-width: 760px;
}

.headline {
  font: 20px/1.3 var(--font-ipa);
}

dl {
  display: grid;
  grid-template-columns: auto minmax(60px, 300px) auto auto;
  align-items: center;
  justify-content: start;
  gap: 3px 14px;
  margin: 2px 0 4px;
  font-variant-numeric: tabular-nums;
}

dd {
  text-align: end;
}

progress {
  display: block;
  width: 100%;
}
</style>
