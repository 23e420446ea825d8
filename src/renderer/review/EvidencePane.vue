<script setup lang="ts">
import { computed } from 'vue'
import { ownStart, speaking } from '../../core/lexicon/evidence.ts'
import type { ReviewView } from '../../shared/review/contract.ts'
import { useViews } from '../app/views.ts'
import { useWorkspace } from '../app/workspace.ts'
import SegmentEvidence from '../correspondences/SegmentEvidence.vue'
import DerivationSteps from '../laws/DerivationSteps.vue'
import ConfidenceNote from './ConfidenceNote.vue'
import OutsideForms from './OutsideForms.vue'
import { reflexRows } from './reflexes.ts'
import StagedDerivation from './StagedDerivation.vue'
import { useReview } from './state.ts'

const { view } = defineProps<{ view: ReviewView }>()
const emit = defineEmits<{ write: [text: string] }>()
const workspace = useWorkspace()
const views = useViews()
const review = useReview()

const pointed = computed(() => {
  const { spot, candidate } = review
  const row = reflexRows(view.set, workspace.daughters).find(({ member }) => member.id === spot?.member)
  if (!spot || !candidate || !row) return null
  const language = row.language.id
  const reflex = spot.of === 'attested' ? row.attested : (candidate.predicted[language] ?? [])
  if (spot.position >= reflex.length) return null
  const start = ownStart(row.member)
  return {
    segment: {
      set: view.set.id,
      protoform: start ?? candidate.segments,
      language,
      reflex,
      position: spot.position,
    },
    speaks: speaking(view.set.members, workspace.project!.node).includes(row.member),
    derivation: start
      ? review.ownDerivations.get(row.member.id)
      : review.derivations[review.column]?.[language],
  }
})
</script>

<template>
  <div class="pane stack tight">
    <ConfidenceNote :view @write="emit('write', $event)" />
    <div v-if="pointed" class="pointed">
      <SegmentEvidence v-bind="pointed.segment" />
      <p v-if="!pointed.speaks" class="soft">
        The model does not see {{ workspace.nameOf(pointed.segment.language) }} here, since its ancestor’s
        form stands for it.
      </p>
      <StagedDerivation
        v-if="pointed.derivation?.stages"
        :protoform="pointed.segment.protoform"
        :derivation="pointed.derivation"
        :language="pointed.segment.language"
        :set="view.set"
      />
      <div v-else-if="pointed.derivation" class="steps">
        <span class="soft">By your sound laws:</span>
        <DerivationSteps :derivation="pointed.derivation" />
      </div>
    </div>
    <p v-else-if="view.candidates.length > 0" class="soft legend">
      <template v-if="view.candidates.some(({ scores }) => scores)">
        A box shows where the model’s prediction is not the reflex.
      </template>
      <template v-if="!views.isSummary && view.candidates.some(({ votes }) => votes)">
        Each language votes from its own reflex alone, with its order of choice and its confidence.
      </template>
      A bold segment differs from the candidate. Click a segment for its correspondence.
    </p>
    <OutsideForms :set="view.set" />
  </div>
</template>

<style scoped>
.pane {
  flex: 1 1 auto;
  grid-auto-rows: max-content;
  grid-template-columns: minmax(0, 1fr);
  align-content: start;
  min-height: 0;
  padding: 8px 14px;
  overflow: auto;
}

.pointed {
  display: grid;
  gap: 4px;
  max-height: 30vh;
  padding: 6px 10px;
  overflow: auto;
  border-left: 3px solid var(--accent);
  background: var(--panel);
}

.steps {
  display: flex;
  align-items: baseline;
  gap: 10px;
}

.steps > span {
  flex: none;
}

.legend {
  font-size: 12px;
}
</style>
