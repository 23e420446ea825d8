<script setup lang="ts">
defineProps<{ title: string }>()
</script>

<template>
  <div class="empty-state">
    <h2>{{ title }}</h2>
    <p class="soft"><slot /></p>
    <div class="actions"><slot name="actions" /></div>
  </div>
</template>

<style scoped>
.empty-state {
  display: grid;
  justify-items: center;
  gap: 8px;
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
