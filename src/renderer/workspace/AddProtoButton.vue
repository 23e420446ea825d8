<script setup lang="ts">
import { rootName } from '../../core/family/placement.ts'
import { useWorkspace } from '../app/workspace.ts'

/** Gives a project its proto-language, under a name that can be changed later. */
const workspace = useWorkspace()

function add(): void {
  const existing = workspace.project?.languages.find(({ name }) => name === rootName)
  void workspace.edit(
    existing ? { kind: 'setTarget', language: existing.id } : { kind: 'addTarget', name: rootName },
  )
}
</script>

<template>
  <button class="primary" @click="add">Add a proto-language</button>
</template>
