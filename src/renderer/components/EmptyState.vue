<script setup lang="ts">
defineProps<{ title: string }>()
</script>

<template>
  <div class="empty-state stack">
    <h2>{{ title }}</h2>
    <p class="soft"><slot /></p>
    <div class="actions"><slot name="actions" /></div>
  </div>
</template>

<style scoped>
.empty-state {
  justify-items: center;
  max-width: 440px;
  margin: auto;
  padding: 32px;
  text-align: center;
}

.actions {
  display: flex;
  gap: 8px;
  margin-top: 6px;
}
</style>
