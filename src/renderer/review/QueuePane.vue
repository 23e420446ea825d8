<script setup lang="ts">
import { useTemplateRef } from 'vue'
import { type Standing, standings } from '../../shared/review.ts'
import QueueList from './QueueList.vue'
import { useReview } from './state.ts'

const review = useReview()
const labels: Record<Standing, string> = {
  open: 'To review',
  deferred: 'Deferred',
  decided: 'Decided here',
  imported: 'With an imported protoform',
}

const list = useTemplateRef('list')
const search = useTemplateRef('search')
defineExpose({ focus: () => list.value?.focus(), search: () => search.value?.select() })
</script>

<template>
  <aside aria-label="Sets to review">
    <div class="filters">
      <select v-model="review.query.standing" aria-label="Which sets" @change="review.loadQueue()">
        <option v-for="standing in standings" :key="standing" :value="standing">
          {{ labels[standing] }} ({{ (review.queue?.counts[standing] ?? 0).toLocaleString('en') }})
        </option>
        <option value="all">All sets</option>
      </select>
      <input
        ref="search"
        v-model="review.query.search"
        type="search"
        aria-label="Search the queue"
        placeholder="Search forms and glosses"
        @input="review.loadQueue()"
        @keydown.enter.prevent="list?.focus()"
        @keydown.down.prevent="list?.focus()"
      />
    </div>
    <QueueList ref="list" />
  </aside>
</template>

<style scoped>
aside {
  display: flex;
  flex: none;
  flex-direction: column;
  width: 248px;
  border-right: 1px solid var(--line);
  background: var(--panel);
}

.filters {
  display: grid;
  gap: 6px;
  padding: 10px;
  border-bottom: 1px solid var(--line);
}
</style>
