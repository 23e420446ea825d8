<script setup lang="ts">
import { useDebounceFn } from '@vueuse/core'
import { computed, onBeforeUnmount, onDeactivated, ref, watch } from 'vue'
import { saveBeforeLeaving } from './unsaved.ts'

/**
 * A field for a stored `value`; key it by what that belongs to. Its text is stored on Enter and on leaving in any way,
 * and that of a `multiline` field after a pause too. It is the user's until then, and also if `store` refuses it by a
 * falsy answer. In a single line, Escape brings the stored value back.
 */
const { value, store, multiline } = defineProps<{
  value: string
  store: (text: string) => Promise<unknown>
  multiline?: boolean
}>()

const pause = 1500
const text = ref(value)
/** The text when it was last stored or shown as stored. */
let saved = value
/** Texts that were stored before that, and that `value` may still pass through. */
let earlier: string[] = []
let saving = Promise.resolve(true)
const refused = ref<string | null>(null)
const isRefused = computed(() => refused.value === text.value || undefined)

watch(
  () => value,
  (stored) => {
    // Spaces at the end are not stored, but the next word may be about to follow them.
    const isEcho = stored.trim() === saved.trim()
    if (!isEcho && earlier.includes(stored.trim())) return
    earlier = []
    if (!isEcho && text.value === saved) text.value = saved = stored
  },
)

function commit(): Promise<boolean> {
  const [sent, before] = [text.value, saved]
  if (sent === saved || isRefused.value) return saving
  earlier.push(before.trim())
  saved = sent
  return (saving = store(sent).then((isStored) => {
    refused.value = isStored ? null : sent
    if (!isStored && saved === sent) saved = before
    saving = Promise.resolve(true)
    return Boolean(isStored)
  }))
}

const commitSoon = useDebounceFn(commit, pause)
saveBeforeLeaving(commit)
onBeforeUnmount(commit)
onDeactivated(commit)

function revert(): void {
  text.value = saved = value
}
</script>

<template>
  <textarea v-if="multiline" v-model="text" :aria-invalid="isRefused" @input="commitSoon()" @blur="commit" />
  <input
    v-else
    v-model="text"
    spellcheck="false"
    :aria-invalid="isRefused"
    @change="commit"
    @keydown.enter="$event.isComposing || commit()"
    @blur="commit"
    @keydown.esc="revert"
  />
</template>
