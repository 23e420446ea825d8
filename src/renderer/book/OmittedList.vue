<script setup lang="ts">
import { PopoverContent, PopoverPortal, PopoverRoot, PopoverTrigger } from 'reka-ui'
import '../components/popup-menu.css'

defineProps<{ omitted: string[] }>()
</script>

<template>
  <PopoverRoot>
    <PopoverTrigger class="link">What is left out</PopoverTrigger>
    <PopoverPortal>
      <PopoverContent class="popup-menu" align="start" :side-offset="6">
        <p v-for="sentence in omitted" :key="sentence">{{ sentence }}</p>
      </PopoverContent>
    </PopoverPortal>
  </PopoverRoot>
</template>

<style scoped>
p {
  max-width: 520px;
  padding: 3px 8px;
}
</style>
