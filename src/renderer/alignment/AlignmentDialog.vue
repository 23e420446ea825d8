<script setup lang="ts">
import AppDialog from '../components/AppDialog.vue'
import AlignmentEditor from './AlignmentEditor.vue'

defineProps<{ set: { id: number; code: string; gloss: string } }>()
const emit = defineEmits<{ close: [] }>()
</script>

<template>
  <AppDialog
    :title="`Alignment of ${set.gloss === '' ? `set ${set.code}` : `‘${set.gloss}’`}`"
    width="860px"
    @close="emit('close')"
  >
    <AlignmentEditor :set="set.id" autofocus />
  </AppDialog>
</template>
