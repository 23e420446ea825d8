<script setup lang="ts">
import { useWorkspace } from '../app/workspace.ts'

const workspace = useWorkspace()

async function choose(select: HTMLSelectElement): Promise<void> {
  await workspace.view(Number(select.value))
  select.value = String(workspace.target?.id ?? '')
}

/** A key that was meant for the screen must not change the node, so it only opens the list. */
function onKey(event: KeyboardEvent): void {
  const { key, ctrlKey, metaKey, altKey, target } = event
  if (ctrlKey || metaKey || altKey || !/^(\S|Arrow.+|Page.+|Home|End)$/u.test(key)) return
  event.preventDefault()
  ;(target as HTMLSelectElement).showPicker()
}
</script>

<template>
  <div
    v-if="workspace.family.nodes.some(({ id }) => id !== workspace.target?.id)"
    class="node flex-row tight"
  >
    <label for="node" class="soft">Node</label>
    <select
      id="node"
      class="truncate"
      title="The proto-language that every screen shows and reconstructs"
      :value="workspace.target?.id ?? ''"
      @change="choose($event.target as HTMLSelectElement)"
      @keydown="onKey"
    >
      <option v-if="!workspace.target" value="" disabled>Choose…</option>
      <option v-for="{ id, name } in workspace.family.nodes" :key="id" :value="id">{{ name }}</option>
    </select>
  </div>
</template>

<style scoped>
.node {
  min-width: 120px;
  padding-left: 10px;
  border-left: 1px solid var(--line-strong);
}

select {
  max-width: 17vw;
  font-weight: 600;
}
</style>
