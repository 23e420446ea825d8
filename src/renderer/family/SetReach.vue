<script setup lang="ts">
import { computed } from 'vue'
import { reachOf } from '../../core/family/reach.ts'
import { inheritedIn } from '../../core/lexicon/evidence.ts'
import type { SetView } from '../../shared/lexicon/contract.ts'
import { useWorkspace } from '../app/workspace.ts'

/** How far back a set goes, in a project with a tree. The name leads to that node. */
const { set } = defineProps<{ set: SetView }>()
const workspace = useWorkspace()
const reach = computed(() => reachOf(workspace.family, inheritedIn(set.members)))

async function go(node: number): Promise<void> {
  const { id } = set
  await workspace.view(node)
  workspace.show(workspace.screen, id)
}
</script>

<template>
  <p v-if="workspace.family.hasTree && set.members.length > 0" class="soft">
    <template v-if="reach.node !== null">
      Reconstructible to
      <template v-if="reach.node === workspace.target?.id">{{ workspace.target.name }}</template>
      <button v-else class="link" title="Work on this set at that node" @click="go(reach.node)">
        {{ workspace.nameOf(reach.node) }}
      </button>
      <template v-if="reach.posited !== null">
        by its reflexes, and posited for {{ workspace.nameOf(reach.posited) }}
      </template>
    </template>
    <template v-else-if="reach.hasCognates">The tree does not tell how far back it goes.</template>
    <template v-else>No cognate in another language</template>
  </p>
</template>

<style scoped>
button.link {
  vertical-align: baseline;
}
</style>
