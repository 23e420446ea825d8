<script setup lang="ts">
import { TriangleAlert } from '@lucide/vue'
import { computed } from 'vue'
import { useWorkspace } from '../app/workspace.ts'
import { someNames } from './wording.ts'

/** Says above a screen what the tree leaves amiss for the node in view. */
const workspace = useWorkspace()

const text = computed(() => {
  const { family, target, daughters, screen } = workspace
  if (!target) return family.hasTree ? 'No node is in view. Choose one under Node, above.' : ''
  if (daughters.length === 0 && (family.hasTree || family.languages.length > 1))
    return `${target.name} has no witnesses. Move its descendants under it, or include those that are left out.`
  if (screen !== 'review' && screen !== 'models' && screen !== 'correspondences') return ''
  const sentences = (screen === 'correspondences' ? [false] : [false, true]).map((reconstructed) => {
    const some = family.unplaced.filter((each) => !each.excluded && each.reconstructed === reconstructed)
    if (some.length === 0) return ''
    const [is, counts] = some.length === 1 ? ['is', 'counts'] : ['are', 'count']
    return `${someNames(some.map(({ name }) => name))} ${is} not placed, and ${counts} for ${reconstructed ? 'no' : 'every'} node.`
  })
  return sentences.join(' ').trim()
})
</script>

<template>
  <p v-if="text" class="notice warn" role="status">
    <TriangleAlert />
    <span>{{ text }}</span>
    <button v-if="workspace.screen !== 'family'" class="link" @click="workspace.screen = 'family'">
      Go to Family
    </button>
  </p>
</template>

<style scoped>
.notice {
  flex: none;
  padding: 3px 14px;
  border-radius: 0;
  font-size: 12px;
}
</style>
