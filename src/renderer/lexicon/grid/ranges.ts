import { counted } from '../../../core/counted.ts'
import type { Column } from '../../../shared/lexicon/edits.ts'
import { useMessages } from '../../app/messages.ts'
import { useWorkspace } from '../../app/workspace.ts'
import { cellText, membersIn } from '../cells.ts'
import { readSets } from '../rows.ts'
import type { CellRange } from '../selection.ts'
import type { Lexicon } from '../state.ts'
import { type CopiedCell, copyCells, pastedCells } from './clipboard.ts'

interface Contents {
  sets: number[]
  keys: Column[]
}

export interface RangeActions {
  copy(): Promise<void>
  cut(): Promise<void>
  clear(): Promise<void>
  /** One value fills the selection; a block is laid down from the selection's top left corner, and adds the sets it needs. */
  paste(text: string): Promise<void>
}

/** What can be done to the selected cells. Each change is one step of the history. */
export function useRangeActions({ ids, columns, range }: Lexicon): RangeActions {
  const workspace = useWorkspace()
  const messages = useMessages()
  const project = (): string => workspace.project?.path ?? ''

  function contents({ top, bottom, left, right }: CellRange): Contents {
    return {
      sets: ids.value.slice(top, bottom + 1),
      keys: columns.value.slice(left, right + 1).map(({ key }) => key),
    }
  }

  async function fill({ sets, keys }: Contents, cell: CopiedCell): Promise<void> {
    const cells = sets.flatMap((set) => keys.map((column) => ({ set, column, ...cell })))
    if (cells.length > 0) await workspace.edit({ kind: 'setCells', cells })
  }

  async function copy({ sets, keys }: Contents, cuts = false): Promise<boolean> {
    const views = await messages.attempt(() => readSets(sets))
    if (!views) return false
    const block = views.map((set) =>
      keys.map((key) => ({
        text: cellText(set, key),
        cut: cuts && typeof key === 'number' ? membersIn(set, key).map(({ id }) => id) : undefined,
      })),
    )
    const copied = copyCells(block, project())
    if (copied) messages.say(`Copied ${counted(sets.length * keys.length, 'cell')}.`)
    else messages.fail(new Error('The cells could not be copied. Select fewer, or export the lexicon.'))
    return copied
  }

  /** A set keeps its ID when its row is cleared. */
  function clear({ sets, keys }: Contents): Promise<void> {
    return fill({ sets, keys: keys.filter((key) => key !== 'code') }, { text: '' })
  }

  async function paste(text: string): Promise<void> {
    const { block, doubt } = pastedCells(text, project())
    const width = block.reduce((widest, row) => Math.max(widest, row.length), 0)
    if (width === 0) return
    if (block.length === 1 && width === 1 && range.value.top < ids.value.length)
      return fill(contents(range.value), block[0]![0]!)
    const { top, left } = range.value
    const area = { top, left, bottom: top + block.length - 1, right: left + width - 1 }
    const { sets, keys } = contents(area)
    if (keys.length < width) {
      const room = `only ${counted(keys.length, 'column')} from this cell on`
      return messages.fail(`Nothing was pasted: the clipboard has ${width} columns, and the grid ${room}.`)
    }
    if (width > 1 && columns.value[area.right]?.isListed)
      return messages.fail(
        `Nothing was pasted: the clipboard has ${width} columns. Choose “A column for each language” under View, to see where they go.`,
      )
    const rows = block.map((row) => keys.map((column, index) => ({ column, text: '', ...row[index] })))
    const cells = sets.flatMap((set, index) => rows[index]?.map((cell) => ({ set, ...cell })) ?? [])
    const newSets = rows.slice(sets.length).filter((row) => row.some(({ text }) => text.trim() !== ''))
    const result = await workspace.edit({ kind: 'setCells', cells, newSets })
    if (!result) return
    const added = newSets.length > 0 ? `, adding ${counted(newSets.length, 'set')}` : ''
    const pasted = `Pasted ${counted(block.length * width, 'cell')}${added}.`
    messages.say([pasted, result.notice, doubt].filter(Boolean).join(' '))
  }

  return {
    copy: async () => void (await copy(contents(range.value))),
    clear: () => clear(contents(range.value)),
    async cut() {
      const chosen = contents(range.value)
      if (await copy(chosen, true)) await clear(chosen)
    },
    paste,
  }
}
