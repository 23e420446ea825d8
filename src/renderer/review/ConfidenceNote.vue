<script setup lang="ts">
import { Gauge, Scale, Split, TriangleAlert } from '@lucide/vue'
import { computed } from 'vue'
import { isGrounded } from '../../core/family/reach.ts'
import type { Word } from '../../core/lexicon/cognates.ts'
import { isStanding } from '../../core/lexicon/dataset.ts'
import { evidenceOf, inheritedIn } from '../../core/lexicon/evidence.ts'
import { isOpen } from '../../core/phonology/alternatives.ts'
import { spell } from '../../core/phonology/segments.ts'
import { withAlternatives } from '../../core/review/alternatives.ts'
import { findTie } from '../../core/review/ties.ts'
import type { ReviewView } from '../../shared/review/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import { writeProtoform } from '../profiles/writing.ts'

/** How far the first candidate can be trusted, and which rivals the evidence cannot tell from it. */
const { view } = defineProps<{ view: ReviewView }>()
const emit = defineEmits<{ write: [text: string] }>()
const workspace = useWorkspace()

const ranking = computed(() =>
  view.candidates.flatMap(({ rank, scores, ...form }) =>
    rank !== null && scores ? [{ ...form, score: scores.total }] : [],
  ),
)
const tie = computed(() => {
  const { reflexes } = evidenceOf(view.set.members, workspace.project!.node)
  const standing = ranking.value.filter(isStanding)
  return view.stale
    ? null
    : findTie(
        standing,
        reflexes.map(({ language }) => language),
      )
})

const alternatives = computed(() =>
  view.stale ||
  view.protoforms.some((form) => isStanding(form) && form.segments.some(isOpen)) ||
  !view.hasCognates ||
  view.model?.exactMatches ||
  view.exposure === 'trained'
    ? null
    : withAlternatives(
        ranking.value.filter(isStanding),
        workspace.project?.orthography,
        workspace.target?.spaced,
      ),
)

const lack = computed(() => {
  const [{ family, target }, { node }, languages] = [
    workspace,
    workspace.project!,
    inheritedIn(view.set.members),
  ]
  if (!languages.some((id) => node.witnesses.includes(id)))
    return family.hasTree ? `No witness of ${target?.name} has an inherited form in this set.` : null
  if (!view.hasCognates)
    return 'This form has no cognate in any other language, so there is nothing to compare it with.'
  return isGrounded(family, node, languages)
    ? null
    : `Only one branch of ${target?.name} has this set, and no language outside it. The word may have arisen later.`
})

const list = new Intl.ListFormat('en')
const starred = (word: Word): string => `*${writeProtoform(word)}`

/** Held-out evidence is too coarse for single percents, and never amounts to certainty. */
function roughly(probability: number): string {
  return probability > 0.95
    ? 'over 95%'
    : probability < 0.05
      ? 'under 5%'
      : `about ${Math.round(probability * 20) * 5}%`
}
</script>

<template>
  <p v-if="lack" class="line">
    <TriangleAlert />
    <span
      ><b>{{ view.confidence ? 'Too few cognates.' : 'No confidence.' }}</b> {{ lack }}</span
    >
  </p>
  <p v-if="view.confidence && ranking[0]" class="line">
    <Gauge />
    <span v-if="view.confidence === 'unknown' && view.basis === 'reflexes'">
      <b>These proposals rest on no decision of yours yet.</b> They come from the reflexes and the usual
      directions of sound change. Each protoform that you accept improves them.
    </span>
    <span v-else-if="view.confidence === 'unknown' && view.basis">
      <b>These proposals rest on no accepted protoform yet.</b> They come from the reflexes and the
      proto-sounds that you have assigned.
    </span>
    <span v-else-if="view.confidence === 'unknown'">
      <b>Too little evidence for a confidence.</b> {{ view.untested }}
    </span>
    <span v-else>
      <b
        >Confidence in <span class="ipa">{{ starred(ranking[0].segments) }}</span>:
        {{ roughly(view.confidence.probability) }}.</b
      >
      <template v-if="view.confidence.lowered">
        It rests on this set's own evidence: the sets that you have done are easier than those still open, so
        their record would promise too much.
      </template>
      <template v-else>
        The first proposal was right in {{ view.confidence.right }} of the {{ view.confidence.of }} held-out
        sets most like it{{ view.confidence.clearer ? ', though their evidence was less clear' : '' }}.
      </template>
    </span>
  </p>
  <p v-if="alternatives" class="line">
    <Split />
    <span>
      <b>The evidence does not decide:</b> you could write <span class="ipa">*{{ alternatives }}</span
      >.
      <button class="link" @click="emit('write', alternatives)">Write that</button>
    </span>
  </p>
  <p v-if="tie" class="line">
    <Scale />
    <span>
      <b>A tie:</b> <span class="ipa">{{ list.format(tie.protoforms.map(starred)) }}</span> predict the same
      reflex in every attested language.
      <template v-for="{ language, reflexes } in tie.witnesses.slice(0, 3)" :key="language">
        A reflex in {{ workspace.nameOf(language) }} would help:
        <span class="ipa">{{ reflexes.map(spell).join(' : ') }}</span>.
      </template>
      <template v-if="tie.witnesses.length === 0">No language in this project would settle it.</template>
    </span>
  </p>
</template>

<style scoped>
.line {
  display: flex;
  align-items: flex-start;
  gap: 8px;
  line-height: 22px;
}

svg {
  margin-top: 4px;
  color: var(--ink-soft);
}

b {
  font-weight: 600;
}

.ipa {
  font-size: 15px;
  line-height: 1;
}
</style>
