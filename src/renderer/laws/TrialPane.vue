<script setup lang="ts">
import { Check, X } from '@lucide/vue'
import { computed } from 'vue'
import { spell } from '../../core/phonology/segments.ts'
import type { Trial, TrialList } from '../../shared/laws/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import DerivationSteps from './DerivationSteps.vue'

/** The reflexes that the text in the editor fixes, breaks, misses and derives. */
const { edited, line } = defineProps<{
  trial: Trial
  edited: boolean
  line: number
  stale: boolean
  reconstructed: boolean
}>()
const list = defineModel<TrialList>({ required: true })
defineEmits<{ more: [] }>()
const workspace = useWorkspace()

const tabs = computed(() => ({
  ...(edited ? { fixed: 'Fixes', broken: 'Breaks' } : { derived: 'Derived' }),
  missed: 'Not derived',
  rule: `Line ${line}`,
}))
const nothing: Record<TrialList, string> = {
  fixed: 'This change fixes no reflex.',
  broken: 'This change breaks no reflex.',
  missed: 'The laws derive every reflex.',
  derived: 'No reflex is derived yet. Write a rule, or let Urform draft the laws.',
  rule: 'This line changes no word. Put the cursor in a rule to see the words that it changes.',
}
</script>

<template>
  <section class="flex-column" aria-label="Preview">
    <div class="toolbar" role="group" aria-label="Reflexes to show">
      <button
        v-for="(label, name) in tabs"
        :key="name"
        class="quiet"
        :aria-pressed="list === name"
        @click="list = name"
      >
        {{ label }}
        <span class="tag" :class="{ bad: name === 'broken' && trial.counts.broken > 0 }">
          {{ trial.counts[name].toLocaleString('en') }}
        </span>
      </button>
    </div>
    <p v-if="stale" class="notice warn">This shows the text as it was before the error.</p>
    <div class="reflexes">
      <p v-if="trial.total === 0" class="soft empty">
        No set has both a protoform and a reflex in this language, so there is nothing to try the laws on.
        Assign proto-sounds under Patterns, or type protoforms in the Lexicon.
      </p>
      <p v-else-if="trial.counts[list] === 0" class="soft empty">{{ nothing[list] }}</p>
      <article v-for="(reflex, index) in trial.reflexes" :key="index">
        <header>
          <b class="ipa">*{{ spell(reflex.protoform) }}</b>
          <span class="grow">
            <button
              class="link"
              title="Show the set in the Lexicon"
              @click="workspace.show('lexicon', reflex.set)"
            >
              {{ reflex.name }}
            </button>
          </span>
          <span v-if="reflex.before" class="soft">
            was <span class="ipa">{{ spell(reflex.before) || '∅' }}</span>
          </span>
          <span class="verdict" :class="reflex.right ? 'right' : 'wrong'">
            <Check v-if="reflex.right" role="img" aria-label="Derived:" aria-hidden="false" />
            <X v-else role="img" aria-label="Not derived:" aria-hidden="false" />
            {{ reconstructed ? 'reconstructed' : 'attested' }}
            <span class="ipa">{{ reconstructed ? '*' : '' }}{{ spell(reflex.attested) }}</span>
          </span>
        </header>
        <DerivationSteps :derivation="reflex.derivation" />
      </article>
      <button v-if="trial.reflexes.length < trial.counts[list]" class="more" @click="$emit('more')">
        Show more
      </button>
    </div>
  </section>
</template>

<style scoped>
section {
  min-height: 0;
}

.toolbar {
  flex-wrap: wrap;
  gap: 2px;
}

.toolbar button[aria-pressed='true'] {
  background: var(--accent-wash);
  font-weight: 600;
}

.notice {
  border-radius: 0;
}

.reflexes {
  overflow: auto;
}

article {
  padding: 6px 14px 8px;
  border-bottom: 1px solid var(--line);
}

header {
  display: flex;
  flex-wrap: wrap;
  align-items: baseline;
  gap: 0 12px;
}

header button.link {
  text-align: left;
  white-space: normal;
}

.verdict svg {
  vertical-align: -2px;
}

.right {
  color: var(--good);
}

.wrong {
  color: var(--bad);
}

.empty {
  padding: 24px;
  text-align: center;
}

.more {
  margin: 10px 14px;
}
</style>
