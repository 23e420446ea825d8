<script setup lang="ts">
import { CircleAlert, CircleStop } from '@lucide/vue'
import { computed } from 'vue'
import { useWorkspace } from '../app/workspace.ts'

/** Says so if the last training did not finish, and after that of a whole tree what became of its nodes. */
const workspace = useWorkspace()
const job = computed(() => (workspace.job?.kind === 'training' ? workspace.job : null))
const tree = computed(() => (workspace.job?.kind === 'tree' ? workspace.job : null))
</script>

<template>
  <div v-if="job?.status === 'failed'" class="notice bad" role="alert">
    <CircleAlert />
    <p><strong>No model was trained.</strong> {{ job.message }}</p>
  </div>
  <p v-else-if="job?.status === 'cancelled'" class="notice">
    <CircleStop />You cancelled the last training. No model was saved from it.
  </p>
  <section
    v-else-if="tree"
    class="notice"
    :class="{ bad: tree.status === 'failed' }"
    aria-label="Reconstruction of the whole tree"
  >
    <div>
      <p :role="tree.status === 'failed' ? 'alert' : undefined">{{ tree.message }}</p>
      <p v-for="note in tree.notes" :key="note">{{ note }}</p>
    </div>
  </section>
</template>
