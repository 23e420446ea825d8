<script setup lang="ts">
import { computed, onActivated, useTemplateRef, watch } from 'vue'
import { counted } from '../../core/counted.ts'
import { queueQuery } from '../../shared/review/contract.ts'
import { watchProject } from '../app/answers.ts'
import { useWorkspace } from '../app/workspace.ts'
import EmptyState from '../components/EmptyState.vue'
import NoSetsYet from '../overview/NoSetsYet.vue'
import { holdTyping } from '../typing/type-ahead.ts'
import AddProtoButton from '../workspace/AddProtoButton.vue'
import CandidateTable from './CandidateTable.vue'
import DecisionBar from './DecisionBar.vue'
import EvidencePane from './EvidencePane.vue'
import { useKeys } from './keys.ts'
import QueuePane from './queue/QueuePane.vue'
import SetHeader from './SetHeader.vue'
import { useReview } from './state.ts'
import { offerCommands } from '../workspace/offers.ts'

const workspace = useWorkspace()
const review = useReview()
const pane = useTemplateRef('pane')
const bar = useTemplateRef('bar')

onActivated(async () => {
  const { wanted } = workspace
  workspace.wanted = null
  review.writing = false
  pane.value?.focus()
  if (!workspace.target) return
  await (wanted === null ? review.loadQueue() : review.track(review.reveal(wanted)))
  await review.loadView()
})
watchProject((isChange) => isChange && workspace.target && review.queue && review.loadView())

// A link to a parallel set, followed within this screen.
watch(
  () => [workspace.screen, workspace.wanted] as const,
  ([screen, wanted], [before]) => {
    if (wanted === null || screen !== 'review' || before !== 'review') return
    workspace.wanted = null
    // After a change of node there is no queue yet, and the new one might lead away from the set.
    if (review.queue) review.go(wanted)
    else void review.track(review.reveal(wanted))
  },
)
watch(
  [
    () => workspace.project?.counts.sets,
    () => JSON.stringify(workspace.project?.node),
    () => workspace.project?.transcription,
  ],
  () => workspace.screen === 'review' && workspace.target && review.loadQueue(),
)
watch(
  () => workspace.target?.id,
  () => workspace.screen === 'review' && pane.value?.focus(),
  { flush: 'post' },
)

function choose(column: number): void {
  if (review.view?.candidates[column]) review.column = column
}

/** Where the sets stand, once none waits. */
const finished = computed(() => {
  if (review.query.queue !== 'waiting' || review.counts?.waiting !== 0) return null
  const { decided, imported, ungrounded, deferred } = review.counts
  const parts = [
    decided + imported > 0 && `${counted(decided + imported, 'set has', 'sets have')} one`,
    ungrounded > 0 && `${counted(ungrounded, 'set has', 'sets have')} too few cognates for this node`,
    deferred > 0 && `${counted(deferred, 'set is', 'sets are')} deferred`,
  ]
  return `${new Intl.ListFormat('en').format(parts.filter((part) => part !== false))}.`
})

function showAll(): void {
  void review.filter(queueQuery.parse({ queue: 'all', order: 'lexicon' }))
}

/** Opens a field of the set that the keys pressed so far lead to. What is typed meanwhile goes into it. */
function write(field: 'writeNote' | 'writeCommentary' | 'edit'): void {
  if (review.isSettled()) bar.value?.[field]()
  else void holdTyping(async () => (await review.settled()) && bar.value?.[field]())
}

const isField = (target: EventTarget | null): boolean => (target as Element).matches('textarea, input')

function onFocus({ target }: FocusEvent): void {
  if (!isField(target) || (target as Element).closest('dialog')) return
  review.writing = true
  // The set is about to change, and this field with it.
  if (!review.isSettled() && target instanceof HTMLTextAreaElement)
    write(target.name === 'commentary' ? 'writeCommentary' : 'writeNote')
}

useKeys(
  { n: () => write('writeNote'), c: () => write('writeCommentary'), e: () => write('edit') },
  { repeats: false },
)

const byRank = Array.from({ length: 10 }, (_, index) => [
  String((index + 1) % 10),
  () => choose(review.view?.candidates.findIndex(({ rank }) => rank === index + 1) ?? -1),
])
useKeys({
  ArrowUp: () => review.step(-1),
  ArrowDown: () => review.step(1),
  PageUp: () => review.step(-10),
  PageDown: () => review.step(10),
  Home: () => review.step(-Infinity),
  End: () => review.step(Infinity),
  ArrowLeft: () => choose(review.column - 1),
  ArrowRight: () => choose(review.column + 1),
  p: () => review.loadView({ refresh: true }),
  '/': () => pane.value?.search(),
  ...Object.fromEntries(byRank),
})

offerCommands(() => ({
  'review.waiting': () => review.filter(queueQuery.parse({})),
  'review.all': showAll,
  'review.suspect': () => review.filter(queueQuery.parse({ queue: 'suspect' })),
  ...(review.view && {
    'review.note': () => write('writeNote'),
    'review.commentary': () => write('writeCommentary'),
    'review.propose': () => review.loadView({ refresh: true }),
  }),
}))
</script>

<template>
  <div class="review">
    <NoSetsYet v-if="workspace.project?.counts.sets === 0" title="No cognate sets yet"
      >Protoforms are reconstructed from cognate sets.</NoSetsYet
    >
    <EmptyState v-else-if="!workspace.target && workspace.family.hasTree" title="No node in view">
      Review is where you decide on protoforms. First choose whose, under Node above.
    </EmptyState>
    <EmptyState v-else-if="!workspace.target" title="No proto-language yet">
      Review is where you decide on protoforms. Add the ancestor of your languages, and Urform proposes one
      for every set. If the ancestor is already among them, choose it in the Lexicon.
      <template #actions>
        <AddProtoButton />
        <button @click="workspace.screen = 'lexicon'">Go to Lexicon</button>
      </template>
    </EmptyState>
    <template v-else>
      <QueuePane ref="pane" />
      <section
        v-if="review.view"
        class="flex-column"
        aria-label="Set under review"
        :aria-busy="review.view.set.id !== review.current"
        @focusin="onFocus"
        @focusout="review.writing = false"
      >
        <SetHeader :view="review.view" />
        <CandidateTable :view="review.view" />
        <EvidencePane :view="review.view" @write="bar?.edit($event)" />
        <DecisionBar ref="bar" :view="review.view" @done="pane?.focus()" />
      </section>
      <EmptyState v-else-if="review.queue?.length === 0 && finished" title="No set waits for a protoform">
        {{ finished }}
        <template #actions>
          <button class="primary" @click="showAll">Show all sets</button>
          <button @click="workspace.screen = 'overview'">See what comes next</button>
        </template>
      </EmptyState>
      <EmptyState v-else-if="review.queue?.length === 0" title="Nothing in this queue">
        <template v-if="review.query.queue === 'suspect' && review.counts?.suspect === 0">
          {{
            review.counts.audited
              ? 'The last audit doubts no protoform.'
              : 'Run an audit to list the protoforms most likely to be wrong.'
          }}
        </template>
        <template v-else>No set matches. Change the filter or the search.</template>
        <template #actions>
          <button class="primary" @click="showAll">Show all sets</button>
        </template>
      </EmptyState>
      <p v-else class="waiting soft" role="status">Working out the proposals…</p>
    </template>
  </div>
</template>

<style scoped>
.review {
  display: flex;
  height: 100%;
  min-height: 0;
}

section {
  flex: 1;
  min-width: 0;
}

.waiting {
  margin: auto;
}
</style>
