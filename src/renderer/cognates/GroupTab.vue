<script setup lang="ts">
import { computed, onActivated, onMounted, ref, useTemplateRef, watch } from 'vue'
import { counted } from '../../core/counted.ts'
import { press } from '../../shared/cognates/keys.ts'
import { useWorkspace } from '../app/workspace.ts'
import EmptyState from '../components/EmptyState.vue'
import { isDialogOpen } from '../workspace/commands.ts'
import { percent } from '../workspace/wording.ts'
import AcceptManyDialog from './AcceptManyDialog.vue'
import ConceptQueue from './ConceptQueue.vue'
import GroupBoard from './GroupBoard.vue'
import { useGroupingKeys } from './keys.ts'
import ReasonPane from './ReasonPane.vue'
import { useCases } from './reasons.ts'
import { useCognates } from './state.ts'
import { offerCommands } from '../workspace/offers.ts'

const workspace = useWorkspace()
const { tab, queue, view, draft, accept, change, hasMoves } = useCognates()
const cases = useCases()
const list = useTemplateRef('list')
const board = useTemplateRef('board')
const isAcceptingMany = ref(false)

const languageCount = computed(() => new Set(view.value?.forms.map(({ language }) => language)).size)

const marks = { n: 'Not cognate', l: 'Loan', d: 'Doubtful' }

function focus(): void {
  if (!isDialogOpen()) board.value?.focus()
}
function mark(key: string): void {
  void change((now) => press(now, key))
  focus()
}

onMounted(focus)
onActivated(focus)
watch([board, isAcceptingMany], () => document.activeElement?.matches('input') || focus(), { flush: 'post' })
useGroupingKeys({ '/': () => list.value?.search(), m: () => (isAcceptingMany.value = true) })

offerCommands(() =>
  draft.value
    ? {
        'cognates.refuse': () => mark('n'),
        'cognates.loan': () => mark('l'),
        'cognates.doubt': () => mark('d'),
      }
    : {},
)
</script>

<template>
  <div class="tab">
    <ConceptQueue ref="list" @done="focus" />
    <section v-if="view && draft" class="concept flex-column" aria-label="Concept in view">
      <header class="flex-row">
        <h2 class="truncate">‘{{ view.concept }}’</h2>
        <span class="soft"
          >{{ counted(view.forms.length, 'form') }} in {{ counted(languageCount, 'language') }}</span
        >
        <span v-if="hasMoves(view)" class="tag warn">your moves are not accepted yet</span>
        <span v-else-if="view.isDecided && view.isUnreviewed" class="tag">accepted in bulk</span>
        <span v-else-if="view.isDecided" class="tag good">decided</span>
        <span v-else class="tag"
          >suggested, {{ percent(Math.min(view.confidence, 0.99)) }} sure of the whole</span
        >
        <span class="grow" />
        <button data-command="cognates.acceptMany" @click="isAcceptingMany = true">
          Accept many… <kbd>M</kbd>
        </button>
        <button data-command="cognates.accept" class="primary" @click="(accept(), focus())">
          {{ !view.isDecided || hasMoves(view) ? 'Accept' : view.isUnreviewed ? 'Confirm' : 'Go on' }}
          <kbd>Enter</kbd>
        </button>
      </header>
      <GroupBoard ref="board" :view :draft :cases />
      <ReasonPane :view :draft :cases @done="focus" />
      <footer class="flex-row">
        <button v-for="(label, key) in marks" :key class="quiet" @click="mark(key)">
          <kbd>{{ key.toUpperCase() }}</kbd> {{ label }}
        </button>
        <span v-if="draft.held !== null" role="status">
          Go to a form of the group that it belongs in, and press <kbd>Space</kbd> again.
        </span>
        <template v-else>
          <span><kbd>a</kbd>–<kbd>z</kbd> reach a form</span>
          <span><kbd>1</kbd>–<kbd>9</kbd> move it</span>
          <span><kbd>Shift</kbd> <kbd>1</kbd>–<kbd>9</kbd> move its group</span>
          <span><kbd>Space</kbd> pick up</span>
          <span><kbd>+</kbd> cut <kbd>=</kbd> whole</span>
          <span><kbd>←</kbd> <kbd>→</kbd> concepts</span>
        </template>
      </footer>
    </section>
    <EmptyState v-else-if="queue.length === 0" title="No meaning is shared">
      Forms are compared under their meanings, and no two languages have the same one. Give them the same
      glosses or concepts in the Lexicon.
    </EmptyState>
    <EmptyState v-else-if="queue.every(({ isDecided }) => isDecided)" title="Every concept is decided">
      Choose one on the left to change it, or check the sets for forms that do not fit.
      <template #actions>
        <button class="primary" @click="workspace.screen = 'overview'">See what comes next</button>
        <button @click="tab = 'check'">Check the sets</button>
      </template>
    </EmptyState>
    <AcceptManyDialog v-if="isAcceptingMany" @close="isAcceptingMany = false" />
  </div>
</template>

<style scoped>
.tab {
  display: flex;
  flex: 1;
  min-height: 0;
}

.concept {
  flex: 1;
  min-width: 0;
}

header {
  gap: 12px;
  padding: 8px 14px 0;
  white-space: nowrap;
}

h2 {
  font: 700 20px/1.4 var(--font-ipa);
}

footer {
  flex-wrap: wrap;
  gap: 0 14px;
  padding: 1px 8px;
  border-top: 1px solid var(--line);
  background: var(--panel);
  font-size: 12px;
}

footer span {
  color: var(--ink-soft);
}
</style>
