const textField = "textarea, input:is(:not([type]), [type='text'], [type='search']), [contenteditable]"

export function isInPalette(target: EventTarget | null): boolean {
  return target instanceof Element && target.closest('[data-ipa-palette]') !== null
}

/** A field and the place in it where text goes. */
export interface Caret {
  field: HTMLElement
  /** Kept for editable elements, which unlike inputs forget their selection. */
  range?: Range
}

/** The caret in `target`, if that is a text field outside the palette. */
export function caretIn(target: EventTarget | null): Caret | null {
  if (!(target instanceof HTMLElement) || !target.matches(textField) || isInPalette(target)) return null
  const selection = getSelection()
  const ranged = target.isContentEditable && selection !== null && selection.rangeCount > 0
  return { field: target, range: ranged ? selection.getRangeAt(0).cloneRange() : undefined }
}

/** Gives the keyboard back to a field, with its caret where it was. */
export function returnTo({ field, range }: Caret): void {
  if (document.activeElement === field) return
  field.focus({ preventScroll: true })
  if (!range || !field.contains(range.startContainer)) return
  getSelection()?.setBaseAndExtent(
    range.startContainer,
    range.startOffset,
    range.endContainer,
    range.endOffset,
  )
}

/** Enters text as if it were typed, so that the field's listeners and its Undo see it. */
export function typeAt(caret: Caret, text: string): void {
  returnTo(caret)
  if (text !== '') document.execCommand('insertText', false, text)
}
