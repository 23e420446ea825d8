<script setup lang="ts">
import { Check, PencilLine } from '@lucide/vue'
import { computed, ref, useTemplateRef, watch } from 'vue'
import { counted } from '../../core/counted.ts'
import { fold } from '../../core/lexicon/folding.ts'
import { omissionsIn } from '../../shared/cognates/remarks.ts'
import VirtualRows from '../components/VirtualRows.vue'
import { percent } from '../workspace/wording.ts'
import { useCognates } from './state.ts'

const emit = defineEmits<{ done: [] }>()
const { queue, view, overview, go, hasMoves } = useCognates()
const field = useTemplateRef('field')
const rows = useTemplateRef('rows')
const search = ref('')

const listed = computed(() => {
  const wanted = fold(search.value)
  if (wanted === '') return queue.value
  return queue.value
    .filter(({ concept }) => fold(concept).includes(wanted))
    .sort((one, other) => one.concept.length - other.concept.length)
})
const omissions = computed(() => {
  const { lone, summary } = overview.value!
  return [...(lone > 0 ? [`${counted(lone, 'concept')} of one language alone`] : []), ...omissionsIn(summary)]
})

function choose(concept: string | undefined): void {
  if (concept !== undefined) void go(concept)
  search.value = ''
  emit('done')
}

watch(
  [() => listed.value.findIndex(({ concept }) => concept === view.value?.concept), rows],
  ([index]) => index >= 0 && rows.value?.scrollTo(index),
  { flush: 'post' },
)

defineExpose({ search: () => field.value?.focus() })
</script>

<template>
  <aside class="flex-column" aria-label="Concepts">
    <input
      ref="field"
      v-model="search"
      data-command="cognates.search"
      type="search"
      aria-label="Find a concept"
      placeholder="Find a concept  /"
      @keydown.enter.prevent="choose(search ? listed[0]?.concept : undefined)"
      @keydown.esc.prevent="choose(undefined)"
    />
    <div class="grow" data-scrolls role="list" aria-label="Queue" tabindex="0">
      <VirtualRows ref="rows" v-slot="{ item }" :items="listed" tag="div">
        <div
          class="entry flex-row"
          role="listitem"
          :aria-current="item.concept === view?.concept"
          @click="choose(item.concept)"
        >
          <span class="grow truncate">{{ item.concept }}</span>
          <PencilLine v-if="hasMoves(item)" role="img" aria-label="has moves that are not accepted" />
          <small v-else-if="item.isDecided && item.isUnreviewed" class="soft">in bulk</small>
          <Check v-else-if="item.isDecided" class="decided" role="img" aria-label="decided" />
          <small v-else class="soft">{{
            percent(Math.min((item.concept === view?.concept ? view : item).confidence, 0.99))
          }}</small>
        </div>
      </VirtualRows>
    </div>
    <p v-if="omissions.length > 0" class="soft">Left out: {{ omissions.join('; ') }}.</p>
  </aside>
</template>

<style scoped>
aside {
  flex: none;
  width: 190px;
  border-right: 1px solid var(--line);
  background: var(--panel);
}

input {
  margin: 8px;
}

[data-scrolls] {
  outline-offset: -2px;
}

.entry {
  height: 26px;
  padding: 0 10px 0 12px;
  cursor: default;
}

.entry:hover {
  background: var(--hover);
}

.entry[aria-current='true'] {
  background: var(--accent-wash);
  box-shadow: inset 3px 0 var(--accent);
}

.decided {
  color: var(--good);
}

p {
  padding: 6px 12px;
  border-top: 1px solid var(--line);
  font-size: 12px;
}
</style>
