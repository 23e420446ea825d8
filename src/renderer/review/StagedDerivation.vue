<script setup lang="ts">
import { Check, X } from '@lucide/vue'
import { computed } from 'vue'
import { soundsAlike } from '../../core/laws/phonology.ts'
import type { Word } from '../../core/lexicon/cognates.ts'
import type { Derivation } from '../../shared/laws/contract.ts'
import type { SetView } from '../../shared/lexicon/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import DerivationSteps from '../laws/DerivationSteps.vue'
import { writeProtoform, writeReflex } from '../profiles/writing.ts'
import { reflexRows } from './reflexes.ts'

/** A derivation with a column for each branch, and what the set has at the end of each. */
const { derivation, language, set } = defineProps<{
  protoform: Word
  derivation: Derivation
  language: number
  set: SetView
}>()
const workspace = useWorkspace()

const columns = computed(() => {
  const { stages = [], steps, result } = derivation
  return [...stages, { language, after: steps.length, result }].map((stage, index) => {
    const reached = workspace.family.languages.filter(({ id }) => id === stage.language)
    const star = reached[0]?.reconstructed ? '*' : ''
    const forms = reflexRows(set, reached).map(({ attested }) => attested)
    return {
      name: reached[0]?.name,
      branch: { steps: steps.slice(stages[index - 1]?.after ?? 0, stage.after), result: stage.result },
      derived: star + writeReflex(stage.result, stage.language),
      forms: forms.map((form) => star + writeReflex(form, stage.language)).join(', '),
      isRight: forms.some((form) => soundsAlike(stage.result, form)),
    }
  })
})
</script>

<template>
  <table aria-label="Derivation through each node">
    <thead>
      <tr>
        <td />
        <th scope="col">{{ workspace.target?.name }}</th>
        <th v-for="{ name } in columns" :key="name" scope="col">{{ name }}</th>
      </tr>
    </thead>
    <tbody>
      <tr>
        <th scope="row" class="soft">By your laws</th>
        <td class="ipa">*{{ writeProtoform(protoform) }}</td>
        <td v-for="{ name, derived } in columns" :key="name" class="ipa">&gt; {{ derived }}</td>
      </tr>
      <tr>
        <th scope="row" class="soft">In the set</th>
        <td />
        <td v-for="{ name, forms, isRight } in columns" :key="name">
          <template v-if="forms">
            <component
              :is="isRight ? Check : X"
              :class="{ right: isRight }"
              role="img"
              :aria-label="isRight ? 'derived' : 'not derived'"
            />
            <span class="ipa">{{ forms }}</span>
          </template>
          <span v-else class="soft">no form</span>
        </td>
      </tr>
      <tr>
        <th scope="row" class="soft">Steps</th>
        <td />
        <td v-for="{ name, branch } in columns" :key="name"><DerivationSteps :derivation="branch" /></td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
table {
  justify-self: start;
  border-spacing: 0;
}

th,
td {
  padding: 0 12px;
  line-height: 22px;
  text-align: left;
  vertical-align: baseline;
}

tr > :not(:first-child) {
  border-left: 1px solid var(--line);
}

th {
  font-size: 12px;
  font-weight: 600;
}

th.soft {
  padding-left: 0;
  font-weight: 400;
  white-space: nowrap;
}

svg.lucide {
  width: 12px;
  height: 12px;
  margin-right: 2px;
  color: var(--bad);
}

svg.right {
  color: var(--good);
}

td :deep(ol) {
  grid-template-columns: max-content max-content;
}
</style>
