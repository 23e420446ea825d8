<script setup lang="ts">
import { onActivated, onMounted, ref, useTemplateRef } from 'vue'
import { counted } from '../../core/counted.ts'
import type { PatternView } from '../../shared/correspondences/contract.ts'
import { shown, starred } from './wording.ts'

/** The line in which proto-sounds are typed. `assign` carries undefined for the suggestion, and null to take back. */
defineProps<{ pattern: PatternView | null; position: number }>()
const emit = defineEmits<{ assign: [proto: string | null | undefined]; move: [step: number] }>()
const text = ref('')

function submit(): void {
  emit('assign', text.value.trim() || undefined)
  text.value = ''
}

const field = useTemplateRef('field')
const focus = (): void => field.value?.focus()
onMounted(focus)
onActivated(focus)
defineExpose({ focus })
</script>

<template>
  <form @submit.prevent="submit">
    <div class="flex-row">
      <label class="ipa">
        *
        <input
          ref="field"
          v-model="text"
          aria-label="Proto-sound"
          aria-describedby="assign-hint"
          aria-controls="patterns"
          :aria-activedescendant="text === '' ? `pattern-${position}` : undefined"
          :placeholder="shown(pattern?.proto ?? pattern?.suggestion.proto)"
          maxlength="40"
          spellcheck="false"
          @keydown.down.prevent="emit('move', 1)"
          @keydown.up.prevent="emit('move', -1)"
          @keydown.page-down.prevent="emit('move', 10)"
          @keydown.page-up.prevent="emit('move', -10)"
          @keydown.esc="text = ''"
        />
      </label>
      <button data-command="patterns.assign" class="primary" :disabled="!pattern">
        {{ !pattern || pattern.proto === null ? 'Assign' : text ? 'Change' : 'Next' }} <kbd>↵</kbd>
      </button>
      <button
        data-command="patterns.none"
        type="button"
        :disabled="!pattern"
        title="The sound was inserted. From the keyboard, type 0."
        @click="emit('assign', '')"
      >
        No sound
      </button>
      <button
        v-if="pattern && pattern.proto !== null"
        data-command="patterns.takeBack"
        type="button"
        @click="emit('assign', null)"
      >
        Take back
      </button>
    </div>
    <p v-if="pattern" id="assign-hint" class="soft">
      Suggested: <span class="ipa">{{ starred(pattern.suggestion.proto) }}</span>,
      <template v-if="pattern.suggestion.protoforms > 0">
        as in {{ counted(pattern.suggestion.protoforms, 'protoform') }}.
      </template>
      <template v-else>from the reflexes.</template>
    </p>
    <p v-if="pattern?.proto === null" class="soft keys">
      <kbd>↵</kbd> alone takes it, <kbd>0</kbd> is no sound, <kbd>↑</kbd> <kbd>↓</kbd> move.
    </p>
  </form>
</template>

<style scoped>
form {
  display: grid;
  gap: 1px;
  padding: 7px 14px 6px;
  border-bottom: 1px solid var(--line);
}

.keys {
  font-size: 12px;
}

label {
  font-size: 18px;
  white-space: nowrap;
}

input {
  width: 76px;
  height: 30px;
}

input::placeholder {
  font: inherit;
}
</style>
