<script setup lang="ts">
import { Undo2, X } from '@lucide/vue'
import { computed, ref } from 'vue'
import type { ProblemGroup, ProblemView } from '../../../shared/lexicon/contract.ts'
import { useAnswer } from '../../app/answers.ts'
import { ask } from '../../app/api.ts'
import { useWorkspace } from '../../app/workspace.ts'
import EmptyState from '../../components/EmptyState.vue'
import VirtualRows from '../../components/VirtualRows.vue'
import { useLexicon } from '../state.ts'

const headings: Record<ProblemGroup['kind'], string> = {
  invisible: 'Invisible characters',
  lookAlike: 'Look-alikes',
  unknown: 'Unknown characters',
  morpheme: 'Cognate parts that no longer fit',
  alignment: 'Alignments that no longer fit',
  duplicate: 'Duplicates',
  rare: 'Rare segments',
  dismissed: 'Dismissed',
}

const workspace = useWorkspace()
const { goToForm, languageName } = useLexicon()
const groups = useAnswer(() => ask('lexicon.problems'), { debounce: 500 })
const only = ref<ProblemGroup['kind']>()
const group = computed(() => groups.value?.find(({ kind }) => kind === only.value) ?? groups.value?.[0])
const isDismissed = computed(() => group.value?.kind === 'dismissed')
const verb = computed(() => (isDismissed.value ? 'Restore' : 'Dismiss'))
const visited = ref('')

function keyOf({ form, set, message }: ProblemView): string {
  return `${form} ${set} ${message}`
}

function visit(problem: ProblemView): void {
  visited.value = keyOf(problem)
  void goToForm(problem)
}

function toggle(problems: ProblemView[]): void {
  void workspace.edit({ kind: 'dismissProblems', problems, dismissed: !isDismissed.value })
}
</script>

<template>
  <EmptyState v-if="!groups" title="Checking the lexicon…" />
  <template v-else-if="group">
    <div class="kinds">
      <button
        v-for="{ kind, problems } in groups"
        :key="kind"
        class="item"
        :aria-current="kind === group.kind"
        @click="only = kind"
      >
        <span class="grow">{{ headings[kind] }}</span>
        <span class="figure">{{ problems.length.toLocaleString('en') }}</span>
      </button>
    </div>
    <ul :key="group.kind" class="list" data-scrolls :aria-label="headings[group.kind]">
      <VirtualRows v-slot="{ item }" :items="group.problems" tag="li" :height="56">
        <div class="row">
          <button class="item problem" :aria-current="visited === keyOf(item)" @click="visit(item)">
            <span class="ipa grow">{{ item.text }}</span>
            <span class="figure">{{ item.language === null ? '' : languageName(item.language) }}</span>
            <span class="soft message">{{ item.message }}</span>
          </button>
          <button
            class="quiet"
            :title="verb"
            :aria-label="`${verb} the problem with ${item.text}`"
            @click="toggle([item])"
          >
            <component :is="isDismissed ? Undo2 : X" />
          </button>
        </div>
      </VirtualRows>
    </ul>
    <footer>
      <p class="soft">A dismissed problem returns if its form changes.</p>
      <button v-if="group.problems.length > 1" @click="toggle(group.problems)">
        {{ verb }} all {{ group.problems.length.toLocaleString('en') }}
      </button>
    </footer>
  </template>
  <EmptyState v-else title="No problems found">
    Stray characters, look-alikes and duplicates are listed here as they turn up.
  </EmptyState>
</template>

<style scoped src="./panel.css" />
<style scoped>
.kinds {
  padding: 4px 0;
  border-bottom: 1px solid var(--line-strong);
}

.row {
  display: flex;
  align-items: center;
  padding-right: 4px;
  border-bottom: 1px solid var(--line);
}

.problem {
  flex: 1;
  flex-wrap: wrap;
  padding: 5px 6px 5px 12px;
}

.message {
  width: 100%;
  font: 13px/1.35 var(--font-ipa);
}
</style>
