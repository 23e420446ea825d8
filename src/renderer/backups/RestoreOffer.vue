<script setup lang="ts">
import { restoreAdvice } from '../../shared/backups/contract.ts'
import { useWorkspace } from '../app/workspace.ts'

/** Stands beside an error, and leads to the backups of the project that the error names. */
const { message } = defineProps<{ message: string }>()
const workspace = useWorkspace()

function showBackups(): void {
  const damaged = workspace.state?.damaged
  workspace.dialog = damaged && message.startsWith(`${damaged} is `) ? 'recovery' : 'backups'
}
</script>

<template>
  <button v-if="message.endsWith(restoreAdvice)" class="primary" @click="showBackups">
    Restore a backup…
  </button>
</template>
