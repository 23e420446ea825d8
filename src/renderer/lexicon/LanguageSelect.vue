<script setup lang="ts">
import { useWorkspace } from '../app/workspace.ts'

/** A choice among the project's languages. `any` names the choice of none in particular, if that is allowed. */
defineProps<{ any?: string }>()
const language = defineModel<number | undefined>()
const workspace = useWorkspace()
</script>

<template>
  <select v-model="language">
    <option v-if="any" :value="undefined">{{ any }}</option>
    <option v-for="{ id, name } in workspace.project?.languages" :key="id" :value="id">{{ name }}</option>
  </select>
</template>

<style scoped>
select {
  max-width: 150px;
  text-overflow: ellipsis;
}
</style>
