<script setup lang="ts">
import { copySet } from './copying.ts'
import CopyMenu from './CopyMenu.vue'

defineOptions({ inheritAttrs: false })
defineProps<{ set: number }>()
</script>

<template>
  <CopyMenu @copy="copySet(set, $event)">
    <button v-bind="$attrs" title="Copy this set as an entry, for Word or as LaTeX">Copy…</button>
  </CopyMenu>
</template>
