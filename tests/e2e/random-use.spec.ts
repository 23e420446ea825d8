// A seeded user who types ahead, pauses, pastes, clicks twice, changes screens and restarts, while audits and refits
// end in the background. URFORM_FUZZ makes the run so many times longer, and URFORM_SEED chooses another.
import { expect, test } from '@playwright/test'
import { Random } from '../../src/core/math/random.ts'
import { fuzzed } from '../support/fuzz.ts'
import { withSlow } from '../support/slow.ts'
import { cell, columns, keys, launchSlow, quit, reviewAll, storedSets, toyProject } from './support/typing.ts'

const steps = fuzzed(withSlow ? 16 : 8)
/** These sets have no protoform, and only Review gives them one. The grid leaves their forms alone. */
const openSets = 8
const typable = ['gloss', 'North', 'South', 'West', 'note']

test('every character is stored where it was typed, and nothing is decided unasked', async () => {
  test.setTimeout(120_000 + steps * 6000)
  const random = new Random(Number(process.env.URFORM_SEED ?? 1))
  const pick = <Item>(items: readonly Item[]) => items[random.int(items.length)]
  const project = toyProject(32, openSets)
  const meant = await storedSets(project)
  const blank = { gloss: '', Proto: '', North: '', South: '', West: '', note: '', deferred: false }
  let running = await launchSlow(project)
  let screen = 'lexicon'
  let hasQueue = false
  const log: string[] = []

  const press = (script: string) => (log.push(script), keys(running.page, script))
  const button = (name: string | RegExp) => running.page.getByRole('button', { name, exact: true })
  // Most of these letters are commands in Review.
  const word = () => Array.from({ length: 2 + random.int(4) }, () => pick([...'adrenpadrŋá'])).join('')
  const pause = () => running.page.waitForTimeout(pick([0, 0, 0, 0, 0, 60, 200, 400]))

  /** Types or pastes a word, perhaps with a slip and a pause in it. */
  async function enter(mayPaste = true) {
    const [start, end] = [word(), word()]
    await press(random.next() < 0.2 ? `${start}x{Backspace}` : start)
    await pause()
    if (mayPaste && random.next() < 0.25) {
      await running.setClipboard(end)
      await press('{Control+v}')
    } else await press(end)
    return start + end
  }

  /** Adds to a note, at times with a pause that is long enough for it to be stored meanwhile. */
  async function addToNote(set) {
    if (set.note) await press(' ')
    const first = await enter()
    await press(' ')
    if (random.next() < 0.3) await running.page.waitForTimeout(2000)
    set.note = `${set.note} ${first} ${await enter()}`.trim()
  }

  async function inGrid(row: number, column: string) {
    if (screen !== 'lexicon') await press('{Control+1}')
    screen = 'lexicon'
    const steps = '{ArrowDown}'.repeat(row) + '{ArrowRight}'.repeat(columns.indexOf(column))
    await press(`{Control+Home}${steps}`)
  }

  async function inReview(row: number) {
    if (!hasQueue) {
      await reviewAll(running.page)
    } else if (screen !== 'review') await press('{Control+3}')
    ;[screen, hasQueue] = ['review', true]
    const queue = running.page.getByRole('listbox', { name: 'Queue' })
    await expect(queue.getByRole('option').first()).toHaveAttribute('aria-setsize', String(meant.length))
    await press(`{Home}${'{ArrowDown}'.repeat(row)}`)
  }

  /** As a user does before deciding. N and Escape wait for the set, as looking at it would. */
  async function lookAt(row: number) {
    await inReview(row)
    await press('n{Escape}')
    await expect(running.page.getByRole('heading', { level: 1, name: `‘${meant[row].gloss}’` })).toBeVisible()
    await expect(button(/^Accept \*/)).toBeEnabled()
    await expect(running.page.getByRole('listbox', { name: 'Queue' })).toBeFocused()
  }

  async function typeRow(set) {
    set.gloss = await enter()
    await press('{Tab}{Tab}')
    set.North = await enter()
    await press(pick(['{Enter}', '{Tab}{Enter}']))
  }

  const anyRow = () => random.int(meant.length)
  const laterRow = () => openSets + random.int(meant.length - openSets)
  const actions: Record<string, () => Promise<unknown>> = {
    async overtype() {
      const [row, column] = [laterRow(), pick(typable)]
      await inGrid(row, column)
      meant[row][column] = await enter()
      await press(pick(['{Enter}', '{ArrowUp}', '{Shift+Enter}']))
      if (random.next() < 0.5) return
      await inGrid(row, column)
      await press('{F2}')
      meant[row][column] += await enter()
      await press('{Enter}')
    },
    async paste() {
      const [row, text] = [laterRow(), [word(), word()]]
      await inGrid(row, 'South')
      await running.setClipboard(text.join('\t'))
      await press('{Control+v}')
      ;[meant[row].South, meant[row].West] = text
    },
    async addByKey() {
      await inGrid(anyRow(), 'West')
      await press('{Control+Enter}')
      for (let count = random.int(3); count >= 0; count--) await typeRow(meant[meant.push({ ...blank }) - 1])
    },
    async addByDoubleClick() {
      await inGrid(0, 'gloss')
      await button('Add set').dblclick({ delay: pick([0, 300]) })
      await typeRow(meant[meant.push({ ...blank }) - 1])
    },
    async deleteByDoubleClick() {
      const row = meant.length - 1
      if (row < 32) return
      await inGrid(row, 'gloss')
      await expect(running.page.getByRole('heading', { level: 2, name: meant[row].gloss })).toBeVisible()
      await button('Delete set').dblclick({ delay: pick([0, 300]) })
      meant.pop()
    },
    async noteInInspector() {
      const row = random.int(20)
      await inGrid(0, 'gloss')
      await cell(running.page, row, 'gloss').click()
      const note = running.page.getByLabel('Note on the set')
      await expect(
        running.page.getByRole('heading', { level: 2, name: `‘${meant[row].gloss}’` }),
      ).toBeVisible()
      await expect(note).toHaveValue(new RegExp(`^${meant[row].note} ?$`))
      await note.click()
      await press('{Control+End}')
      await addToNote(meant[row])
      if (random.next() < 0.2) return restart()
      await cell(running.page, random.int(20), 'gloss').click()
    },
    async noteInReview() {
      const row = anyRow()
      await inReview(row)
      await press('n')
      await addToNote(meant[row])
      if (random.next() < 0.15) return restart()
      const key = pick(['{Enter}', '{Escape}', '{Control+1}'])
      if (key === '{Control+1}') screen = 'lexicon'
      await press(key)
    },
    async decideAndNote() {
      const row = random.int(openSets)
      await lookAt(row)
      const accepts = random.next() < 0.5
      if (accepts)
        await (random.next() < 0.5 ? press('a') : button(/^Accept \*/).dblclick({ delay: pick([0, 300]) }))
      else await press('d')
      const movesOn = accepts || !meant[row].deferred
      meant[row].deferred = !accepts && !meant[row].deferred
      if (accepts) meant[row].Proto = expect.stringMatching(/^[^;[]+$/)
      await press('n')
      await addToNote(meant[movesOn ? row + 1 : row])
      await press('{Enter}')
    },
    async auditMeanwhile() {
      const row = anyRow()
      await inReview(row)
      if (!(await button('Audit the protoforms…').isEnabled())) return
      await button('Audit the protoforms…').click()
      await button('Start the audit').click()
      await expect(button('Audit the protoforms…')).toBeDisabled()
      await press('n')
      await addToNote(meant[row])
      await press('{Enter}')
    },
  }

  /** Leaves with the keyboard still in a field, and compares. */
  async function restart(isLast = false) {
    log.push('quit')
    await running.app.evaluate(({ dialog }) => void (dialog.showMessageBox = async () => ({ response: 1 })))
    await quit(running)
    expect(await storedSets(project), log.slice(-150).join(' ')).toEqual(meant)
    ;[screen, hasQueue] = ['lexicon', false]
    if (!isLast) running = await launchSlow(project)
  }

  for (let step = 0; step < steps; step++) {
    const name = pick(Object.keys(actions))
    log.push(`\n${step} ${name}:`)
    await test.step(`${step} ${name}`, actions[name])
  }
  await restart(true)
})
