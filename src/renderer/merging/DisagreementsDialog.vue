<script setup lang="ts">
import { CircleAlert, Lock, Undo2 } from '@lucide/vue'
import { computed, ref, useTemplateRef, watch } from 'vue'
import type { DisagreementView } from '../../shared/merging/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import AppDialog from '../components/AppDialog.vue'
import EmptyState from '../components/EmptyState.vue'
import { shortcut } from '../workspace/wording.ts'
import DisagreementList from './DisagreementList.vue'
import OptionText from './OptionText.vue'
import { useQueue } from './queue.ts'
import { scrollAlong } from './scrolling.ts'
import { authorName, capitalised, dateAndTime, isOwn } from './wording.ts'

const emit = defineEmits<{ close: [] }>()
const workspace = useWorkspace()
const { all, position, current, authors, problem, outcome, canUndo, settle, undo } = useQueue()
const readOnly = computed(() => workspace.state?.readOnly ?? null)

const explanations: Record<DisagreementView['kind'], string> = {
  value: 'Both sides changed this. The version in force stays until you choose.',
  alignment: 'Both sides aligned this set. The version in force stays until you choose.',
  deletion:
    'One side deleted this, or merged it away, while the other worked on it. It stays until you choose.',
  rivals:
    'Each side entered a form. Both stay until you choose. A protoform that loses is superseded, a reflex deleted.',
}

/** The user's own is always on the left, so that one key always means the same. */
const sides = computed(() => {
  const [first, second] = current.value?.options ?? []
  return second && isOwn(second) && !isOwn(first!) ? ([1, 0] as const) : ([0, 1] as const)
})

function verbFor({ options }: DisagreementView, side: 0 | 1): string {
  if (options[side].deletes) return 'Delete it'
  if (options[side].mergedInto) return 'Merge it'
  return options.some(({ deletes, mergedInto }) => deletes || mergedInto) ? 'Keep it' : 'Take this'
}

const list = useTemplateRef('list')
const done = useTemplateRef('done')
const focus = (): void => (list.value ?? done.value)?.focus()
watch([list, () => all.value === undefined], focus, { flush: 'post' })

const options = useTemplateRef('options')
// In a long text, the first difference may lie out of view.
watch(
  () => current.value?.id,
  () => options.value?.querySelector('mark')?.scrollIntoView({ block: 'center', inline: 'nearest' }),
  { flush: 'post' },
)

async function take(choice: 0 | 1 | 'both'): Promise<void> {
  const shown = current.value
  if (!shown || readOnly.value || (choice === 'both' && !shown.canKeepBoth)) return
  const what = choice === 'both' ? 'Kept both' : `Sided with ${authorName(shown.options[choice])}`
  await settle({ disagreements: [shown.id], choice }, `${what} on ${shown.place}`)
  focus()
}

const chosenAuthor = ref<string | null>(null)
const author = computed(() => authors.value.find(({ authorId }) => authorId === chosenAuthor.value))

async function takeAll(): Promise<void> {
  const { disagreements, choice, name } = author.value!
  await settle({ disagreements, choice }, `Sided with ${name}`)
  chosenAuthor.value = null
  focus()
}

const takeBack = (): Promise<void> => undo().then(focus)

function goToSet(): void {
  if (!current.value?.set) return
  workspace.show('lexicon', current.value.set)
  emit('close')
}

function actionOf(event: KeyboardEvent): (() => unknown) | undefined {
  const { key, code, repeat, target } = event
  const letter = key.toLowerCase()
  if (event.ctrlKey || event.metaKey) return letter === 'z' && !event.shiftKey ? takeBack : undefined
  if (event.altKey || target instanceof HTMLSelectElement) return
  const steps = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10, Home: -Infinity, End: Infinity }[key]
  if (steps && !(target as Element).closest('.text')) return () => (position.value += steps)
  // The physical key is read too, because the digits need Shift on some keyboards.
  const side = sides.value.find((_, index) => key === `${index + 1}` || code === `Digit${index + 1}`)
  const choice = letter === 'b' ? 'both' : side
  if (choice !== undefined && !repeat) return () => take(choice)
  return letter === 'g' ? goToSet : undefined
}

function onKey(event: KeyboardEvent): void {
  const action = actionOf(event)
  if (action) event.preventDefault()
  action?.()
}
</script>

