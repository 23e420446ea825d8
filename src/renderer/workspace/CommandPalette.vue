<script setup lang="ts">
import { computed, nextTick, ref, useTemplateRef, watch } from 'vue'
import { search } from '../../shared/workspace/search.ts'
import { useMessages } from '../app/messages.ts'
import AppDialog from '../components/AppDialog.vue'
import { listSteps } from '../components/list-steps.ts'
import { type PaletteEntry, paletteEntries } from './palette.ts'
import { keyName } from './wording.ts'

const emit = defineEmits<{ close: [] }>()
const messages = useMessages()
const list = useTemplateRef('list')

const entries = paletteEntries()
const text = ref('')
const found = computed(() => search(entries, text.value))
const position = ref(0)
watch(text, () => (position.value = 0), { flush: 'sync' })
watch([position, found], () => list.value?.children[position.value]?.scrollIntoView({ block: 'nearest' }), {
  flush: 'post',
})

/** The palette gives the keyboard back first, so that the command acts where the user was. */
async function choose(entry: PaletteEntry | undefined): Promise<void> {
  if (!entry || entry.obstacle) return
  emit('close')
  await nextTick()
  await messages.attempt(async () => entry.run())
}

function onKey(event: KeyboardEvent): void {
  const step = listSteps[event.key]
  if (event.isComposing) return
  if (event.key === 'Enter') void choose(found.value[position.value])
  else if (step && Number.isFinite(step))
    position.value = Math.max(0, Math.min(found.value.length - 1, position.value + step))
  else return
  event.preventDefault()
}
</script>

<template>
  <AppDialog title="Find a command" width="680px" @close="emit('close')">
    <input
      v-model="text"
      role="combobox"
      aria-label="Command"
      aria-expanded="true"
      aria-controls="commands"
      :aria-activedescendant="found.length > 0 ? `command-${position}` : undefined"
      placeholder="What do you want to do? A screen, a node or a language will do too."
      spellcheck="false"
      @keydown="onKey"
    />
    <div class="found">
      <ul id="commands" ref="list" role="listbox" aria-label="Commands" @mousedown.prevent>
        <li
          v-for="(entry, index) in found"
          :id="`command-${index}`"
          :key="index"
          class="flex-row"
          role="option"
          :aria-selected="index === position"
          :aria-disabled="Boolean(entry.obstacle)"
          @mousemove="position = index"
          @click="choose(entry)"
        >
          <span class="grow truncate">{{ entry.label }}</span>
          <span :class="entry.obstacle ? 'tag warn' : 'soft'">{{ entry.obstacle || entry.where }}</span>
          <kbd v-if="entry.key">{{ keyName(entry.key) }}</kbd>
        </li>
      </ul>
      <p v-if="found.length === 0" class="soft" role="status">
        No command has such a name. Try another word.
      </p>
    </div>
  </AppDialog>
</template>

<style scoped>
input {
  flex: none;
}

.found {
  height: 392px;
}

ul {
  max-height: 100%;
  overflow: auto;
}

li {
  height: 28px;
  padding-inline: 10px;
  border-radius: 4px;
  cursor: default;
}

li .soft {
  font-size: 12px;
}

li[aria-selected='true'] {
  background: var(--accent-wash);
  box-shadow: inset 3px 0 var(--accent);
}

li[aria-disabled='true'] {
  color: var(--ink-soft);
}
</style>
