<script setup lang="ts">
import { Check, Clock, PencilLine } from '@lucide/vue'
import { useVirtualizer } from '@tanstack/vue-virtual'
import { computed, onActivated, useTemplateRef, watch } from 'vue'
import { isStanding } from '../../../core/lexicon/dataset.ts'
import { protoformsAmong } from '../../../core/lexicon/evidence.ts'
import type { SetView } from '../../../shared/lexicon/contract.ts'
import { useAnswer } from '../../app/answers.ts'
import { ask } from '../../app/api.ts'
import { useWorkspace } from '../../app/workspace.ts'
import { writeProtoform } from '../../profiles/writing.ts'
import { useReview } from '../state.ts'

const workspace = useWorkspace()
const review = useReview()
const rowHeight = 30

const list = useTemplateRef('list')
const virtualizer = useVirtualizer(
  computed(() => ({
    count: review.queue?.length ?? 0,
    getScrollElement: () => list.value,
    estimateSize: () => rowHeight,
    overscan: 12,
  })),
)
const items = computed(() =>
  virtualizer.value
    .getVirtualItems()
    .map(({ index, start }) => ({ id: review.queue?.[index] ?? 0, index, start })),
)

const entries = useAnswer(
  async (ids) => new Map((await ask('lexicon.sets', ids)).map((set) => [set.id, entryOf(set)])),
  { argument: () => items.value.flatMap(({ id }) => id || []) },
)

function entryOf(set: SetView): {
  name: string
  form: string
  state: 'deferred' | 'accepted' | 'draft' | 'open'
} {
  const own = protoformsAmong(set.members, workspace.project!.node).find(isStanding)
  const segments = (own ?? set.proposal)?.segments
  return {
    name: set.gloss || set.code,
    form: segments ? `*${writeProtoform(segments)}` : '',
    state: set.deferred ? 'deferred' : !own ? 'open' : own.status === 'draft' ? 'draft' : 'accepted',
  }
}

function scrollToCurrent(): void {
  if (review.position >= 0) virtualizer.value.scrollToIndex(review.position)
}
watch(() => review.position, scrollToCurrent, { flush: 'post' })
onActivated(() => {
  // A list that was out of the page comes back at its top, without a scroll event.
  list.value?.dispatchEvent(new Event('scroll'))
  requestAnimationFrame(scrollToCurrent)
})

defineExpose({ focus: () => list.value?.focus() })
</script>

<template>
  <div
    ref="list"
    class="list"
    role="listbox"
    aria-label="Queue"
    tabindex="0"
    :aria-activedescendant="
      items.some(({ id }) => id === review.current) ? `queued-${review.current}` : undefined
    "
  >
    <div :style="{ height: `${virtualizer.getTotalSize()}px` }">
      <div
        v-for="{ id, index, start } in items"
        :id="`queued-${id}`"
        :key="id"
        class="entry flex-row"
        :class="entries?.get(id)?.state"
        role="option"
        :aria-selected="id === review.current"
        :aria-posinset="index + 1"
        :aria-setsize="review.queue?.length"
        :style="{ transform: `translateY(${start}px)`, height: `${rowHeight}px` }"
        @click="review.go(id)"
      >
        <span class="name truncate">{{ entries?.get(id)?.name }}</span>
        <span class="ipa form truncate">{{ entries?.get(id)?.form }}</span>
        <Check v-if="entries?.get(id)?.state === 'accepted'" role="img" aria-label="accepted" />
        <Clock v-else-if="entries?.get(id)?.state === 'deferred'" role="img" aria-label="deferred" />
        <PencilLine v-else-if="entries?.get(id)?.state === 'draft'" role="img" aria-label="draft" />
        <span v-else class="mark" role="img" aria-label="open">?</span>
      </div>
    </div>
  </div>
</template>

<style scoped>
.list {
  position: relative;
  flex: 1;
  overflow-y: auto;
  outline: none;
}

.entry {
  position: absolute;
  top: 0;
  width: 100%;
  padding: 0 10px 0 12px;
  white-space: nowrap;
  cursor: default;
}

.entry:hover {
  background: var(--hover);
}

.entry[aria-selected='true'] {
  background: var(--accent-wash);
  box-shadow: inset 3px 0 var(--accent);
}

.list:focus-visible .entry[aria-selected='true'] {
  outline: 1px solid var(--accent);
  outline-offset: -1px;
}

.name {
  flex: 1 1 40%;
}

.form {
  font-size: 15px;
}

.entry:not(.accepted) > :not(.name) {
  color: var(--ink-soft);
}

.accepted svg {
  color: var(--good);
}

.mark {
  flex: none;
  width: 15px;
  text-align: center;
}
</style>
