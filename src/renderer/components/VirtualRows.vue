<script setup lang="ts" generic="Item">
import { useVirtualizer } from '@tanstack/vue-virtual'
import { computed, onActivated, useTemplateRef, watch } from 'vue'

/**
 * The rows of a list or table of any length, of which only those near the view are drawn. They scroll in the nearest
 * element marked `data-scrolls`. Each is a `tag` around the slot; `height` is a guess, in pixels, until it is measured.
 */
const { items, height = 26 } = defineProps<{
  items: readonly Item[]
  tag: 'li' | 'tr' | 'div'
  height?: number
}>()
const emit = defineEmits<{ drawn: [items: Item[]] }>()
defineSlots<{ default(row: { item: Item; index: number }): unknown }>()

const start = useTemplateRef<HTMLElement>('start')
const frame = computed(() => start.value?.closest<HTMLElement>('[data-scrolls]') ?? null)
const virtualizer = useVirtualizer(
  computed(() => ({
    count: items.length,
    getScrollElement: () => frame.value,
    estimateSize: () => height,
    overscan: 15,
  })),
)
const rows = computed(() => virtualizer.value.getVirtualItems().filter(({ index }) => index < items.length))
const above = computed(() => rows.value[0]?.start ?? 0)
const below = computed(() => virtualizer.value.getTotalSize() - (rows.value.at(-1)?.end ?? 0))

const measure = (row: unknown): void => virtualizer.value.measureElement(row as HTMLElement | null)

watch([() => items, () => rows.value[0]?.index, () => rows.value.length], () =>
  emit(
    'drawn',
    rows.value.map(({ index }) => items[index]!),
  ),
)
// A list that was out of the page comes back at its top, without a scroll event.
onActivated(() => frame.value?.dispatchEvent(new Event('scroll')))

defineExpose({ scrollTo: (index: number) => virtualizer.value.scrollToIndex(index) })
</script>

<template>
  <component :is="tag" ref="start" aria-hidden="true" :style="{ height: `${above}px` }" />
  <component :is="tag" v-for="{ index } in rows" :key="index" :ref="measure" :data-index="index">
    <slot :item="items[index]!" :index />
  </component>
  <component :is="tag" aria-hidden="true" :style="{ height: `${below}px` }" />
</template>

<style>
[data-scrolls] {
  overflow: auto;
  overflow-anchor: none;
}

/* Columns must not shift as other rows are drawn. */
[data-scrolls] > table {
  table-layout: fixed;
  overflow-wrap: anywhere;
}
</style>
