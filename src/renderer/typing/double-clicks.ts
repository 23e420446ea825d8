/**
 * Makes a double click on a button count once, also where its first click has put another button under the pointer.
 * A button that is meant to be pressed in quick succession has, or lies in, an element with `data-repeats`.
 */
export function ignoreSecondClicks(): void {
  addEventListener(
    'click',
    (event) => {
      const button = (event.target as Element).closest('button, [role=menuitem]')
      if (event.detail < 2 || !button || button.closest('[data-repeats]')) return
      event.preventDefault()
      event.stopImmediatePropagation()
    },
    { capture: true },
  )
}
