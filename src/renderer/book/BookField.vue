<script setup lang="ts">
import { onBeforeUnmount, useId, watch } from 'vue'
import CommitField from '../typing/CommitField.vue'
import { type Showing, useBook } from './state.ts'

/** A text of the book. The pages follow it key by key, and it is stored as any other field is. */
const { name, value, shownIn, multiline } = defineProps<{
  name: 'title' | 'authors' | 'introduction' | 'alphabet'
  label: string
  value: string
  shownIn: Showing
  multiline?: boolean
}>()
defineOptions({ inheritAttrs: false })
const book = useBook()
const id = useId()

function follow({ target }: Event): void {
  book.type(name, (target as HTMLInputElement).value)
  book.reveal(shownIn)
}

const forget = (): void => book.type(name, undefined)
watch(
  () => value,
  () => document.activeElement?.id === id || forget(),
)
onBeforeUnmount(forget)
</script>

<template>
  <label :for="id">{{ label }}</label>
  <CommitField
    :id
    v-bind="$attrs"
    :value
    :multiline
    :store="(text) => book.change({ [name]: text })"
    @input="follow"
    @keydown.esc="multiline || forget()"
  />
</template>
