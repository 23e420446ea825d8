<script setup lang="ts">
import { Check, X } from '@lucide/vue'
import { computed } from 'vue'
import type { Word } from '../../core/lexicon/cognates.ts'
import { soundsAlike } from '../../core/laws/phonology.ts'
import type { Derivation } from '../../shared/laws/contract.ts'
import { writeReflex } from '../profiles/writing.ts'

/** What the linguist's sound laws make of a candidate. Each stage is the work of one rule. */
const { derivation, attested } = defineProps<{ derivation: Derivation; attested: Word; language: number }>()
const right = computed(() => soundsAlike(derivation.result, attested))
/** The cell has room for the last stages only. A click shows them all. */
const shown = computed(() => derivation.steps.slice(derivation.steps.length > 2 ? -1 : 0))
</script>

<template>
  <div class="laws" :class="{ right }">
    <component :is="right ? Check : X" role="img" :aria-label="right ? 'derived' : 'not derived'" />
    <span class="stages">
      <span class="label">laws</span>
      <span v-if="shown.length < derivation.steps.length" class="label"
        >({{ derivation.steps.length }} steps)</span
      >
      <span v-for="({ rule, result }, index) in shown" :key="index" class="ipa" :title="rule">
        &gt;&nbsp;{{ writeReflex(result, language) }}
      </span>
      <span v-if="derivation.steps.length === 0" class="label">change nothing</span>
    </span>
  </div>
</template>

<style scoped>
.laws {
  display: flex;
  gap: 9px;
  color: var(--ink-soft);
  line-height: 19px;
  cursor: pointer;
}

svg.lucide {
  width: 12px;
  height: 12px;
  margin: 4px 1px 0 2px;
  color: var(--bad);
}

.right svg.lucide {
  color: var(--good);
}

.stages {
  display: flex;
  white-space: nowrap;
  align-items: baseline;
  gap: 0 4px;
}

.label {
  font-size: 11px;
}

.ipa {
  font-size: 14px;
}

.ipa:last-child {
  color: var(--ink);
}
</style>
