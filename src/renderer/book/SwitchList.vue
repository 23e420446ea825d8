<script setup lang="ts" generic="Name extends string">
/** Stored switches. A box shows what is stored again if `store` refuses it. */
const { store } = defineProps<{
  labels: Record<Name, string>
  isOn: (name: Name) => boolean
  store: (name: Name, on: boolean) => Promise<unknown>
}>()

async function toggle(name: Name, box: HTMLInputElement): Promise<void> {
  const { checked } = box
  if (!(await store(name, checked))) box.checked = !checked
}
</script>

<template>
  <label v-for="(label, name) in labels" :key="name" class="choice">
    <input
      type="checkbox"
      :checked="isOn(name as Name)"
      @change="toggle(name as Name, $event.target as HTMLInputElement)"
    />
    {{ label }}
  </label>
</template>
