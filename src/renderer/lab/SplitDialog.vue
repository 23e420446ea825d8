<script setup lang="ts">
import { ref } from 'vue'
import { labDefaults, labLimits } from '../../shared/lab/contract.ts'
import AppDialog from '../components/AppDialog.vue'

const { folded, firstSeed } = defineProps<{ folded: boolean; firstSeed: number }>()
const emit = defineEmits<{ close: []; make: [split: { folds?: number; balanced?: boolean; seed: number }] }>()

const folds = ref(labDefaults.folds)
const balanced = ref(false)
const seed = ref(firstSeed)
</script>

<template>
  <AppDialog :title="folded ? 'New folds' : 'New split'" @close="emit('close')">
    <p v-if="folded">
      The sets with a protoform of yours are dealt into folds. Each fold is scored by a model that learns from
      the others.
    </p>
    <fieldset v-else class="stack tight">
      <legend>The sets with a protoform of yours are dealt into training, dev and test sets.</legend>
      <label
        ><input v-model="balanced" type="radio" name="dealing" :value="false" /> At random, 70/10/20</label
      >
      <label><input v-model="balanced" type="radio" name="dealing" :value="true" /> Balanced, 80/10/10</label>
      <p v-if="balanced">
        As in Dinu et al. (2024): sets with one protoform stay together, and each language keeps the ratio,
        also among the full sets.
      </p>
    </fieldset>
    <p class="soft">
      Test sets that you imported {{ balanced ? 'are left out' : 'stay the test sets' }}. Training outside the
      lab is not affected.
    </p>
    <form id="new-split" @submit.prevent="emit('make', folded ? { folds, seed } : { balanced, seed })">
      <label v-if="folded"
        >Folds <input v-model.number="folds" type="number" min="2" :max="labLimits.folds" required
      /></label>
      <label>Seed <input v-model.number="seed" type="number" min="0" :max="2 ** 32 - 1" required /></label>
    </form>
    <template #actions>
      <button @click="emit('close')">Cancel</button>
      <button class="primary" form="new-split">Deal the sets</button>
    </template>
  </AppDialog>
</template>

<style scoped>
form {
  display: flex;
  gap: 16px;
}

legend {
  margin-bottom: 6px;
  font-weight: inherit;
}

form input {
  width: 90px;
  margin-left: 4px;
}
</style>
