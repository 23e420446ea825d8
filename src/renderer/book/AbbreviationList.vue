<script setup lang="ts">
import { TriangleAlert } from '@lucide/vue'
import { computed, watch } from 'vue'
import { suggestAbbreviations } from '../../core/family/abbreviations.ts'
import type { BookSettings } from '../../core/book/settings.ts'
import { useWorkspace } from '../app/workspace.ts'
import CommitField from '../typing/CommitField.vue'
import { useBook } from './state.ts'

const { abbreviations } = defineProps<{ abbreviations: BookSettings['abbreviations'] }>()
const workspace = useWorkspace()
const book = useBook()

const given = computed(() => new Map(Object.entries(abbreviations)))
const languages = computed(() => workspace.family.languages)
const suggested = computed(() =>
  suggestAbbreviations(
    languages.value.map(({ name }) => name),
    abbreviations,
  ),
)
const shared = computed(() =>
  [...Map.groupBy(languages.value, ({ name }) => given.value.get(name) ?? name)].filter(
    ([, namesakes]) => namesakes.length > 1,
  ),
)

function storeAll(textOf: (name: string) => string | undefined): Promise<unknown> {
  const texts = languages.value.flatMap(({ id, name }) => {
    const text = textOf(name)
    return text === undefined ? [] : { language: id, text }
  })
  return book.change({ abbreviations: texts }, 'entries')
}

function follow(name: string, { target }: Event): void {
  const typed = Object.entries({ ...abbreviations, [name]: (target as HTMLInputElement).value.trim() })
  book.type('abbreviations', Object.fromEntries(typed.filter(([, text]) => text !== '')))
  book.reveal('entries')
}

const forget = (): void => book.type('abbreviations', undefined)
watch(() => JSON.stringify(abbreviations), forget)
</script>

<template>
  <div class="flex-row">
    <button :disabled="suggested.size === 0" @click="storeAll((name) => suggested.get(name))">
      Fill in the empty ones
    </button>
    <button :disabled="given.size === 0" @click="storeAll(() => '')">Clear all</button>
  </div>
  <p v-for="[text, namesakes] in shared" :key="text" class="notice warn" role="status">
    <TriangleAlert />{{ text }} stands for {{ namesakes.map(({ name }) => name).join(' and for ') }}.
  </p>
  <div class="rows">
    <label v-for="{ id, name } in languages" :key="id" class="flex-row">
      <span class="grow truncate" :title="name">{{ name }}</span>
      <CommitField
        :value="given.get(name) ?? ''"
        :store="(text) => book.change({ abbreviations: [{ language: id, text }] })"
        maxlength="40"
        placeholder="In full"
        @input="follow(name, $event)"
        @keydown.esc="forget"
      />
    </label>
  </div>
</template>

<style scoped>
.rows {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 2px;
}

.rows input {
  width: 96px;
  min-height: 24px;
  padding-block: 0;
}
</style>
