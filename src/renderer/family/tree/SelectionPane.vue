<script setup lang="ts">
import { computed } from 'vue'
import { counted } from '../../../core/counted.ts'
import { useAnswer } from '../../app/answers.ts'
import { ask } from '../../app/api.ts'
import { useWorkspace } from '../../app/workspace.ts'
import { shortcut } from '../../workspace/wording.ts'
import { someNames } from '../wording.ts'
import { useTreeEditor } from './editor.ts'

const workspace = useWorkspace()
const { selected, commands } = useTreeEditor()
const sizes = useAnswer(() => ask('lexicon.formCounts'))

const facts = computed(() => {
  const [language, other] = selected.value
  if (!language || other) return counted(selected.value.length, 'language')
  const { family } = workspace
  const witnesses = family.nodeAt(language.id).witnesses.length
  return [
    language.reconstructed ? 'Reconstructed' : 'Attested',
    ...(sizes.value ? [counted(sizes.value[language.id] ?? 0, 'form')] : []),
    ...(family.nodes.includes(language) ? [witnesses === 1 ? '1 witness' : `${witnesses} witnesses`] : []),
  ].join(' · ')
})
</script>

<template>
  <section class="stack" aria-label="Selection">
    <template v-if="selected.length > 0">
      <div>
        <h2>{{ someNames(selected.map(({ name }) => name)) }}</h2>
        <p class="soft">{{ facts }}</p>
      </div>
      <div class="commands flex-column">
        <button
          v-for="{ id, label, key, run } in commands"
          :key="id"
          :data-command="id"
          class="quiet"
          @click="run"
        >
          {{ label }} <kbd v-if="key" aria-hidden="true">{{ key }}</kbd>
        </button>
      </div>
    </template>
    <template v-else>
      <h3>Shape the tree</h3>
      <p class="soft">Drag a language onto its parent, or select it and press <kbd>M</kbd>.</p>
      <p class="soft">
        To make a subgroup, select its languages with Shift+click or {{ shortcut('click') }}, and press
        <kbd>G</kbd>.
      </p>
      <p class="soft">
        A node is reconstructed from its descendants alone. Double-click one to work there in every screen.
      </p>
    </template>
  </section>
</template>

<style scoped>
section {
  flex: none;
  align-content: start;
  /* What lies below does not move when a click changes the selection. */
  min-height: 318px;
  padding: 12px 14px;
}

h2 {
  font: 700 17px/1.3 var(--font-ipa);
  overflow-wrap: anywhere;
}

.commands {
  margin-inline: -8px;
}

.commands button {
  justify-content: space-between;
}
</style>
