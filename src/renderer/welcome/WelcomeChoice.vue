<script setup lang="ts">
import type { Component } from 'vue'

/** A large button, described by its slot. */
defineProps<{ label: string; icon?: Component }>()
</script>

<template>
  <button class="quiet">
    <component :is="icon" v-if="icon" />
    <span class="text">
      <span class="label">{{ label }}</span>
      <span class="soft"><slot /></span>
    </span>
  </button>
</template>

<style scoped>
button.quiet {
  display: flex;
  justify-content: start;
  gap: 12px;
  width: calc(100% + 20px);
  margin-inline: -10px;
  padding: 7px 10px;
  text-align: start;
  white-space: normal;
}

svg.lucide {
  width: 19px;
  height: 19px;
  color: var(--accent);
  stroke-width: 1.6;
}

.text {
  display: grid;
}

.text > span {
  overflow: hidden;
  text-overflow: ellipsis;
}

.label {
  font-size: 14px;
  font-weight: 600;
}
</style>
