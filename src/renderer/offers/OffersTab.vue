<script setup lang="ts">
import { computed, nextTick, ref, useId } from 'vue'
import type { RevisionOffer } from '../../shared/offers/contract.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import EmptyState from '../components/EmptyState.vue'
import { starred } from '../correspondences/wording.ts'
import { useRevising } from '../revisions/state.ts'
import OfferEvidence from './OfferEvidence.vue'

const revising = useRevising()
const prefix = useId()
const list = useAnswer(() => ask('offers.revisions'), { debounce: 300 })
const offers = computed(() => list.value?.offers ?? [])

/** The choice stays with an offer when an edit changes the order. */
const keyOf = ({ sounds }: RevisionOffer): string => sounds.join(' ')
const chosen = ref<string>()
const position = computed(() =>
  Math.max(
    0,
    offers.value.findIndex((each) => keyOf(each) === chosen.value),
  ),
)
const offer = computed(() => offers.value[position.value])

async function go(to: number): Promise<void> {
  const next = offers.value[to]
  if (next) chosen.value = keyOf(next)
  await nextTick()
  document.getElementById(`${prefix}-${position.value}`)?.scrollIntoView({ block: 'nearest' })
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
  <div v-else class="panes">
    <div class="scroller">
      <div class="row head soft" aria-hidden="true">
        <span>Revision</span><span></span><span class="number">Sets</span><span class="number">Score</span>
      </div>
      <ul
        role="listbox"
        tabindex="0"
        aria-label="Revisions on offer"
        :aria-activedescendant="`${prefix}-${position}`"
        @keydown.down.prevent="go(position + 1)"
        @keydown.up.prevent="go(position - 1)"
        @keydown.home.prevent="go(0)"
        @keydown.end.prevent="go(offers.length - 1)"
        @keydown.enter.prevent="revising.open(offer.revision)"
      >
        <li
          v-for="(each, index) in offers"
          :id="`${prefix}-${index}`"
          :key="keyOf(each)"
          class="row"
          role="option"
          :aria-selected="each === offer"
          @click="go(index)"
          @dblclick="revising.open(each.revision)"
        >
          <span>{{ each.kind === 'merge' ? 'Merge' : 'Split' }}</span>
          <span class="ipa truncate"
            >{{ sidesOf(each) }} <span class="soft">{{ conditionOf(each) }}</span></span
          >
          <span class="number soft">{{ each.sides.map(({ sets }) => sets.length).join(' : ') }}</span>
          <span class="number">{{ each.score.toFixed(2) }}</span>
        </li>
      </ul>
    </div>
    <OfferEvidence :key="keyOf(offer)" :offer :languages="list.languages">
      <button data-command="offers.preview" class="primary" @click="revising.open(offer.revision)">
        Preview… <kbd>Enter</kbd>
      </button>
    </OfferEvidence>
  </div>
</template>

<style scoped>
.waiting {
  margin: auto;
}

.panes {
  display: grid;
  grid-template: minmax(0, 1fr) / 420px minmax(0, 1fr);
}

.scroller {
  overflow: auto;
  scroll-padding-top: 30px;
}

ul {
  list-style: none;
  outline: none;
}

.row {
  display: grid;
  grid-template-columns: 52px minmax(0, 1fr) 76px 40px;
  align-items: center;
  gap: 0 8px;
  min-height: 28px;
  padding-inline: 12px;
  border-bottom: 1px solid var(--line);
  cursor: default;
}

.head {
  position: sticky;
  top: 0;
  background: var(--paper);
  font-size: 12px;
}

.number {
  font-variant-numeric: tabular-nums;
  text-align: right;
}

[aria-selected='true'] {
  background: var(--accent-wash);
  box-shadow: inset 3px 0 var(--accent);
}

ul:focus-visible [aria-selected='true'] {
  outline: 2px solid var(--accent);
  outline-offset: -2px;
}
</style>
