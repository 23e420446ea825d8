<script setup lang="ts">
import type { Finding } from '../../core/cognates/wordlist.ts'
import type { FindingView } from '../../shared/cognates/contract.ts'
import type { WordlistForm } from '../../shared/lexicon/contract.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useWorkspace } from '../app/workspace.ts'
import EmptyState from '../components/EmptyState.vue'
import VirtualRows from '../components/VirtualRows.vue'
import { percent } from '../workspace/wording.ts'
import { useCognates } from './state.ts'

const workspace = useWorkspace()
const { tab, go, change } = useCognates()
const findings = useAnswer(() => ask('cognates.findings'))

const isOdd = (finding: Finding, { id }: WordlistForm): boolean =>
  finding.kind === 'misfit' && finding.form === id
const subjectOf = ({ finding, sets }: FindingView): WordlistForm =>
  sets[0]!.forms.find((form) => isOdd(finding, form)) ?? sets[0]!.forms[0]!

function act(finding: Finding): void {
  void workspace.edit(
    finding.kind === 'misfit'
      ? { kind: 'refuseMember', set: finding.set, form: finding.form }
      : { kind: 'mergeSets', into: finding.sets[0], sets: [finding.sets[1]] },
  )
}

function open(view: FindingView): void {
  const { concept, id } = subjectOf(view)
  void go(concept)
  void change((draft) => ({
    ...draft,
    cursor: draft.pieces.find(({ form }) => form === id)?.id ?? draft.cursor,
  }))
  tab.value = 'group'
}
</script>

<template>
  <EmptyState v-if="findings?.length === 0" title="Nothing looks wrong">
    Forms that do not fit their set, and sets that belong together, are listed here as you decide concepts.
    <template #actions><button @click="tab = 'group'">Group forms</button></template>
  </EmptyState>
  <div v-else-if="findings" class="grow" data-scrolls>
    <ul aria-label="Doubts about the sets">
      <VirtualRows v-slot="{ item }" :items="findings" tag="li" :height="80">
        <div class="finding">
          <div class="flex-row">
            <h3 class="truncate">
              ‘{{ subjectOf(item).concept }}’:
              <template v-if="item.finding.kind === 'misfit'">
                {{ workspace.nameOf(subjectOf(item).language) }}
                <span class="ipa">{{ subjectOf(item).text }}</span> does not fit its set
              </template>
              <template v-else>two sets may be one</template>
            </h3>
            <span class="tag">{{ percent(Math.min(item.finding.confidence, 0.99)) }} likely</span>
            <span class="grow" />
            <button class="quiet" @click="open(item)">Show why</button>
            <button @click="act(item.finding)">
              {{ item.finding.kind === 'misfit' ? 'Take it out' : 'Merge them' }}
            </button>
            <button
              @click="workspace.edit({ kind: 'dismissFinding', finding: item.finding, dismissed: true })"
            >
              Leave as it is
            </button>
          </div>
          <p v-for="{ set, forms } in item.sets" :key="set">
            <span v-for="(form, index) in forms" :key="index" :class="{ odd: isOdd(item.finding, form) }">
              <small class="soft">{{ workspace.nameOf(form.language) }}</small>
              <span class="ipa">{{ form.text }}</span>
            </span>
          </p>
        </div>
      </VirtualRows>
    </ul>
  </div>
</template>

<style scoped>
ul {
  list-style: none;
}

.finding {
  padding: 8px 14px;
  border-bottom: 1px solid var(--line);
}

p {
  display: flex;
  flex-wrap: wrap;
  gap: 0 14px;
  margin-top: 4px;
  padding-left: 8px;
  border-left: 3px solid var(--line-strong);
}

small {
  margin-right: 4px;
}

.odd .ipa {
  color: var(--bad);
  text-decoration: underline dotted 2px;
  text-underline-offset: 3px;
}
</style>
