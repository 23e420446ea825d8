<script setup lang="ts">
import { ref } from 'vue'
import { counted } from '../../core/counted.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import IpaPalette from '../components/IpaPalette.vue'
import { useRevising } from '../revisions/state.ts'
import SetLinks from './SetLinks.vue'
import { useCorrespondences } from './state.ts'
import { law, shown, starred } from './wording.ts'
import SourceSplits from '../sources/SourceSplits.vue'

/** One proto-sound in one language, with the sets behind each reflex. `assigned`: some pattern has the sound. */
const { proto, language } = defineProps<{ proto: string; language: number; assigned: boolean }>()
const screen = useCorrespondences()
const revising = useRevising()
const answer = useAnswer(
  async (cell) => ({ ...cell, outcomes: await ask('correspondences.outcomes', cell) }),
  { argument: () => ({ proto, language }) },
)

const replacement = ref('')
function rename(): void {
  screen.pending = { kind: 'rename', from: proto, to: replacement.value }
  replacement.value = ''
}
</script>

<template>
  <aside v-if="answer" class="flex-column" aria-label="The chosen reflexes">
    <h2>
      <span class="ipa">{{ starred(answer.proto) }}</span> in {{ screen.nameOf(answer.language) }}
    </h2>
    <button v-if="/^\S+$/.test(proto)" data-command="sounds.revise" @click="revising.openFor(proto)">
      Rename, merge or split {{ starred(proto) }}…
    </button>
    <SourceSplits :language :proto />
    <p v-if="answer.outcomes.length === 0" class="soft">
      This language has none of the sets with this sound.
    </p>
    <section v-for="(outcome, index) in answer.outcomes" :key="`${answer.proto} ${answer.language} ${index}`">
      <h3>
        <span class="ipa">
          {{ law(answer.proto, outcome.reflex, outcome.condition ?? (index > 0 ? 'elsewhere' : null)) }}
        </span>
        <span class="soft">{{ outcome.count }} of {{ counted(outcome.total, 'set') }}</span>
      </h3>
      <p><SetLinks :found="outcome" :first="12" /></p>
      <p v-for="rival in outcome.rivals" :key="rival.reflex">
        <span class="soft">but </span>
        <span class="ipa deviant">{{ shown(rival.reflex) }}</span>
        <span class="soft"> in {{ rival.count }}: </span>
        <SetLinks :found="rival" :first="6" />
      </p>
    </section>
    <form v-if="assigned" @submit.prevent="rename">
      <label for="replacement">
        Change <span class="ipa">{{ starred(proto) }}</span> in the patterns alone to
      </label>
      <input id="replacement" v-model="replacement" class="ipa" maxlength="40" spellcheck="false" />
      <IpaPalette />
      <button :disabled="replacement.trim() === ''">Preview…</button>
    </form>
  </aside>
</template>

<style scoped>
aside {
  gap: 10px;
  padding: 10px 14px;
  overflow-y: auto;
  border-left: 1px solid var(--line);
  background: var(--panel);
}

aside > button {
  flex: none;
}

h3 {
  display: flex;
  flex-wrap: wrap;
  align-items: baseline;
  justify-content: space-between;
}

h3 .soft {
  font-weight: 400;
}

section,
form {
  padding-top: 8px;
  border-top: 1px solid var(--line);
}

form {
  display: flex;
  flex-wrap: wrap;
  gap: 4px 8px;
  margin-top: auto;
}

label {
  width: 100%;
}

input {
  width: 80px;
  height: 28px;
}
</style>
