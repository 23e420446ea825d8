<script setup lang="ts">
import AppDialog from '../components/AppDialog.vue'

/** `what` completes "Remove …?". */
defineProps<{ what: string }>()
const emit = defineEmits<{ close: []; remove: [] }>()
</script>

<template>
  <AppDialog :title="`Remove ${what}?`" @close="emit('close')">
    <p>
      Any results and unfinished training are deleted, and this cannot be undone. Your lexicon stays as it is.
    </p>
    <template #actions>
      <button autofocus @click="emit('close')">Keep</button>
      <button class="primary" @click="(emit('remove'), emit('close'))">Remove</button>
    </template>
  </AppDialog>
</template>
