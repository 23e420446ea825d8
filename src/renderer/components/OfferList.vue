<script setup lang="ts" generic="Offer">
import { useId, useTemplateRef, watch } from 'vue'
import { useIsShown } from '../app/shown.ts'
import { listSteps } from './list-steps.ts'

/**
 * A list of offers beside the reasons for the chosen one. The style's `--columns` are those of a row, and its
 * `--panes` those of the list and the reasons. Keys that do not move in the list are handed on.
 */
const { offers, chosen, keyOf } = defineProps<{
  label: string
  offers: readonly Offer[]
  chosen: Offer
  keyOf: (offer: Offer) => string | number
}>()
const emit = defineEmits<{ choose: [offer: Offer]; open: [offer: Offer]; press: [event: KeyboardEvent] }>()
defineSlots<{ head(): unknown; row(props: { offer: Offer }): unknown; end?(): unknown; default(): unknown }>()

const prefix = useId()
const listbox = useTemplateRef('listbox')
const isShown = useIsShown()
const idOf = (offer: Offer): string => `${prefix}-${encodeURIComponent(keyOf(offer))}`
const focus = (): void => listbox.value?.focus()
defineExpose({ focus })

watch(
  () => idOf(chosen),
  (id) => document.getElementById(id)?.scrollIntoView({ block: 'nearest' }),
  { flush: 'post' },
)
watch([listbox, isShown], () => document.activeElement?.matches('body, [role=tab]') && focus(), {
  flush: 'post',
})

function press(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey) return
  const step = listSteps[event.key]
  if (step === undefined) return emit('press', event)
  event.preventDefault()
  emit('choose', offers[Math.max(0, Math.min(offers.indexOf(chosen) + step, offers.length - 1))]!)
}
</script>

<template>
  <div class="panes">
    <div class="scroller">
      <div class="row head soft" aria-hidden="true"><slot name="head" /></div>
      <ul
        ref="listbox"
        role="listbox"
        tabindex="0"
        :aria-label="label"
        :aria-activedescendant="idOf(chosen)"
        @keydown="press"
      >
        <li
          v-for="offer in offers"
          :id="idOf(offer)"
          :key="keyOf(offer)"
          class="row"
          role="option"
          :aria-selected="offer === chosen"
          @click="emit('choose', offer)"
          @dblclick="emit('open', offer)"
        >
          <slot name="row" :offer />
        </li>
      </ul>
      <slot name="end" />
    </div>
    <slot />
  </div>
</template>

<style scoped>
.panes {
  display: grid;
  min-height: 0;
  flex: 1;
  grid-template: minmax(0, 1fr) / var(--panes, minmax(0, 3fr) minmax(0, 2fr));
}

.scroller {
  overflow: auto;
  scroll-padding-top: 30px;
}

ul {
  list-style: none;
  outline: none;
}

.row {
  display: grid;
  min-height: 28px;
  grid-template-columns: var(--columns);
  align-items: center;
  gap: 0 10px;
  padding-inline: 12px;
  border-bottom: 1px solid var(--line);
  cursor: default;
}

.head {
  position: sticky;
  top: 0;
  border-color: var(--line-strong);
  background: var(--paper);
  font-size: 12px;
}

[aria-selected='true'] {
  background: var(--accent-wash);
  box-shadow: inset 3px 0 var(--accent);
}

ul:focus-visible [aria-selected='true'] {
  outline: 2px solid var(--accent);
  outline-offset: -2px;
}

:slotted(.end) {
  padding: 12px;
}
</style>
