<script setup lang="ts">
import { clamp } from '@vueuse/core'
import { computed, ref, shallowRef, useTemplateRef, watch } from 'vue'
import { counted } from '../../../core/counted.ts'
import { isStanding } from '../../../core/lexicon/dataset.ts'
import { starred } from '../../../core/phonology/segments.ts'
import type { SetView } from '../../../shared/lexicon/contract.ts'
import { useAnswer } from '../../app/answers.ts'
import { ask } from '../../app/api.ts'
import { useWorkspace } from '../../app/workspace.ts'
import AppDialog from '../../components/AppDialog.vue'
import VirtualRows from '../../components/VirtualRows.vue'
import { useLexicon } from '../state.ts'

/** Asks for a set other than those in `except`. With `offerNew`, a pick of null stands for a new set. */
const { except } = defineProps<{ title: string; except: number[]; offerNew?: boolean }>()
const emit = defineEmits<{ pick: [set: number | null]; close: [] }>()
const workspace = useWorkspace()
const { revealCursor } = useLexicon()
const search = ref('')

const found = useAnswer(
  async (search) => ({
    search,
    ids: (await ask('lexicon.findSets', search)).filter((id) => !except.includes(id)),
  }),
  { argument: () => search.value },
)
const ids = computed(() => found.value?.ids ?? [])
const drawn = shallowRef<number[]>([])
const sets = useAnswer(async (ids) => new Map((await ask('lexicon.sets', ids)).map((set) => [set.id, set])), {
  argument: () => drawn.value,
})

const rows = useTemplateRef<{ scrollTo(index: number): void }>('rows')
const highlighted = ref(0)
const steps: Record<string, number> = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10 }
/** Enter was pressed before the list for the typed text had come. */
let isPicking = false

function highlight(index: number): void {
  highlighted.value = clamp(index, 0, Math.max(0, ids.value.length - 1))
  rows.value?.scrollTo(highlighted.value)
}

function pickHighlighted(): void {
  const id = ids.value[highlighted.value]
  isPicking = found.value?.search !== search.value
  if (!isPicking && id !== undefined) pick(id)
}

function onKey(event: KeyboardEvent): void {
  const step = steps[event.key]
  if (event.isComposing || (!step && event.key !== 'Enter')) return
  event.preventDefault()
  if (step) highlight(highlighted.value + step)
  else pickHighlighted()
}

watch(
  found,
  () => {
    highlight(0)
    if (isPicking) pickHighlighted()
  },
  { flush: 'post' },
)

function formsOf({ members }: SetView): string {
  const standing = members.filter(isStanding)
  return standing
    .map(({ form }) => (form.language === workspace.target?.id ? starred(form.text) : form.text))
    .join(', ')
}

function close(): void {
  emit('close')
  void revealCursor.trigger({ focus: true })
}

function pick(set: number | null): void {
  emit('pick', set)
  close()
}
</script>

<template>
  <AppDialog :title width="620px" @close="close">
    <input
      v-model="search"
      role="combobox"
      aria-label="Find a set"
      aria-controls="found-sets"
      aria-expanded="true"
      :aria-activedescendant="drawn.includes(ids[highlighted] ?? 0) ? `found-set-${highlighted}` : undefined"
      placeholder="Gloss, form or ID"
      @keydown="onKey"
    />
    <div id="found-sets" class="sets" role="listbox" aria-label="Sets" data-scrolls>
      <VirtualRows
        ref="rows"
        v-slot="{ item: id, index }"
        :items="ids"
        tag="div"
        :height="28"
        @drawn="drawn = $event"
      >
        <div
          :id="`found-set-${index}`"
          role="option"
          :aria-selected="index === highlighted"
          @pointermove="highlighted = index"
          @click="pick(id)"
        >
          <template v-if="sets?.has(id)">
            <span class="soft code truncate">{{ sets.get(id)!.code }}</span>
            <span class="gloss truncate">{{ sets.get(id)!.gloss }}</span>
            <span class="ipa truncate">{{ formsOf(sets.get(id)!) }}</span>
          </template>
        </div>
      </VirtualRows>
    </div>
    <template #actions>
      <span v-if="found" class="soft grow" role="status">
        {{ ids.length > 0 ? counted(ids.length, 'set') : 'No other set matches. Try fewer letters.' }}
      </span>
      <button v-if="offerNew" @click="pick(null)">A new set</button>
      <button @click="close">Cancel</button>
    </template>
  </AppDialog>
</template>

<style scoped>
.sets {
  height: 340px;
}

[role='option'] {
  height: 28px;
  display: grid;
  grid-template-columns: 52px 130px minmax(0, 1fr);
  align-items: baseline;
  gap: 10px;
  padding: 2px 6px;
  cursor: pointer;
}

[aria-selected='true'] {
  background: var(--accent-wash);
  box-shadow: inset 3px 0 var(--accent);
}

.code {
  text-align: right;
}

.gloss {
  font: 14px var(--font-ipa);
}
</style>
