import { useMessages } from '../../app/messages.ts'
import { useWorkspace } from '../../app/workspace.ts'
import { cellText, counted } from '../cells.ts'
import { readSets } from '../rows.ts'
import type { CellRange } from '../selection.ts'
import type { Lexicon } from '../state.ts'
import { copyCells, parseCells } from './clipboard.ts'

export interface RangeActions {
  copy(): Promise<void>
  cut(): Promise<void>
  clear(): Promise<void>
  /** One value fills the selection; a block is laid down from the selection's top left corner. */
  paste(text: string): Promise<void>
}

/** What can be done to the selected cells. Each change is one step of the history. */
export function useRangeActions({ ids, columns, range, select }: Lexicon): RangeActions {
  const workspace = useWorkspace()
  const messages = useMessages()

  function contents({ top, bottom, left, right }: CellRange) {
    return {
      sets: ids.value.slice(top, bottom + 1),
      keys: columns.value.slice(left, right + 1).map(({ key }) => key),
    }
  }
  type Contents = ReturnType<typeof contents>

  async function write(
    { sets, keys }: Contents,
    textAt: (row: number, column: number) => string,
  ): Promise<void> {
    const cells = sets.flatMap((set, row) =>
      keys.map((column, index) => ({ set, column, text: textAt(row, index) })),
    )
    if (cells.length > 0) await workspace.edit({ kind: 'setCells', cells })
  }

  async function copy({ sets, keys }: Contents): Promise<boolean> {
    const views = await messages.attempt(() => readSets(sets))
    if (!views) return false
    const copied = copyCells(views.map((set) => keys.map((key) => cellText(set, key))))
    if (copied) messages.say(`Copied ${counted(sets.length * keys.length, 'cell')}.`)
    else messages.fail(new Error('The cells could not be copied. Select fewer, or export the lexicon.'))
    return copied
  }

  /** A set keeps its ID when its row is cleared. */
  function clear({ sets, keys }: Contents): Promise<void> {
    return write({ sets, keys: keys.filter((key) => key !== 'code') }, () => '')
  }

  async function paste(text: string): Promise<void> {
    const block = parseCells(text)
    const width = block.reduce((widest, row) => Math.max(widest, row.length), 0)
    if (width === 0) return
    if (block.length === 1 && width === 1) return write(contents(range.value), () => block[0]?.[0] ?? '')
    const { top, left } = range.value
    const area = { top, left, bottom: top + block.length - 1, right: left + width - 1 }
    if (area.right >= columns.value.length || area.bottom >= ids.value.length) {
      const size = `${counted(block.length, 'row')} by ${counted(width, 'column')}`
      return messages.fail(new Error(`Nothing was pasted: ${size} do not fit from this cell on.`))
    }
    select({ row: top, column: left })
    select({ row: area.bottom, column: area.right }, true)
    await write(contents(area), (row, column) => block[row]?.[column] ?? '')
  }

  return {
    copy: async () => void (await copy(contents(range.value))),
    clear: () => clear(contents(range.value)),
    async cut() {
      const chosen = contents(range.value)
      if (await copy(chosen)) await clear(chosen)
    },
    paste,
  }
}
