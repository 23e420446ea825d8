<script setup lang="ts">
import { CircleAlert, CircleStop } from '@lucide/vue'
import { useWorkspace } from '../app/workspace.ts'

/** Says so if the last training did not finish. */
const workspace = useWorkspace()
</script>

<template>
  <div v-if="workspace.job?.status === 'failed'" class="notice bad" role="alert">
    <CircleAlert />
    <p><strong>No model was trained.</strong> {{ workspace.job.message }}</p>
  </div>
  <p v-else-if="workspace.job?.status === 'cancelled'" class="notice">
    <CircleStop />You cancelled the last training. No model was saved from it.
  </p>
</template>
