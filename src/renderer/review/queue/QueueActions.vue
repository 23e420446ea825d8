<script setup lang="ts">
import { CheckCheck, ClipboardList, ScanSearch } from '@lucide/vue'
import { computed, ref } from 'vue'
import { ask } from '../../app/api.ts'
import { useMessages } from '../../app/messages.ts'
import { useWorkspace } from '../../app/workspace.ts'
import { useReview } from '../state.ts'
import AuditDialog from './AuditDialog.vue'
import BulkAcceptDialog from './BulkAcceptDialog.vue'

const workspace = useWorkspace()
const messages = useMessages()
const review = useReview()
const dialog = ref<'accept' | 'audit' | null>(null)
const busy = computed(() => workspace.job?.status === 'running')

const predict = (): unknown => messages.attempt(() => ask('review.predictMissing', review.queue ?? []))
</script>

<template>
  <div class="actions">
    <button class="quiet" :disabled="!review.queue?.length" @click="dialog = 'accept'">
      <CheckCheck /> Accept many…
    </button>
    <button
      class="quiet"
      title="Predict the reflexes that the listed sets lack, as a list to check in the field"
      :disabled="busy || !review.queue?.length || !workspace.project?.model"
      @click="predict"
    >
      <ClipboardList /> Predict missing reflexes…
    </button>
    <button class="quiet" :disabled="busy" @click="dialog = 'audit'">
      <ScanSearch /> Audit the protoforms…
    </button>
    <BulkAcceptDialog v-if="dialog === 'accept'" @close="dialog = null" />
    <AuditDialog v-if="dialog === 'audit'" @close="dialog = null" />
  </div>
</template>

<style scoped>
.actions {
  display: grid;
  padding: 5px;
  border-top: 1px solid var(--line);
}

.actions > button {
  justify-content: flex-start;
}
</style>
