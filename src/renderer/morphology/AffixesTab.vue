<script setup lang="ts">
import { computed, ref } from 'vue'
import { counted } from '../../core/counted.ts'
import { partProblem, type PartView } from '../../shared/morphology/contract.ts'
import { spellAffix } from '../../core/morphology/affixes.ts'
import { useWorkspace } from '../app/workspace.ts'
import EmptyState from '../components/EmptyState.vue'
import AffixEditor from './AffixEditor.vue'
import AffixList from './AffixList.vue'
import PartTable from './PartTable.vue'
import { useMorphology } from './state.ts'

const workspace = useWorkspace()
const morphology = useMorphology()
const show = ref<'likely' | 'all' | 'whole'>('likely')

const parts = computed(() => {
  const { affix, language = affix?.language, found } = morphology
  const isShown = ({ likely, leftWhole, affixes }: PartView): boolean =>
    affix
      ? !leftWhole && affixes.includes(affix.key)
      : leftWhole === (show.value === 'whole') && (likely || show.value !== 'likely')
  return found?.parts.filter((part) => (language ?? part.language) === part.language && isShown(part)) ?? []
})
const ticked = computed(() => parts.value.filter((part) => !morphology.isSkipped(part)))
const showsWhole = computed(() => !morphology.affix && show.value === 'whole')
const proposed = computed(() => (morphology.affix && !morphology.affix.listed ? [morphology.affix] : []))

function leaveWhole(dismissed: boolean): void {
  const problems = ticked.value.map(({ set, form, text }) => ({ set, form, text, message: partProblem }))
  void workspace.edit({ kind: 'dismissProblems', problems, dismissed })
}
</script>

<template>
  <p v-if="!morphology.found" class="soft waiting" role="status">Looking for roots and affixes…</p>
  <div v-else class="panes">
    <AffixList />
    <section class="flex-column" aria-label="Cognate parts">
      <AffixEditor v-if="morphology.affix" :affix="morphology.affix" />
      <div class="toolbar">
        <select v-if="!morphology.affix" v-model="show" aria-label="Parts to show">
          <option value="likely">Likely parts</option>
          <option value="all">Likely and possible parts</option>
          <option value="whole">Forms left whole</option>
        </select>
        <span role="status">{{ counted(parts.length, 'form') }}</span>
        <span class="soft grow truncate">Bold is cognate. Click a sound to correct it.</span>
        <button data-command="affixes.whole" :disabled="ticked.length === 0" @click="leaveWhole(!showsWhole)">
          {{ showsWhole ? 'Propose again' : 'Leave whole' }}
        </button>
        <button
          data-command="affixes.accept"
          class="primary"
          :disabled="ticked.length + proposed.length === 0"
          @click="morphology.accept(ticked, proposed)"
        >
          <template v-if="proposed[0]">
            Accept {{ spellAffix(proposed[0])
            }}{{ ticked.length > 0 ? ` in ${counted(ticked.length, 'form')}` : '' }}
          </template>
          <template v-else>Accept {{ counted(ticked.length, 'part') }}</template>
        </button>
      </div>
      <PartTable
        v-if="parts.length > 0"
        :key="JSON.stringify([morphology.chosen, morphology.language, show])"
        :parts
      />
      <EmptyState v-else title="No form waits here">
        A form is listed when it has something that its cognates lack and that sound change does not explain.
        That goes for forms that you type or import later too.
      </EmptyState>
    </section>
  </div>
</template>

<style scoped>
.waiting {
  margin: auto;
  padding: 48px;
  text-align: center;
}

.panes {
  display: grid;
  grid-template: minmax(0, 1fr) / 340px minmax(0, 1fr);
}

section {
  min-height: 0;
}
</style>
