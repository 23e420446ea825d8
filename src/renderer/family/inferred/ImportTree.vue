<script setup lang="ts">
import { FileInput } from '@lucide/vue'
import { computed, ref, shallowRef } from 'vue'
import type { GivenTree } from '../../../core/family/placement.ts'
import { ask } from '../../app/api.ts'
import { useMessages } from '../../app/messages.ts'
import AdoptDialog from './AdoptDialog.vue'

const messages = useMessages()
const file = shallowRef<{ tree: GivenTree; remarks: string[] } | null>()
const prunes = ref(false)
const tree = computed(() => file.value && { ...file.value.tree, prunes: prunes.value })

async function choose(): Promise<void> {
  prunes.value = false
  file.value = await messages.attempt(() => ask('family.readTree'))
}
</script>

<template>
  <button data-command="tree.import" title="Read a tree from a Newick or NEXUS file" @click="choose">
    <FileInput />Import a tree…
  </button>
  <AdoptDialog
    v-if="file && tree"
    :title="`Import ${tree.source}`"
    :tree
    :remarks="file.remarks"
    @close="file = null"
  >
    <label class="choice"
      ><input v-model="prunes" type="checkbox" />Prune the leaves that are not in the project</label
    >
  </AdoptDialog>
</template>
