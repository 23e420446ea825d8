<script setup lang="ts">
import { labLimits } from '../../shared/lab/contract.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useAttempt } from '../app/attempt.ts'
import AppDialog from '../components/AppDialog.vue'
import { useUnappliedText } from '../typing/unapplied.ts'

const emit = defineEmits<{ close: [] }>()
const view = useAnswer(() => ask('lab.equivalences'))

const draftName = useUnappliedText('equivalence')
const draftRules = useUnappliedText('equivalence rules')
const { problem, attempt } = useAttempt()

function fill(name: string, rules: string): void {
  draftName.value = name
  draftRules.value = rules
}

function state(): Promise<void> {
  return attempt(async () => {
    await ask('lexicon.edit', { kind: 'stateEquivalence', name: draftName.value, rules: draftRules.value })
    fill('', '')
  })
}
</script>

<template>
  <AppDialog title="Equivalences" width="600px" @close="emit('close')">
    <p>
      State once a difference that you do not count as an error. The lab then shows revised scores beside the
      strict ones, for every run.
    </p>
    <ul v-if="view?.stated.length" aria-label="Stated equivalences">
      <li v-for="{ name, rules } in view.stated" :key="name">
        <strong>{{ name }}</strong>
        <span class="ipa grow rules truncate" :title="rules">{{ rules.split('\n').join(' · ') }}</span>
        <button class="link" :aria-label="`Edit ${name}`" @click="fill(name, rules)">Edit</button>
        <button
          class="link"
          :aria-label="`Remove ${name}`"
          @click="attempt(() => ask('lexicon.edit', { kind: 'removeEquivalence', name }))"
        >
          Remove
        </button>
      </li>
    </ul>
    <div v-if="view?.usual.length" class="usual">
      <span class="soft">Ready-made</span>
      <button
        v-for="{ name, rules } in view.usual"
        :key="name"
        @click="attempt(() => ask('lexicon.edit', { kind: 'stateEquivalence', name, rules }))"
      >
        + {{ name }}
      </button>
    </div>
    <form id="equivalence" @submit.prevent="state">
      <label for="equivalence-name">Name</label>
      <input
        id="equivalence-name"
        v-model="draftName"
        :maxlength="labLimits.name"
        pattern=".*\S.*"
        required
      />
      <label for="equivalence-rules">Rules</label>
      <textarea
        id="equivalence-rules"
        v-model="draftRules"
        class="ipa"
        rows="3"
        placeholder="a u > o"
        required
      />
      <p class="soft">
        Write them as sound laws, one to a line. They are applied to the protoform and to the proposal, which
        is acceptable if the two come out alike.
      </p>
    </form>
    <p v-if="problem" class="notice bad" role="alert">{{ problem }}</p>
    <template #actions>
      <button @click="emit('close')">Close</button>
      <button class="primary" form="equivalence">State the equivalence</button>
    </template>
  </AppDialog>
</template>

<style scoped>
li,
.usual {
  display: flex;
  align-items: baseline;
  gap: 10px;
}

li {
  padding-block: 4px;
  border-top: 1px solid var(--line);
}

.usual {
  flex-wrap: wrap;
  gap: 6px;
}

.rules {
  flex-basis: 0;
}

form {
  display: grid;
  grid-template-columns: 50px minmax(0, 1fr);
  align-items: baseline;
  gap: 6px 10px;
}

form p {
  grid-column: 2;
  font-size: 12px;
}
</style>
