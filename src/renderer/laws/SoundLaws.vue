<script setup lang="ts">
import { computed, ref } from 'vue'
import { pathTo } from '../../core/family/node.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'
import EmptyState from '../components/EmptyState.vue'
import { useCorrespondences } from '../correspondences/state.ts'
import { useUnapplied } from '../typing/unapplied.ts'
import { finishBeforeLeaving } from '../typing/unsaved.ts'
import DaughterList from './DaughterList.vue'
import type { Daughter } from './daughters.ts'
import DraftDialog from './DraftDialog.vue'
import LawEditor from './LawEditor.vue'
import OtherBranches from './OtherBranches.vue'

const workspace = useWorkspace()
const messages = useMessages()
const screen = useCorrespondences()
const unapplied = useUnapplied('laws')
const answer = useAnswer(() => ask('laws.daughters'))

const daughters = computed(() =>
  (answer.value ?? []).map((laws): Daughter => ({
    ...laws,
    name: screen.nameOf(laws.language),
    between: workspace.project ? pathTo(workspace.project.node, laws.language).slice(0, -1) : [],
    typed: unapplied.get(laws.language) ?? laws.text,
    isOutdated: unapplied.isOutdated(laws.language, laws.text),
  })),
)
/** A draft for a subgroup changes what its languages start from, so they cannot be drafted with it. */
const draftable = computed(() => {
  const tested = daughters.value.filter(({ total }) => total > 0)
  return tested.filter(({ between }) => !tested.some(({ language }) => between.includes(language)))
})
const chosen = ref<number | null>(null)
const daughter = computed(
  () => daughters.value.find(({ language }) => language === chosen.value) ?? daughters.value[0],
)
const drafting = ref(false)

function type({ language, text }: Daughter, typed: string): void {
  unapplied.set(language, typed === text ? undefined : typed, text)
}

async function apply(changes: { language: number; text: string }[]): Promise<void> {
  drafting.value = false
  const applying = messages.attempt(async () => {
    const typed = changes.map(({ language }) => unapplied.get(language))
    await ask('laws.apply', changes)
    await answer.refresh()
    // What was typed while the change was being stored stays in the editor.
    changes.forEach(({ language, text }, index) => {
      const now = unapplied.get(language)
      unapplied.set(language, undefined)
      if (now !== typed[index]) unapplied.set(language, now, text)
    })
    const whose = changes.length === 1 ? screen.nameOf(changes[0]!.language) : `${changes.length} languages`
    messages.say(`Applied the sound laws of ${whose}.`)
  })
  await finishBeforeLeaving(applying)
}
</script>

<template>
  <div class="sound-laws">
    <EmptyState v-if="!workspace.target && workspace.family.hasTree" title="Sound laws start from a node">
      Choose one under Node, above. The laws lead from its forms to each of its children.
    </EmptyState>
    <EmptyState v-else-if="!workspace.target" title="Sound laws start from a proto-language">
      Name one under Patterns and assign its sounds. The laws then lead from its forms to each daughter.
      <template #actions><button @click="screen.tab = 'patterns'">Go to Patterns</button></template>
    </EmptyState>
    <template v-else-if="daughter">
      <aside class="flex-column">
        <DaughterList :daughters :model-value="daughter.language" @update:model-value="chosen = $event" />
        <button v-if="draftable.length > 1" data-command="laws.draftAll" @click="drafting = true">
          Draft all…
        </button>
        <OtherBranches />
      </aside>
      <LawEditor
        :key="daughter.language"
        :daughter
        @type="type(daughter, $event)"
        @apply="apply([{ language: daughter.language, text: daughter.typed }])"
      />
    </template>
    <EmptyState v-else-if="answer" title="No daughters yet">
      <template v-if="workspace.family.hasTree">
        No branch of {{ workspace.target.name }} is in the analysis. Place or include one in Family.
      </template>
      <template v-else>Import a word list, or add languages in the Lexicon.</template>
    </EmptyState>
    <DraftDialog v-if="drafting" :daughters="draftable" @close="drafting = false" @use="apply" />
  </div>
</template>

<style scoped>
.sound-laws {
  display: grid;
  grid-template: minmax(0, 1fr) / 200px minmax(0, 1.1fr) minmax(0, 1fr);
}

.empty-state {
  grid-column: 1 / -1;
}

aside {
  border-right: 1px solid var(--line);
  background: var(--panel);
}

aside > button {
  margin: 12px;
}
</style>
