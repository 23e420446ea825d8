<script setup lang="ts">
import { useEventListener } from '@vueuse/core'
import { ref, watch } from 'vue'
import { queueQuery } from '../../../shared/review/contract.ts'
import { useWorkspace } from '../../app/workspace.ts'
import { useReview } from '../state.ts'

/** Shows what a finished audit doubts to someone who waited for it. Someone who went on working is only offered it. */
const workspace = useWorkspace()
const review = useReview()
const isOffered = ref(false)
let hasWorked = false
/** The node that the audit is of. Its result is offered only there. */
const audited = ref(workspace.target?.id)

useEventListener(['keydown', 'pointerdown', 'input'], () => (hasWorked = true), { capture: true })
watch(
  () => workspace.job?.kind === 'audit' && workspace.job.status,
  (status) => {
    if (status === 'running') {
      hasWorked = isOffered.value = false
      audited.value = workspace.target?.id
    } else if (status === 'done' && hasWorked) isOffered.value = true
    else if (status === 'done') show()
  },
)
watch(
  () => review.query.queue,
  (queue) => queue === 'suspect' && (isOffered.value = false),
)

function show(): void {
  isOffered.value = false
  void review.filter(queueQuery.parse({ queue: 'suspect' }))
}
</script>

<template>
  <button v-if="isOffered && audited === workspace.target?.id" class="primary" @click="show">
    Show what the audit doubts
  </button>
</template>
