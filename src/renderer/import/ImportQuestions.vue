<script setup lang="ts">
import { CircleHelp } from '@lucide/vue'
import type { Question, ReadOptions } from '../../shared/import/preview.ts'

/** What the file leaves open. Nothing is imported until each has an answer. */
const { questions } = defineProps<{ questions: Question[]; locked: boolean }>()
const emit = defineEmits<{ correct: [change: ReadOptions] }>()

const shown = 3

/** The second click of a double click would land on the next question, which has moved up. */
function answer({ detail }: MouseEvent, change: ReadOptions): void {
  if (detail < 2) emit('correct', change)
}
</script>

<template>
  <fieldset v-if="questions.length > 0" class="stack tight" :disabled="locked" aria-label="Questions">
    <div
      v-for="{ id, message, answers } in questions.slice(0, shown)"
      :key="id"
      class="notice warn"
      role="group"
      :aria-label="message"
    >
      <CircleHelp />
      <span class="grow">{{ message }}</span>
      <span class="answers">
        <button
          v-for="{ label, options } in answers"
          :key="label"
          @click="answer($event, { ...options, confirmed: [id] })"
        >
          {{ label }}
        </button>
      </span>
    </div>
    <p v-if="questions.length > shown" class="soft">
      {{ questions.length - shown }} more to come.
      <button class="link" @click="emit('correct', { confirmed: questions.map(({ id }) => id) })">
        Take the first answer to all {{ questions.length }}
      </button>
    </p>
  </fieldset>
</template>

<style scoped>
fieldset {
  flex: none;
}

.notice {
  align-items: center;
}

.answers {
  display: flex;
  flex-wrap: wrap;
  justify-content: flex-end;
  gap: 6px;
  max-width: 58%;
}
</style>
