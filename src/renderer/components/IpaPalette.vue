<script setup lang="ts">
import { X } from '@lucide/vue'
import { useDraggable, useEventListener } from '@vueuse/core'
import { RovingFocusGroup, RovingFocusItem } from 'reka-ui'
import { computed, nextTick, ref, shallowRef, useTemplateRef, watch } from 'vue'
import { fromXsampa } from '../../core/phonology/xsampa.ts'
import { shortcut } from '../workspace/wording.ts'
import { palette, type PaletteSymbol } from './ipa/symbols.ts'
import { caretIn, isInPalette, returnTo, typeAt, type Caret } from './ipa/typing.ts'

/**
 * A button that opens a floating palette of IPA symbols with a line for X-SAMPA. Both write into the text field that
 * had the keyboard last, so a screen or a dialog needs only to show one of these. A field that ends its edit when it
 * loses the keyboard can ask `isInPalette` where the keyboard went.
 */
const open = ref(false)
const code = ref('')
const pointedAt = shallowRef<PaletteSymbol | null>(null)
const caret = shallowRef<Caret | null>(null)
const converted = computed(() => fromXsampa(code.value))

const root = useTemplateRef('root')
const line = useTemplateRef('line')
const { position, style } = useDraggable(useTemplateRef('panel'), {
  handle: useTemplateRef('handle'),
  preventDefault: true,
  containerElement: document.documentElement,
})
const panelHeight = 290
watch(open, () => (position.value = { x: 16, y: Math.max(0, innerHeight - panelHeight - 44) }))

function remember({ target }: FocusEvent): void {
  caret.value = caretIn(target) ?? caret.value
}
useEventListener(['focusin', 'focusout'], remember)

function enter(text: string): void {
  const place = caretIn(document.activeElement) ?? caret.value
  if (place?.field.isConnected) typeAt(place, text)
}

function enterConverted(): void {
  enter(converted.value)
  code.value = ''
}

function close(): void {
  open.value = false
  if (caret.value) returnTo(caret.value)
}

/** Escape closes the palette before it reaches the field, where it would discard what was just entered. */
async function onKey(event: KeyboardEvent): Promise<void> {
  if (!root.value?.isConnected || root.value.closest('dialog') !== document.querySelector('dialog:modal'))
    return
  if (event.key === 'Escape' && open.value && !event.isComposing) {
    event.preventDefault()
    event.stopPropagation()
    if (isInPalette(event.target)) close()
    else open.value = false
  } else if (event.key === 'k' && (event.ctrlKey || event.metaKey)) {
    event.preventDefault()
    open.value = true
    await nextTick()
    line.value?.focus()
  }
}
useEventListener('keydown', onKey, { capture: true })
</script>

<template>
  <div ref="root" data-ipa-palette>
    <button
      data-command="ipa"
      type="button"
      :aria-expanded="open"
      :title="`IPA palette and X-SAMPA (${shortcut('K')})`"
      @mousedown.prevent
      @click="open = !open"
    >
      <span class="ipa sign" aria-hidden="true">ʃə</span> IPA
    </button>
    <section
      v-if="open"
      ref="panel"
      class="palette"
      data-repeats
      aria-label="IPA palette"
      :style
      @keydown.stop
    >
      <header>
        <h3 ref="handle" class="grow">
          IPA
          <span v-if="pointedAt?.code" class="soft">
            X-SAMPA for <span class="ipa">{{ pointedAt.shown }}</span> is <kbd>{{ pointedAt.code }}</kbd>
          </span>
        </h3>
        <button type="button" class="quiet" aria-label="Close the palette" @mousedown.prevent @click="close">
          <X />
        </button>
      </header>
      <div class="line">
        <input
          ref="line"
          v-model="code"
          aria-label="X-SAMPA"
          placeholder="X-SAMPA, such as tS_ha:N"
          spellcheck="false"
          @keydown.enter.prevent="enterConverted"
        />
        <output class="ipa grow">{{ converted }}</output>
        <button type="button" :disabled="code === ''" @click="enterConverted">Insert <kbd>↵</kbd></button>
      </div>
      <RovingFocusGroup
        v-for="{ name, symbols } in palette"
        :key="name"
        role="toolbar"
        :aria-label="name"
        loop
      >
        <span class="soft name">{{ name }}</span>
        <RovingFocusItem
          v-for="symbol in symbols"
          :key="symbol.ipa"
          as="button"
          type="button"
          class="quiet ipa symbol"
          @mousedown.prevent
          @mouseenter="pointedAt = symbol"
          @focus="pointedAt = symbol"
          @click="enter(symbol.ipa)"
        >
          {{ symbol.shown }}
        </RovingFocusItem>
      </RovingFocusGroup>
    </section>
  </div>
</template>

<style scoped>
.sign {
  line-height: 1;
}

.palette {
  position: fixed;
  z-index: 20;
  padding: 4px 10px 10px;
  border: 1px solid var(--line-strong);
  border-radius: 8px;
  background: var(--paper);
  box-shadow: var(--shadow);
}

header,
.line,
[role='toolbar'] {
  display: flex;
  align-items: center;
}

h3 {
  height: 28px;
  line-height: 28px;
  cursor: move;
}

h3 > span {
  margin-left: 10px;
  font-weight: 400;
}

.line {
  gap: 10px;
  margin-bottom: 6px;
}

.line input {
  width: 220px;
}

.name {
  width: 76px;
  font-size: 12px;
}

button.symbol {
  width: 24px;
  padding: 0;
  font-size: 17px;
}
</style>
