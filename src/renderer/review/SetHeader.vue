<script setup lang="ts">
import { Info, TriangleAlert } from '@lucide/vue'
import { computed, ref } from 'vue'
import type { ReviewView } from '../../shared/review/contract.ts'
import AlignmentDialog from '../alignment/AlignmentDialog.vue'
import { useWorkspace } from '../app/workspace.ts'
import CopySet from '../book/CopySet.vue'
import SetReach from '../family/SetReach.vue'
import { useFinding } from '../finds/state.ts'
import OutOfDate from '../training/OutOfDate.vue'
import UpdateButton from '../training/UpdateButton.vue'
import { useReview } from './state.ts'

const { view } = defineProps<{ view: ReviewView }>()
const workspace = useWorkspace()
const review = useReview()
const finding = useFinding()
const aligning = ref(false)
const fitting = computed(() => !view.model && view.exposure === null && review.counts?.fitting)
</script>

<template>
  <header class="stack">
    <div class="title">
      <h1>{{ view.set.gloss ? `‘${view.set.gloss}’` : `Set ${view.set.code}` }}</h1>
      <span v-if="view.set.gloss" class="soft">set {{ view.set.code }}</span>
      <span v-if="view.set.deferred" class="tag warn">deferred</span>
      <span
        v-if="view.exposure === 'heldOut'"
        class="tag"
        title="The model never saw this set, so this is a fair test of it."
      >
        held out from training
      </span>
      <button data-command="review.lexicon" class="link" @click="workspace.show('lexicon', view.set.id)">
        Show in Lexicon
      </button>
      <button data-command="review.align" class="link" @click="aligning = true">Alignment</button>
      <button data-command="review.reflexes" class="link" @click="finding.search({ set: view.set.id })">
        Find reflexes
      </button>
      <CopySet data-command="review.copySet" class="link" :set="view.set.id" />
      <span class="grow" />
      <span v-if="view.exposure === 'audited'" class="soft">Judged by a model that did not see this set</span>
      <span v-else-if="view.model" class="soft">{{ view.model.name }}</span>
      <UpdateButton when-due />
    </div>
    <SetReach :set="view.set" class="reach" />
    <OutOfDate v-if="view.exposure !== 'audited'" />
    <p v-if="view.unusable" class="notice warn">
      <TriangleAlert />
      <span class="grow">{{ view.unusable }}</span>
    </p>
    <p v-if="view.stale" class="notice warn">
      <TriangleAlert />
      <span class="grow"
        >These candidates are stale: the reflexes have changed since they were proposed.</span
      >
      <button v-if="!view.unusable" @click="review.loadView({ refresh: true })">
        Propose again <kbd>P</kbd>
      </button>
    </p>
    <p v-if="view.exposure === 'trained'" class="notice">
      <Info /> The model was trained on this set, so its agreement with the protoform is memory, not evidence.
    </p>
    <p v-if="fitting" class="notice" role="status">
      <Info /> Comparing the reflexes. Proposals follow in a moment.
    </p>
    <AlignmentDialog v-if="aligning" :set="view.set" @close="aligning = false" />
  </header>
</template>

<style scoped>
header {
  padding: 10px 14px;
}

.reach {
  margin-top: -8px;
}

.title {
  display: flex;
  align-items: baseline;
  gap: 12px;
}

.title > span:not(.grow) {
  flex: none;
}
</style>
