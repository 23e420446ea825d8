<script setup lang="ts">
import { computed } from 'vue'
import type { SoundSystem } from '../../shared/revisions/contract.ts'

/** One of the proto-sounds. A value that is none of them is offered too, so that it shows. */
const { sounds } = defineProps<{ sounds: SoundSystem['sounds'] }>()
const chosen = defineModel<string>({ required: true })
const isKnown = computed(() => sounds.some(({ sound }) => sound === chosen.value))
</script>

<template>
  <select v-model="chosen" class="ipa">
    <option v-if="!isKnown" :value="chosen">{{ chosen }}</option>
    <option v-for="{ sound, count } in sounds" :key="sound" :value="sound" :label="`*${sound} (${count})`" />
  </select>
</template>

<style scoped>
select {
  width: 110px;
  height: 30px;
  padding-block: 0;
}
</style>
