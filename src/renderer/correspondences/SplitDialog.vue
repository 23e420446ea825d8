<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import { type Aspect, isSlot, notationOf } from '../../core/correspondences/environments.ts'
import type { PatternDetails } from '../../shared/correspondences/contract.ts'
import AppDialog from '../components/AppDialog.vue'
import { useCorrespondences } from './state.ts'

const { details } = defineProps<{ details: PatternDetails }>()
const emit = defineEmits<{ close: [] }>()
const screen = useCorrespondences()

const side = ref<Aspect>(details.isTonal ? 'initial' : 'following')
const contexts = ref<string[]>([])
watch(side, () => (contexts.value = []))
const condition = computed(() => ({ side: side.value, contexts: contexts.value }))
const choices = computed(() => details.contexts[side.value].filter(({ count }) => count < details.totalSites))

async function split(): Promise<void> {
  emit('close')
  await screen.propose({ kind: 'split', pattern: details.pattern.key, condition: condition.value })
}
</script>

<template>
  <AppDialog title="Split by environment" @close="emit('close')">
    <p class="soft">The sets in the chosen environment become a pattern with a proto-sound of its own.</p>
    <fieldset class="choices">
      <legend>Look at</legend>
      <label><input v-model="side" type="radio" value="preceding" /> the preceding sound</label>
      <label><input v-model="side" type="radio" value="following" /> the following sound</label>
      <label><input v-model="side" type="radio" value="initial" /> the syllable’s initial</label>
      <label><input v-model="side" type="radio" value="coda" /> its coda</label>
      <label><input v-model="side" type="radio" value="tone" /> its tone</label>
    </fieldset>
    <fieldset class="choices">
      <legend>{{ isSlot(side) ? `With the ${side}` : 'Neighbours' }}</legend>
      <label v-for="{ context, count } in choices" :key="context">
        <input v-model="contexts" type="checkbox" :value="context" />
        <span class="ipa">{{ context }}</span> <small class="soft">{{ count }}</small>
      </label>
      <p v-if="choices.length === 0" class="soft">
        Every set has the same sound here. Look at another place.
      </p>
    </fieldset>
    <template #actions>
      <output class="ipa grow">{{ contexts.length > 0 ? `/ ${notationOf(condition)}` : '' }}</output>
      <button @click="emit('close')">Cancel</button>
      <button class="primary" :disabled="contexts.length === 0" @click="split">Split</button>
    </template>
  </AppDialog>
</template>

<style scoped>
.choices {
  display: flex;
  flex-wrap: wrap;
  gap: 4px 16px;
}

label {
  display: flex;
  align-items: center;
  gap: 4px;
}
</style>
