<script setup lang="ts">
import { Square, SquareCheck } from '@lucide/vue'
import type { Incumbent } from '../../core/review/succession.ts'
import { writeProtoform } from '../profiles/writing.ts'

/** Says what accepting a new form does to the protoform that stands, and offers to keep that as a rival. */
defineProps<{
  incumbent: Incumbent
  /** While a form is being typed, K is a letter. */
  isTyping: boolean
}>()
const keepRival = defineModel<boolean>({ required: true })
</script>

<template>
  <p class="soft flex-row">
    <span>
      Accepting a new form {{ keepRival ? 'keeps' : incumbent.onRecord ? 'supersedes' : 'replaces' }}
      <span class="ipa">*{{ writeProtoform(incumbent.segments) }}</span
      >{{ keepRival ? ' beside it.' : incumbent.onRecord ? ', which stays on record.' : '.' }}
    </span>
    <button
      data-command="review.rival"
      class="quiet"
      role="checkbox"
      :aria-checked="keepRival"
      @mousedown.prevent
      @click="keepRival = !keepRival"
    >
      <component :is="keepRival ? SquareCheck : Square" /> Keep it as a rival <kbd v-if="!isTyping">K</kbd>
    </button>
  </p>
</template>

<style scoped>
p {
  margin-block: -5px -2px;
}

.ipa {
  color: var(--ink);
  font-size: 15px;
  line-height: 1;
}

button {
  flex: none;
}
</style>