<template>
  <AppDialog title="Disagreements" width="1160px" @close="emit('close')" @keydown="onKey">
    <p v-if="readOnly" class="notice warn"><Lock />{{ readOnly }}</p>
    <div v-if="all && current" class="panes">
      <DisagreementList ref="list" v-model="position" :disagreements="all" />
      <section class="flex-column" aria-labelledby="disagreement">
        <div class="flex-row">
          <h3 id="disagreement" class="grow">{{ capitalised(current.subject) }}: {{ current.place }}</h3>
          <span class="soft count"
            >{{ (position + 1).toLocaleString('en') }} of {{ all.length.toLocaleString('en') }}</span
          >
        </div>
        <p class="soft">{{ explanations[current.kind] }}</p>
        <div ref="options" class="options" @scroll.capture="scrollAlong">
          <div
            v-for="(side, index) in sides"
            :key="index"
            class="option framed flex-column"
            role="group"
            :aria-label="authorName(current.options[side])"
          >
            <div class="byline flex-row">
              <p class="grow truncate">
                <b>{{ authorName(current.options[side]) }}</b>
                <time class="soft">{{ dateAndTime(current.options[side].time) }}</time>
              </p>
              <span v-if="side === 0" class="tag good">In force</span>
            </div>
            <div :key="current.id" class="text grow" tabindex="0">
              <OptionText
                :option="current.options[side]"
                :other="current.options[side ? 0 : 1]"
                :unit="current.unit"
              />
            </div>
            <button :disabled="readOnly !== null" :aria-keyshortcuts="`${index + 1}`" @click="take(side)">
              {{ verbFor(current, side) }} <kbd aria-hidden="true">{{ index + 1 }}</kbd>
            </button>
          </div>
        </div>
        <div class="more flex-row">
          <button
            v-if="current.canKeepBoth"
            :disabled="readOnly !== null"
            aria-keyshortcuts="B"
            @click="take('both')"
          >
            Keep both <kbd aria-hidden="true">B</kbd>
          </button>
          <span class="grow" />
          <button v-if="current.set" aria-keyshortcuts="G" @click="goToSet">
            Go to the set <kbd aria-hidden="true">G</kbd>
          </button>
        </div>
      </section>
    </div>
    <div v-else class="panes">
      <EmptyState v-if="all" title="No disagreements wait">
        If you and a colleague change the same thing, a merge keeps both versions here for you to choose from.
      </EmptyState>
    </div>
    <p v-if="problem" class="notice bad" role="alert"><CircleAlert />{{ problem }}</p>

    <template #actions>
      <template v-if="authors.length > 0 && !readOnly">
        <select v-model="chosenAuthor" aria-label="Author to side with">
          <option :value="null">Side with one author…</option>
          <option v-for="{ authorId, name, disagreements } in authors" :key="authorId" :value="authorId">
            {{ name }} · {{ disagreements.length.toLocaleString('en') }}
          </option>
        </select>
        <button :disabled="!author" @click="takeAll">Take all</button>
      </template>
      <p class="grow truncate outcome" role="status">{{ outcome }}</p>
      <button data-repeats :disabled="!canUndo" :title="shortcut('Z')" @click="takeBack">
        <Undo2 />Undo
      </button>
      <button ref="done" @click="emit('close')">Done</button>
    </template>
  </AppDialog>
</template>

<style scoped>
.panes {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr) minmax(0, 3.4fr);
  gap: 16px;
  height: 66vh;
  min-height: 240px;
}

.empty-state {
  grid-column: 1 / -1;
}

section {
  gap: 6px;
}

h3 {
  font: 700 17px/1.3 var(--font-ipa);
  overflow-wrap: anywhere;
}

.count {
  white-space: nowrap;
}

time {
  display: block;
  font-size: 12px;
}

.options {
  display: grid;
  flex: 1;
  grid-template: minmax(0, 1fr) / repeat(2, minmax(0, 1fr));
  gap: 12px;
  min-height: 0;
  margin-block: 4px;
}

.byline {
  padding: 4px 10px;
  border-bottom: 1px solid var(--line);
  background: var(--panel);
}

.text {
  padding: 8px 10px;
  overflow: auto;
  outline-offset: -2px;
}

.option > button {
  margin: 8px 10px 10px;
}

.more {
  min-height: 28px;
}

select {
  max-width: 260px;
}

.outcome {
  text-align: end;
}
</style>
