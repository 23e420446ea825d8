<script setup lang="ts">
import { computed, ref } from 'vue'
import type { ProblemKind } from '../../../core/problems.ts'
import type { ProblemView } from '../../../shared/lexicon.ts'
import { ask } from '../../app/api.ts'
import EmptyState from '../../components/EmptyState.vue'
import { useAnswer } from '../answers.ts'
import { useLexicon } from '../state.ts'

const headings: Record<ProblemKind, string> = {
  invisible: 'Invisible characters',
  lookAlike: 'Look-alikes',
  unknown: 'Unknown characters',
  morpheme: 'Morphemes that no longer fit',
  alignment: 'Alignments that no longer fit',
  duplicate: 'Duplicates',
  rare: 'Rare segments',
}

const { goToForm, languageName } = useLexicon()
const groups = useAnswer(
  () => null,
  () => ask('lexicon.problems'),
  500,
)
const only = ref<ProblemKind>()
const group = computed(() => groups.value?.find(({ kind }) => kind === only.value) ?? groups.value?.[0])
const visited = ref('')

function keyOf({ form, set, message }: ProblemView): string {
  return `${form} ${set} ${message}`
}

function visit(problem: ProblemView): void {
  visited.value = keyOf(problem)
  void goToForm(problem)
}
</script>

<template>
  <EmptyState v-if="!groups" title="Checking the lexicon…" />
  <template v-else-if="group">
    <div class="kinds">
      <button
        v-for="{ kind, total } in groups"
        :key="kind"
        class="item"
        :aria-current="kind === group.kind"
        @click="only = kind"
      >
        <span class="grow">{{ headings[kind] }}</span>
        <span class="figure">{{ total.toLocaleString('en') }}</span>
      </button>
    </div>
    <ul :key="group.kind" class="list" :aria-label="headings[group.kind]">
      <li v-for="(problem, index) in group.problems" :key="index">
        <button class="item problem" :aria-current="visited === keyOf(problem)" @click="visit(problem)">
          <span class="ipa grow">{{ problem.text }}</span>
          <span class="figure">{{ problem.language === null ? '' : languageName(problem.language) }}</span>
          <span class="soft message">{{ problem.message }}</span>
        </button>
      </li>
    </ul>
    <footer v-if="group.total > group.problems.length">
      <p class="soft">The first {{ group.problems.length }} are shown.</p>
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

.problem {
  flex-wrap: wrap;
  padding-block: 5px;
  border-bottom: 1px solid var(--line);
}

.message {
  width: 100%;
  font: 13px/1.35 var(--font-ipa);
}
</style>
