<script setup lang="ts">
import { useWorkspace } from '../../app/workspace.ts'

const workspace = useWorkspace()
</script>

<template>
  <ul>
    <li v-for="{ id, name } in workspace.family.nodes" :key="id">{{ name }}</li>
  </ul>
</template>
