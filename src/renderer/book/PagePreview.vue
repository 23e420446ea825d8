<script setup lang="ts">
import { refDebounced, useDevicePixelRatio, useElementSize } from '@vueuse/core'
import { computed, onWatcherCleanup, ref, shallowRef, useTemplateRef, watch } from 'vue'
import type { BookPreview } from '../../shared/book/contract.ts'
import { useMessages } from '../app/messages.ts'
import PageSheet from './PageSheet.vue'
import type { DrawnPage } from './pdf.ts'
import { useBook } from './state.ts'

const { preview } = defineProps<{ preview: BookPreview }>()
const messages = useMessages()
const book = useBook()
const scroller = useTemplateRef('scroller')
const { pixelRatio } = useDevicePixelRatio()
const room = refDebounced(useElementSize(useTemplateRef('sheets')).width, 100)
/** Small print stays sharp only if it is drawn finer than a plain screen shows it. */
const width = computed(() => Math.round(room.value * Math.max(pixelRatio.value, 1.5)))

const pages = shallowRef<DrawnPage[]>([])
const isDrawing = ref(true)
let [drawnStart, drawn] = ['', '']

/** Each page stays until its successor is drawn, so that nothing flickers or scrolls while the linguist types. */
async function redraw(isOutdated: () => boolean): Promise<void> {
  const { pdf, start } = preview
  const { drawnPages } = await import('./pdf.ts')
  const fresh: DrawnPage[] = []
  for await (const page of drawnPages(pdf, width.value)) {
    if (isOutdated()) return
    if (drawnStart !== JSON.stringify(start)) {
      drawnStart = JSON.stringify(start)
      pages.value = []
      scroller.value?.scrollTo(0, 0)
    }
    fresh.push(page)
    pages.value = [...fresh, ...pages.value.slice(fresh.length)]
  }
  if (!isOutdated()) pages.value = fresh
}

watch([() => preview.fingerprint, width], async (wanted) => {
  if (width.value === 0 || drawn === wanted.join()) return
  let isOutdated = false
  onWatcherCleanup(() => (isOutdated = true))
  ;[drawn, isDrawing.value] = ['', true]
  await messages.attempt(() => redraw(() => isOutdated))
  if (!isOutdated) [drawn, isDrawing.value] = [wanted.join(), false]
})
</script>

<template>
  <section ref="scroller" aria-label="Pages" tabindex="0" :aria-busy="isDrawing || !book.isCurrent">
    <div ref="sheets" class="sheets">
      <p v-if="preview.previous" class="flex-row">
        <button data-command="publish.earlier" @click="book.place = preview.previous">Earlier pages</button>
        <span class="soft"
          >A part of the book. In the whole, pages have other numbers and may break elsewhere.</span
        >
      </p>
      <PageSheet v-for="(page, index) in pages" :key="index" :page />
      <p v-if="preview.next && pages.length > 0" class="flex-row">
        <button data-command="publish.next" @click="book.place = preview.next">Next pages</button>
        <span class="soft">The book goes on.</span>
      </p>
    </div>
  </section>
</template>

<style scoped>
section {
  padding: 12px 16px;
  overflow-y: scroll;
  outline-offset: -2px;
  background: var(--hover);
}

.sheets {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 12px;
  max-width: 860px;
  margin: auto;
}
</style>
