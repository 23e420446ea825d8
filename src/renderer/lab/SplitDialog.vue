<script setup lang="ts">
import { ref } from 'vue'
import { labDefaults, labLimits } from '../../shared/lab.ts'
import AppDialog from '../components/AppDialog.vue'

const { folded, firstSeed } = defineProps<{ folded: boolean; firstSeed: number }>()
const emit = defineEmits<{ close: []; make: [split: { folds?: number; seed: number }] }>()

const folds = ref(labDefaults.folds)
const seed = ref(firstSeed)
</script>

<template>
  <AppDialog :title="folded ? 'New folds' : 'New split'" @close="emit('close')">
    <p v-if="folded">
      The sets with a protoform of yours are dealt into folds. Each fold is scored by a model that learns from
      the others.
    </p>
    <p v-else>
      The sets with a protoform of yours are dealt at random: 70% for training, 10% as dev sets and 20% as
      test sets.
    </p>
    <p class="soft">
      Test sets that you imported stay the test sets. Training outside the lab is not affected.
    </p>
    <form id="new-split" @submit.prevent="emit('make', { folds: folded ? folds : undefined, seed })">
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

input {
  width: 90px;
  margin-left: 4px;
}
</style>
