<script setup lang="ts">
import { CheckCheck, ClipboardList, ScanSearch } from '@lucide/vue'
import { computed, ref } from 'vue'
import { useWorkspace } from '../../app/workspace.ts'
import { useReview } from '../state.ts'
import AuditDialog from './AuditDialog.vue'
import BulkAcceptDialog from './BulkAcceptDialog.vue'

const workspace = useWorkspace()
const review = useReview()
const dialog = ref<'accept' | 'audit' | null>(null)
const busy = computed(() => workspace.job?.status === 'running')
</script>

<template>
  <div class="actions">
    <button
      data-command="review.acceptMany"
      class="quiet"
      :disabled="!review.queue?.length || review.listing"
      @click="dialog = 'accept'"
    >
      <CheckCheck /> Accept many…
    </button>
    <button
      class="quiet"
      title="Predict the reflexes that sets lack, as a questionnaire for the field"
      :disabled="busy"
      @click="workspace.dialog = 'predict'"
    >
      <ClipboardList /> Predict missing reflexes…
    </button>
    <button data-command="review.audit" class="quiet" :disabled="busy" @click="dialog = 'audit'">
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
