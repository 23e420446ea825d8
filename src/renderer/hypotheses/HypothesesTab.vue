<script setup lang="ts">
import { Check } from '@lucide/vue'
import { computed, shallowRef } from 'vue'
import { counted } from '../../core/counted.ts'
import type { Hypothesis } from '../../core/hypotheses/hypothesis.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useWorkspace } from '../app/workspace.ts'
import EmptyState from '../components/EmptyState.vue'
import { useCorrespondences } from '../correspondences/state.ts'
import AccountTable from './AccountTable.vue'
import AdoptDialog from './AdoptDialog.vue'
import ContestedSets from './ContestedSets.vue'
import HypothesisCard from './HypothesisCard.vue'
import SaveList from './SaveList.vue'
import { useHypotheses } from './state.ts'

const workspace = useWorkspace()
const screen = useCorrespondences()
const hypotheses = useHypotheses()
const adopting = shallowRef<Hypothesis | null>(null)

const answer = useAnswer(
  async ([one, other]) => ({
    key: JSON.stringify([one, other]),
    names: [one, other].map((side) => side?.name ?? 'Accepted'),
    comparison:
      one || other ? await ask('hypotheses.compare', [one?.amendments ?? [], other?.amendments ?? []]) : null,
  }),
  { argument: () => hypotheses.sides },
)
const isCurrent = computed(() => answer.value?.key === JSON.stringify(hypotheses.sides))
const comparison = computed(() => answer.value?.comparison)
const adopted = computed(() =>
  hypotheses.all.some(({ id }) => id === hypotheses.adopted?.hypothesis)
    ? null
    : hypotheses.adopted?.concordance,
)

async function add(): Promise<void> {
  let number = hypotheses.all.length + 1
  while (hypotheses.all.some(({ name }) => name === `Hypothesis ${number}`)) number++
  const made = await workspace.edit({
    kind: 'addHypothesis',
    at: workspace.target?.id,
    name: `Hypothesis ${number}`,
    amendments: [],
  })
  if (made?.created) hypotheses.show(made.created)
}
</script>

<template>
  <div class="flex-column">
    <div v-if="adopted" class="notice good adopted">
      <Check />
      <p class="grow" role="status">
        {{ adopted.name }} is now the accepted reconstruction, with
        {{ counted(adopted.forms.length, 'revised protoform') }}.
      </p>
      <SaveList v-if="adopted.forms.length > 0" :concordance="adopted" />
      <button @click="hypotheses.adopted = null">Dismiss</button>
    </div>
    <EmptyState v-if="hypotheses.isLoaded && hypotheses.all.length === 0" title="No hypotheses">
      A hypothesis tries other proto-sounds and laws beside the accepted reconstruction, which stays as it is.
      {{ workspace.target ? '' : 'Choose a proto-language first.' }}
      <template #actions
        ><button data-command="hypotheses.add" class="primary" :disabled="!workspace.target" @click="add">
          New hypothesis
        </button></template
      >
    </EmptyState>
    <template v-else-if="hypotheses.isLoaded">
      <div class="cards">
        <HypothesisCard
          v-for="(hypothesis, side) in hypotheses.sides"
          :key="side"
          :side
          :hypothesis
          :problems="(isCurrent && comparison?.accounts[side]?.problems) || []"
          @adopt="adopting = $event"
        />
        <button data-command="hypotheses.add" class="new" @click="add">New hypothesis</button>
      </div>
      <div v-if="answer && comparison" class="results" :aria-busy="!isCurrent">
        <section class="stack" aria-label="In numbers" tabindex="0">
          <AccountTable :comparison :names="answer.names" />
          <p class="soft">
            The protoforms differ in {{ comparison.differing.toLocaleString('en') }} of
            {{ counted(comparison.sets, 'set') }}. The length is what a reconstruction must state: a new sound
            or law pays only if it removes exceptions.
          </p>
          <p
            v-if="comparison.contested.length === 0 && comparison.accounts.some(({ laws }) => laws === 0)"
            class="notice"
          >
            <span
              >Only sound laws can tell them apart.
              <button class="link" @click="screen.tab = 'laws'">Write or draft them</button> first.</span
            >
          </p>
        </section>
        <section aria-label="Sets" tabindex="0"><ContestedSets :comparison :names="answer.names" /></section>
      </div>
      <p v-else class="soft waiting" role="status">
        {{ isCurrent ? 'Choose a hypothesis on one side.' : 'Deriving the reflexes…' }}
      </p>
    </template>
    <AdoptDialog v-if="adopting" :hypothesis="adopting" @close="adopting = null" />
  </div>
</template>

<style scoped>
.adopted {
  border-radius: 0;
}

.adopted :deep(dialog),
.adopted > :deep(button) {
  color: var(--ink);
}

.cards {
  display: grid;
  flex: none;
  grid-template-columns: minmax(0, 1fr) minmax(0, 1fr) auto;
  max-height: 45%;
  overflow-y: auto;
  border-bottom: 1px solid var(--line);
  background: var(--panel);
}

.cards > section {
  border-right: 1px solid var(--line);
}

.new {
  align-self: start;
  margin: 10px 14px;
}

.results {
  display: grid;
  flex: 1;
  grid-template: minmax(0, 1fr) / 430px minmax(0, 1fr);
  min-height: 0;
}

.results[aria-busy='true'] {
  cursor: progress;
}

.results > section {
  overflow: auto;
  outline-offset: -2px;
}

.results > :first-child {
  align-content: start;
  padding: 0 14px 10px;
  border-right: 1px solid var(--line);
}

.waiting {
  margin: auto;
}
</style>
