<script setup lang="ts">
import { ListboxContent, ListboxFilter, ListboxItem, ListboxRoot } from 'reka-ui'
import { nextTick, ref, useTemplateRef, watch } from 'vue'
import { isStanding } from '../../../core/dataset.ts'
import { starred } from '../../../core/segments.ts'
import type { SetView } from '../../../shared/lexicon.ts'
import { ask } from '../../app/api.ts'
import { useWorkspace } from '../../app/workspace.ts'
import AppDialog from '../../components/AppDialog.vue'
import { useAnswer } from '../answers.ts'
import { useLexicon } from '../state.ts'

const shown = 50

/** Asks for a set other than those in `except`. With `offerNew`, a pick of null stands for a new set. */
const { except } = defineProps<{ title: string; except: number[]; offerNew?: boolean }>()
const emit = defineEmits<{ pick: [set: number | null]; close: [] }>()
const workspace = useWorkspace()
const { summon } = useLexicon()
const search = ref('')

const sets = useAnswer(
  () => search.value,
  async (search) => {
    const ids = await ask('lexicon.query', { search })
    return ask('lexicon.sets', ids.filter((id) => !except.includes(id)).slice(0, shown))
  },
)
const list = useTemplateRef<{ highlightFirstItem(): void }>('list')
watch(sets, () => nextTick(() => list.value?.highlightFirstItem()))

function formsOf({ members }: SetView): string {
  const standing = members.filter(isStanding)
  return standing
    .map(({ form }) => (form.language === workspace.target?.id ? starred(form.text) : form.text))
    .join(', ')
}

function close(): void {
  emit('close')
  void summon.trigger({ focus: true })
}

function pick(set: number | null): void {
  emit('pick', set)
  close()
}
</script>

<template>
  <AppDialog :title width="620px" @close="close">
    <ListboxRoot ref="list" class="picker" highlight-on-hover>
      <ListboxFilter v-model="search" aria-label="Find a set" placeholder="Gloss, form or ID" />
      <ListboxContent class="sets" aria-label="Sets">
        <ListboxItem v-for="set in sets" :key="set.id" :value="set.id" @select="pick(set.id)">
          <span class="soft code">{{ set.code }}</span>
          <span class="gloss">{{ set.gloss }}</span>
          <span class="ipa">{{ formsOf(set) }}</span>
        </ListboxItem>
        <p v-if="sets?.length === 0" class="soft">No other set matches. Try fewer letters.</p>
      </ListboxContent>
    </ListboxRoot>
    <template #actions>
      <span v-if="sets?.length === shown" class="soft grow"
        >The first {{ shown }} are shown. Type to find others.</span
      >
      <button v-if="offerNew" @click="pick(null)">A new set</button>
      <button @click="close">Cancel</button>
    </template>
  </AppDialog>
</template>

<style scoped>
.picker {
  display: grid;
  gap: 8px;
}

.picker :deep(.sets) {
  height: 340px;
  overflow: auto;
}

.picker :deep([role='option']) {
  display: grid;
  grid-template-columns: 52px 130px minmax(0, 1fr);
  align-items: baseline;
  gap: 10px;
  padding: 2px 6px;
  cursor: pointer;
}

.picker :deep([data-highlighted]) {
  background: var(--accent-wash);
  box-shadow: inset 3px 0 var(--accent);
}

.code,
.gloss,
.ipa {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}

.code {
  text-align: right;
}

.gloss {
  font: 14px var(--font-ipa);
}
</style>
