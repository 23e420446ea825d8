<script setup lang="ts">
import { useWorkspace } from '../app/workspace.ts'

const workspace = useWorkspace()

async function choose(select: HTMLSelectElement): Promise<void> {
  await workspace.view(Number(select.value))
  select.value = String(workspace.target?.id ?? '')
}
</script>

<template>
  <label v-if="workspace.family.nodes.some(({ id }) => id !== workspace.target?.id)" class="flex-row tight">
    <span class="soft">Node</span>
    <select
      title="The proto-language that every screen shows and reconstructs"
      :value="workspace.target?.id ?? ''"
      @change="choose($event.target as HTMLSelectElement)"
    >
      <option v-if="!workspace.target" value="" disabled>Choose…</option>
      <option v-for="{ id, name } in workspace.family.nodes" :key="id" :value="id">
        {{ '\u2003'.repeat(workspace.family.ancestorsOf(id).length) + name }}
      </option>
    </select>
  </label>
</template>
