<script setup lang="ts">
import { ListFilter } from '@lucide/vue'
import { refDebounced } from '@vueuse/core'
import { computed, ref, toRef, useTemplateRef } from 'vue'
import { counted } from '../../../core/counted.ts'
import type { QueueName } from '../../../shared/review/contract.ts'
import { useReview } from '../state.ts'
import AuditResult from './AuditResult.vue'
import QueueActions from './QueueActions.vue'
import QueueFilters from './QueueFilters.vue'
import QueueList from './QueueList.vue'

const review = useReview()
const labels: Record<QueueName, string> = {
  waiting: 'To review',
  open: 'Without a draft',
  draft: 'With a draft',
  ungrounded: 'Too few cognates',
  deferred: 'Deferred',
  decided: 'Decided here',
  imported: 'Imported protoform',
  suspect: 'Doubted by the audit',
  all: 'All sets',
}

const queue = computed({ get: () => review.query.queue, set: (queue) => review.filter({ queue }) })
const text = computed({ get: () => review.query.search, set: (search) => review.filter({ search }) })
const slow = refDebounced(toRef(review, 'listing'), 400)
const filtering = ref(false)
const active = computed(() => {
  const { confidence, disagreement, language, proto } = review.query
  return [confidence !== 'any', disagreement !== 'any', language !== null, proto !== ''].filter(Boolean)
    .length
})

const list = useTemplateRef('list')
const search = useTemplateRef('search')
defineExpose({ focus: () => list.value?.focus(), search: () => search.value?.select() })
</script>

<template>
  <aside class="flex-column" aria-label="Sets to review">
    <div class="filters stack tight">
      <select v-model="queue" data-command="review.queue" aria-label="Which sets">
        <option v-for="(label, name) in labels" :key="name" :value="name">
          {{ label }}{{ review.counts ? ` (${review.counts[name].toLocaleString('en')})` : '' }}
        </option>
      </select>
      <div class="line">
        <input
          ref="search"
          v-model="text"
          data-command="review.search"
          class="grow"
          type="search"
          aria-label="Search the queue"
          placeholder="Search"
          @keydown.enter.prevent="list?.focus()"
          @keydown.down.prevent="list?.focus()"
        />
        <button data-command="review.filter" :aria-expanded="filtering" @click="filtering = !filtering">
          <ListFilter /> Filter <b v-if="active">{{ active }}</b>
        </button>
      </div>
      <AuditResult />
      <QueueFilters v-if="filtering" />
      <p v-if="review.listing && slow" class="soft" role="status">
        Proposing for every set, to find all that match…
      </p>
      <p v-else-if="active || text" class="soft" role="status">
        {{ counted(review.queue?.length ?? 0, 'set') }} listed
      </p>
    </div>
    <QueueList ref="list" />
    <QueueActions />
  </aside>
</template>

<style scoped>
aside {
  flex: none;
  width: 248px;
  border-right: 1px solid var(--line);
  background: var(--panel);
}

.filters {
  grid-template-columns: minmax(0, 1fr);
  padding: 10px;
  border-bottom: 1px solid var(--line);
}

.line {
  display: flex;
  gap: 6px;
}
</style>
