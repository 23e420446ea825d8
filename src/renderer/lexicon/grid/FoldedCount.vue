<script setup lang="ts">
import { computed } from 'vue'
import type { SetView } from '../../../shared/lexicon/contract.ts'
import { useWorkspace } from '../../app/workspace.ts'
import { shownText } from '../cells.ts'
import type { GridColumn } from '../columns.ts'
import { foldedCount } from './listing.ts'

/** How many forms are folded into a subgroup's cell. Pointing at it shows them. */
const { set, column } = defineProps<{ set: SetView; column: GridColumn }>()
const { nameOf } = useWorkspace()
const count = computed(() => foldedCount(set, column))
const forms = computed(() =>
  column.folded
    ?.flatMap((id) => (shownText(set, id) ? `${nameOf(id)} ${shownText(set, id)}` : []))
    .join('\n'),
)
</script>

<template>
  <span v-if="count > 0" class="tag" :title="forms">+{{ count }}</span>
</template>
