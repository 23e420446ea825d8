<script setup lang="ts">
import { useTemplateRef, watchPostEffect } from 'vue'
import type { DrawnPage } from './pdf.ts'

const { page } = defineProps<{ page: DrawnPage }>()
const canvas = useTemplateRef('canvas')

watchPostEffect(() => {
  const { width, height } = page.picture
  if (!canvas.value || width === 0) return
  Object.assign(canvas.value, { width, height })
  canvas.value.getContext('bitmaprenderer')!.transferFromImageBitmap(page.picture)
})
</script>

<template>
  <canvas ref="canvas">{{ page.text }}</canvas>
</template>

<style scoped>
canvas {
  width: 100%;
  background: white;
  box-shadow: 0 1px 5px #0004;
}
</style>
