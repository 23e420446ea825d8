<script setup lang="ts">
import { counted } from '../../core/counted.ts'
import { someOf } from '../../core/family/placement.ts'
import type { ImportPreview, ReadOptions } from '../../shared/import/preview.ts'

/** What the source says of its tree, and which of its languages seem to be reconstructed. */
defineProps<{ preview: ImportPreview; options: ReadOptions; locked: boolean }>()
const emit = defineEmits<{ correct: [change: ReadOptions] }>()
</script>

<template>
  <label v-if="preview.placed > 0 || options.ownTree === false" class="choice">
    <input
      type="checkbox"
      :checked="options.ownTree !== false"
      :disabled="locked"
      @change="
        emit('correct', {
          ownTree: options.ownTree === false,
          ...(preview.nodesOnly.includes(options.proto ?? '') && { proto: undefined }),
        })
      "
    />
    Take the file’s tree{{
      preview.placed > 0
        ? `, which places ${preview.placed} of ${counted(preview.languages.length, 'language')}`
        : ''
    }}
  </label>
  <p v-if="preview.reconstructed.length > 0" :title="preview.reconstructed.join(', ')">
    <b>Taken as reconstructed:</b> {{ someOf(preview.reconstructed) }}.
    <span class="soft">Change that in Family.</span>
  </p>
</template>
