import type { Page } from '@playwright/test'

/** Helpers for a probe. Probes are source text, as they run in the page and are timed by its clock. */
const helpers = `
  const ask = async (name, argument) => {
    const reply = await window.urform.request(name, argument)
    if (!reply.ok) throw new Error(reply.message)
    return reply.value
  }
  const frame = () => new Promise(requestAnimationFrame)
  const rowCount = () => Number(document.getElementById('lexicon-grid')?.ariaRowCount ?? 1) - 1
  const firstRow = () => document.querySelector('#lexicon-grid [role=rowgroup] [role=row]')?.textContent ?? ''
  const timed = async (action, isShown) => {
    const start = performance.now()
    await action()
    do {
      if (performance.now() - start > 300000) throw new Error('The result was never shown.')
      await frame()
    } while (!isShown())
    await new Promise((painted) => setTimeout(painted))
    return performance.now() - start
  }`

function probe<Result = number>(page: Page, body: string): Promise<Result> {
  return page.evaluate(`(async () => { ${helpers}\n${body} })()`)
}

/** Milliseconds from a request until the grid shows sets. */
export function untilFilled(page: Page, request: string, argument?: unknown): Promise<number> {
  return probe(
    page,
    `return timed(() => ask('${request}', ${JSON.stringify(argument)}), () => firstRow().trim())`,
  )
}

export function timeRequest(page: Page, request: string, argument?: unknown): Promise<number> {
  return probe(page, `return timed(() => ask('${request}', ${JSON.stringify(argument)}), () => true)`)
}

/** Replaces the first set's protoform with `text`. */
export function timeEdit(page: Page, text: string): Promise<number> {
  return probe(
    page,
    `const text = ${JSON.stringify(text)}
     const { project } = await ask('app.state')
     const edit = { kind: 'setCells', cells: [{ set: 1, column: project.node.proto, text }] }
     return timed(() => ask('lexicon.edit', edit), () => firstRow().includes(text))`,
  )
}

/** Types into the search field. The search must change the number of rows. */
export function timeSearch(page: Page, text: string): Promise<number> {
  return probe(
    page,
    `const field = document.querySelector('input[aria-label=Search]')
     const before = rowCount()
     field.focus()
     field.value = ${JSON.stringify(text)}
     return timed(
       () => field.dispatchEvent(new Event('input')),
       () => rowCount() !== before && (rowCount() === 0 || firstRow().trim()),
     )`,
  )
}

/** The milliseconds between frames, while the grid scrolls by three rows in each. */
export function frameTimes(page: Page, frames: number): Promise<number[]> {
  return probe(
    page,
    `let scroller = document.getElementById('lexicon-grid')
     while (!/auto|scroll/.test(getComputedStyle(scroller).overflowY)) scroller = scroller.parentElement
     const times = []
     for (let last = await frame(); times.length < ${frames}; last += times.at(-1)) {
       scroller.scrollTop += 84
       times.push((await frame()) - last)
     }
     if (scroller.scrollTop === 0) throw new Error('The grid did not scroll.')
     return times`,
  )
}

/** Takes back every later step, then times the undoing of the import. */
export function timeUndoOfImport(page: Page): Promise<number> {
  return probe(
    page,
    `while (!(await ask('app.state')).project.undo.startsWith('Import')) await ask('history.undo')
     return timed(() => ask('history.undo'), () => rowCount() === 0)`,
  )
}
