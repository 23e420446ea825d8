<script setup lang="ts">
import { computed, ref } from 'vue'
import type { RevisionOffer } from '../../shared/offers/contract.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import EmptyState from '../components/EmptyState.vue'
import OfferList from '../components/OfferList.vue'
import { starred } from '../correspondences/wording.ts'
import { useRevising } from '../revisions/state.ts'
import OfferEvidence from './OfferEvidence.vue'

const revising = useRevising()
const list = useAnswer(() => ask('offers.revisions'), { debounce: 300 })
const offers = computed(() => list.value?.offers ?? [])

/** The choice stays with an offer when an edit changes the order. */
const keyOf = ({ sounds }: RevisionOffer): string => sounds.join(' ')
const chosen = ref<string>()
const offer = computed(() => offers.value.find((each) => keyOf(each) === chosen.value) ?? offers.value[0])

function press(event: KeyboardEvent): void {
  if (event.key !== 'Enter' || !offer.value) return
  event.preventDefault()
  revising.open(offer.value.revision)
}

const sidesOf = ({ kind, sides }: RevisionOffer): string => {
  const [first, second] = sides.map(({ sound }) => starred(sound))
  return kind === 'merge' ? `${second} into ${first}` : first!
}
const conditionOf = ({ revision }: RevisionOffer): string =>
  revision.kind === 'merge' && revision.condition ? `/ ${revision.condition}` : ''
</script>

<template>
  <p v-if="!list" class="soft waiting" role="status">Comparing the proto-sounds…</p>
  <EmptyState v-else-if="!offer" :title="list.sounds > 0 ? 'No revisions on offer' : 'No proto-sounds yet'">
    Urform offers to merge two proto-sounds that nothing keeps apart, and to split one that has two regular
    reflexes with no condition. It goes by the accepted protoforms and the assigned patterns.
  </EmptyState>
  <OfferList
    v-else
    label="Revisions on offer"
    :offers
    :chosen="offer"
    :key-of
    @choose="chosen = keyOf($event)"
    @open="revising.open($event.revision)"
    @press="press"
  >
    <template #head>
      <span>Revision</span><span></span><span class="number">Sets</span><span class="number">Score</span>
    </template>
    <template #row="{ offer: each }">
      <span>{{ each.kind === 'merge' ? 'Merge' : 'Split' }}</span>
      <span class="ipa truncate"
        >{{ sidesOf(each) }} <span class="soft">{{ conditionOf(each) }}</span></span
      >
      <span class="number soft">{{ each.sides.map(({ sets }) => sets.length).join(' : ') }}</span>
      <span class="number">{{ each.score.toFixed(2) }}</span>
    </template>
    <OfferEvidence :key="keyOf(offer)" :offer :languages="list.languages">
      <button data-command="offers.preview" class="primary" @click="revising.open(offer.revision)">
        Preview… <kbd>Enter</kbd>
      </button>
    </OfferEvidence>
  </OfferList>
</template>

<style scoped>
.waiting {
  margin: auto;
}

.panes {
  --panes: 420px minmax(0, 1fr);
  --columns: 52px minmax(0, 1fr) 76px 40px;
}

.number {
  font-variant-numeric: tabular-nums;
  text-align: right;
}
</style>
