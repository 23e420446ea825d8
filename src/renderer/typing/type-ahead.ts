import { nextTick } from 'vue'

/** A key, text from the clipboard, or the wish to put some there. */
type Stroke = KeyboardEventInit | { pasted: string } | { takes: 'copy' | 'cut' }

const strokes: Stroke[] = []
let holds = 0
/** Resolves once nothing is held any more. */
let hold: (PromiseWithResolvers<void> & { focused: Element | null }) | null = null

/** A real field takes the text meanwhile, so that dead keys and input methods work. It also covers the page from clicks. */
const buffer = Object.assign(document.createElement('textarea'), {
  className: 'type-ahead',
  ariaLabel: 'Please wait',
})

/**
 * For `work` that takes a moment to put the keyboard where the next keys belong. What is typed meanwhile is held, and
 * then goes there in order. If `work` fails or answers `false`, there is no such place, and it goes nowhere.
 */
export async function holdTyping(work: () => Promise<unknown>): Promise<void> {
  if (document.querySelector('dialog:modal')) return void (await work())
  if (holds++ === 0) {
    hold = { ...(hold ?? Promise.withResolvers()), focused: document.activeElement }
    document.body.append(buffer)
    buffer.focus({ preventScroll: true })
  }
  let isPlaced = false
  try {
    isPlaced = (await work()) !== false
  } finally {
    await nextTick()
    takeText()
    if (!isPlaced) strokes.length = 0
    if (--holds === 0) await release()
  }
}

/** Resolves when all that was typed has reached its place. */
export async function typingDelivered(): Promise<void> {
  await hold?.promise
}

/** Tells that `text` has only now reached the clipboard, so a paste that is still held was meant for it. */
export function noteCopied(text: string): void {
  for (const stroke of strokes) if ('pasted' in stroke) stroke.pasted = text
}

async function release(): Promise<void> {
  if (document.activeElement === buffer && hold?.focused instanceof HTMLElement)
    hold.focused.focus({ preventScroll: true })
  buffer.remove()
  // Only microtasks lie between the strokes, so no new key can come between. A stroke may start another hold.
  while (holds === 0 && strokes.length > 0) {
    replay(strokes.shift()!)
    await nextTick()
  }
  if (holds > 0) return
  hold?.resolve()
  hold = null
}

function takeText(): void {
  strokes.push(...[...buffer.value].map((key) => ({ key })))
  buffer.value = ''
}

/** What a key does in a text field by itself. The browser leaves that out for an event that a page has made. */
const defaults: Record<string, (field: Element) => unknown> = {
  Backspace: () => document.execCommand('delete'),
  Delete: () => document.execCommand('forwardDelete'),
  Enter: (field) =>
    field instanceof HTMLInputElement ? field.form?.requestSubmit() : document.execCommand('insertLineBreak'),
  ArrowLeft: () => getSelection()?.modify('move', 'left', 'character'),
  ArrowRight: () => getSelection()?.modify('move', 'right', 'character'),
  Home: () => getSelection()?.modify('move', 'backward', 'lineboundary'),
  End: () => getSelection()?.modify('move', 'forward', 'lineboundary'),
}

function replay(stroke: Stroke): void {
  const target = document.activeElement ?? document.body
  const flags = { bubbles: true, cancelable: true }
  if ('takes' in stroke) return void target.dispatchEvent(new ClipboardEvent(stroke.takes, flags))
  if ('pasted' in stroke) {
    const clipboardData = new DataTransfer()
    clipboardData.setData('text/plain', stroke.pasted)
    if (target.dispatchEvent(new ClipboardEvent('paste', { ...flags, clipboardData })))
      document.execCommand('insertText', false, stroke.pasted)
    return
  }
  const { key = '', ctrlKey, metaKey } = stroke
  if (!target.dispatchEvent(new KeyboardEvent('keydown', { ...flags, ...stroke })) || ctrlKey || metaKey)
    return
  if ([...key].length === 1) document.execCommand('insertText', false, key)
  else defaults[key]?.(target)
}

function onKey(event: KeyboardEvent): void {
  if (holds === 0) return
  event.stopImmediatePropagation()
  buffer.focus({ preventScroll: true })
  const { key, code, shiftKey, ctrlKey, metaKey, altKey, repeat } = event
  // AltGr comes as Ctrl with Alt, and makes text.
  const isCommand = metaKey || (ctrlKey && !altKey)
  const isNamed = key in defaults || /^(Tab|Escape|Arrow.+|Page.+|F\d+)$/.test(key)
  if (event.isComposing || !(isCommand || isNamed)) return
  // A shortcut may be the menu's, which a prevented key would not reach.
  if (isNamed) event.preventDefault()
  takeText()
  strokes.push({ key, code, shiftKey, ctrlKey, metaKey, altKey, repeat })
}

addEventListener('keydown', onKey, { capture: true })
buffer.addEventListener('paste', (event) => {
  event.preventDefault()
  takeText()
  strokes.push({ pasted: event.clipboardData?.getData('text/plain') ?? '' })
})
for (const takes of ['copy', 'cut'] as const) {
  buffer.addEventListener(takes, () => {
    takeText()
    strokes.push({ takes })
  })
}
