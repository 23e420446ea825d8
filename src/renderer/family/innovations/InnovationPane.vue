<script setup lang="ts">
import { computed } from 'vue'
import { counted } from '../../../core/counted.ts'
import type { Innovation } from '../../../core/family/innovations/innovation.ts'
import type { SharedInnovations } from '../../../shared/family/innovations.ts'
import { useWorkspace } from '../../app/workspace.ts'
import SetLinks from '../../correspondences/SetLinks.vue'
import { adviceOn, states } from './wording.ts'

const { found, innovation } = defineProps<{ found: SharedInnovations; innovation: Innovation }>()
const workspace = useWorkspace()

const byState = computed(() =>
  Object.entries(states)
    .map(([name, wording]) => ({
      ...wording,
      isUnknown: name === 'unknown',
      languages: innovation.observations.flatMap(({ state, reflex, sets }, column) => {
        const named = sets.map((set) => ({ set, name: found.setNames[set]! }))
        return state === name
          ? { name: workspace.nameOf(found.languages[column]), reflex, count: sets.length, sets: named }
          : []
      }),
    }))
    .filter(({ languages }) => languages.length > 0),
)
</script>

<template>
  <aside class="stack" aria-label="The innovation and its sets" tabindex="0">
    <h2 class="ipa">{{ innovation.label }}</h2>
    <p class="soft">
      <span class="tag">{{ innovation.process }}</span> {{ adviceOn(innovation) }}
    </p>
    <section v-for="{ sign, label, isUnknown, languages } in byState" :key="sign" class="stack tight">
      <h3>{{ sign }} {{ label }}</h3>
      <p v-if="isUnknown" class="soft">{{ languages.map(({ name }) => name).join(', ') }}</p>
      <div v-for="language in isUnknown ? [] : languages" :key="language.name">
        {{ language.name }} <strong class="ipa">{{ language.reflex }}</strong>
        <small v-if="language.count > 1" class="soft count">{{ counted(language.count, 'set') }}</small>
        <div class="sets"><SetLinks :found="language" :first="3" /></div>
      </div>
    </section>
  </aside>
</template>

<style scoped>
aside {
  grid-template-columns: minmax(0, 1fr);
  align-content: start;
  gap: 10px;
  padding: 12px;
  overflow: hidden auto;
  border-left: 1px solid var(--line);
  background: var(--panel);
  outline-offset: -2px;
}

h2 {
  overflow-wrap: anywhere;
}

.count {
  margin-left: 6px;
}

.sets {
  font-size: 12px;
}
</style>
