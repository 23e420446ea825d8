<script setup lang="ts">
import { computed, ref, useTemplateRef, watch } from 'vue'
import { spellAffix } from '../../core/morphology/affixes.ts'
import type { AffixView } from '../../shared/morphology/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import { useMorphology } from './state.ts'

const workspace = useWorkspace()
const morphology = useMorphology()
const typed = ref('')

const affixes = computed(
  () =>
    morphology.found?.affixes.filter(({ language }) => (morphology.language ?? language) === language) ?? [],
)
const groups = computed(() =>
  Map.groupBy(affixes.value, ({ listed }) => (listed ? 'Your affixes' : 'Proposed affixes')),
)
const languages = computed(() => [workspace.target ?? [], workspace.daughters].flat())

// An affix that is accepted moves up the list.
const list = useTemplateRef('list')
watch(
  () => morphology.affix?.listed?.id,
  () => list.value?.querySelector('[aria-pressed="true"]')?.scrollIntoView({ block: 'nearest' }),
  { flush: 'post' },
)

function choose(affix: AffixView | undefined): void {
  morphology.chosen = affix ? { language: affix.language, key: affix.key } : null
}

function onKey(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
  if (!step) return
  event.preventDefault()
  const buttons = [...(event.currentTarget as HTMLElement).querySelectorAll('button')]
  const next = buttons[buttons.indexOf(event.target as HTMLButtonElement) + step]
  next?.focus()
  next?.click()
}

async function add(): Promise<void> {
  if (await workspace.edit({ kind: 'addAffix', language: morphology.language!, text: typed.value }))
    typed.value = ''
}
</script>

<template>
  <nav class="flex-column" aria-label="Affixes">
    <div class="toolbar">
      <select v-model="morphology.language" class="grow" aria-label="Language">
        <option :value="undefined">All languages</option>
        <option v-for="{ id, name } in languages" :key="id" :value="id">{{ name }}</option>
      </select>
    </div>
    <div ref="list" class="list grow" @keydown="onKey">
      <button
        :aria-pressed="!morphology.affix"
        :tabindex="morphology.affix ? -1 : 0"
        @click="choose(undefined)"
      >
        All cognate parts
      </button>
      <template v-for="[title, some] in groups" :key="title">
        <h3 class="soft">{{ title }}</h3>
        <button
          v-for="affix in some"
          :key="`${affix.language} ${affix.key}`"
          :aria-pressed="affix === morphology.affix"
          :tabindex="affix === morphology.affix ? 0 : -1"
          @click="choose(affix)"
        >
          <span :class="{ ipa: affix.kind !== 'reduplication' }">{{ spellAffix(affix) }}</span>
          <span class="soft grow truncate">
            {{ affix.listed?.gloss ? `‘${affix.listed.gloss}’` : '' }}
            {{ morphology.language === undefined ? workspace.nameOf(affix.language) : '' }}
          </span>
          <span v-if="affix.listed && affix.offered > 0" class="tag">{{ affix.offered }} new</span>
          <span class="count" title="The forms in which it is left over">{{
            affix.settled + affix.offered
          }}</span>
        </button>
      </template>
    </div>
    <form class="toolbar" @submit.prevent="add">
      <input
        v-model="typed"
        class="ipa grow"
        aria-label="New affix"
        :disabled="morphology.language === undefined"
        :placeholder="
          morphology.language === undefined ? 'Choose a language to add one' : 'faka-, -ki or <um>'
        "
      />
      <button :disabled="typed.trim() === '' || morphology.language === undefined">Add</button>
    </form>
  </nav>
</template>

<style scoped>
nav {
  min-height: 0;
  border-right: 1px solid var(--line);
}

.list {
  overflow: auto;
}

h3 {
  padding: 10px 12px 2px;
  font-size: 12px;
}

.list button {
  display: flex;
  width: 100%;
  height: 28px;
  min-height: 0;
  align-items: center;
  justify-content: start;
  gap: 8px;
  padding: 2px 12px;
  border: 0;
  border-left: 3px solid transparent;
  border-radius: 0;
  background: none;
  outline-offset: -2px;
  text-align: left;
}

.list button[aria-pressed='true'] {
  border-left-color: var(--accent);
  background: var(--panel);
}

.count {
  font-variant-numeric: tabular-nums;
}

form {
  border-top: 1px solid var(--line);
}

input {
  min-width: 0;
}
</style>
