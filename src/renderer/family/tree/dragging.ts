import { useEventListener, useRafFn } from '@vueuse/core'
import { type Ref, shallowRef } from 'vue'

export interface Drag {
  x: number
  y: number
  /** The language under the pointer; null over those that are not placed, and undefined elsewhere. */
  over: number | null | undefined
}

/** In pixels: how far the pointer moves before a press is a drag, and how near an edge it scrolls. */
const [threshold, edge] = [5, 36]

/** Dragging from an element with `data-language` to another, or to one with `data-unplaced`. Escape calls it off. */
export function useDragging(
  scroller: Readonly<Ref<HTMLElement | null>>,
  { begin, drop }: { begin(language: number): void; drop(parent: number | null): unknown },
): { drag: Ref<Drag | null>; press(event: PointerEvent): void } {
  const drag = shallowRef<Drag | null>(null)
  let pressed: { x: number; y: number; language: number } | null = null

  function languageAt(x: number, y: number): Drag['over'] {
    const element = document.elementFromPoint(x, y)
    if (element?.closest('[data-unplaced]')) return null
    return Number(element?.closest<HTMLElement>('[data-language]')?.dataset.language) || undefined
  }
  const moveTo = (x: number, y: number): Drag => (drag.value = { x, y, over: languageAt(x, y) })

  const scrolling = useRafFn(
    ({ delta }) => {
      if (!drag.value || !scroller.value) return
      const { x, y } = drag.value
      const { top, bottom, right } = scroller.value.getBoundingClientRect()
      const beyond = Math.min(0, y - top - edge) + Math.max(0, y - bottom + edge)
      if (beyond === 0 || x > right) return
      scroller.value.scrollTop += (beyond * delta) / 40
      moveTo(x, y)
    },
    { immediate: false },
  )

  function press({ button, target, clientX: x, clientY: y }: PointerEvent): void {
    const language = Number((target as Element).closest<HTMLElement>('[data-language]')?.dataset.language)
    pressed = button === 0 && language ? { x, y, language } : null
  }

  function end(): void {
    pressed = drag.value = null
    scrolling.pause()
  }

  useEventListener('pointermove', ({ clientX: x, clientY: y }) => {
    if (!pressed || (!drag.value && Math.hypot(x - pressed.x, y - pressed.y) < threshold)) return
    if (!drag.value) begin(pressed.language)
    moveTo(x, y)
    scrolling.resume()
  })
  useEventListener('pointerup', () => {
    const [over, from] = [drag.value?.over, pressed?.language]
    end()
    if (over !== undefined && over !== from) drop(over)
  })
  useEventListener(['pointercancel', 'blur'], end)
  useEventListener('keydown', ({ key }) => key === 'Escape' && end())
  return { drag, press }
}
