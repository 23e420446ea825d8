<script setup lang="ts">
import { spellAffix } from '../../core/morphology/affixes.ts'
import type { AffixView } from '../../shared/morphology/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import CommitField from '../typing/CommitField.vue'
import { evidenceFor } from './wording.ts'

defineProps<{ affix: AffixView }>()
const workspace = useWorkspace()

const storing =
  (affix: number, field: 'text' | 'gloss' | 'note') =>
  (text: string): Promise<unknown> =>
    workspace.edit({ kind: 'changeAffix', affix, [field]: text })
</script>

<template>
  <header class="stack">
    <p>
      <b>{{ workspace.nameOf(affix.language) }}.</b> {{ evidenceFor(affix) }}
      <span class="soft ipa">{{ affix.examples.join(', ') }}</span>
    </p>
    <div v-if="affix.listed" :key="affix.listed.id" class="flex-row">
      <label
        >Form
        <CommitField class="ipa form" :value="spellAffix(affix)" :store="storing(affix.listed.id, 'text')"
      /></label>
      <label
        >Gloss <CommitField :value="affix.listed.gloss" :store="storing(affix.listed.id, 'gloss')"
      /></label>
      <label class="grow"
        >Note <CommitField class="grow" :value="affix.listed.note" :store="storing(affix.listed.id, 'note')"
      /></label>
      <button
        data-command="affixes.remove"
        title="Takes it out of the list, and gives it back to the forms that it was taken off"
        @click="workspace.edit({ kind: 'removeAffix', affix: affix.listed.id })"
      >
        Remove
      </button>
    </div>
  </header>
</template>

<style scoped>
header {
  padding: 10px 12px;
  border-bottom: 1px solid var(--line);
}

label {
  display: flex;
  align-items: center;
  gap: 6px;
}

label > input {
  min-width: 0;
}

label > input.form {
  width: 110px;
}
</style>
