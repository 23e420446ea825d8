<script setup lang="ts">
import { computed } from 'vue'
import { useWorkspace } from '../app/workspace.ts'

/** Laws are edited at the node that their branch starts from. This leads to the nodes above and below. */
const workspace = useWorkspace()
const groups = computed(() => {
  const { family, target } = workspace
  const related = (isRelated: (id: number, node: number) => boolean): typeof family.nodes =>
    family.nodes.filter(({ id }) => target && id !== target.id && isRelated(id, target.id))
  return [
    { heading: 'Laws further down', nodes: related((id, node) => family.descends(id, node)) },
    { heading: 'Laws further up', nodes: related((id, node) => family.parentOf(node) === id) },
  ].filter(({ nodes }) => nodes.length > 0)
})
</script>

<template>
  <nav v-if="groups.length > 0" class="stack" aria-label="Laws of other branches">
    <div v-for="{ heading, nodes } in groups" :key="heading" class="flex-column">
      <h3>{{ heading }}</h3>
      <button v-for="{ id, name } in nodes" :key="id" class="link" @click="workspace.view(id)">
        From {{ name }}
      </button>
    </div>
  </nav>
</template>

<style scoped>
nav {
  flex: none;
  max-height: 40%;
  padding: 8px 10px 10px 14px;
  overflow: auto;
  border-top: 1px solid var(--line);
  font-size: 12px;
}

h3 {
  font-size: inherit;
}

button.link {
  justify-content: start;
  margin-top: 3px;
  text-align: left;
  white-space: normal;
}
</style>
