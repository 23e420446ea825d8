import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'
import { shortcut } from '../workspace/wording.ts'
import { holdTyping } from '../typing/type-ahead.ts'
import type { Lexicon } from './state.ts'

export interface SetActions {
  add(): Promise<void>
  /** Merges the selected sets; if only one is selected, asks for the other. */
  merge(): Promise<void>
  /** Merges sets into the first of them. */
  mergeSets(sets: number[]): Promise<void>
  remove(): Promise<void>
}

/** What can be done to whole sets. None asks for confirmation, since each can be undone. */
export function useSetActions({
  selected,
  dialog,
  goTo,
  refresh,
  select,
  revealCursor,
}: Lexicon): SetActions {
  const workspace = useWorkspace()
  const messages = useMessages()

  function announce(label: string): void {
    messages.say(`${label}: done. ${shortcut('Z')} takes it back.`)
  }

  const add = (): Promise<void> =>
    holdTyping(async () => {
      const result = await workspace.edit({ kind: 'addSet' })
      return result?.created !== undefined && goTo(result.created, 'gloss')
    })

  const mergeSets = ([into, ...sets]: number[]): Promise<void> =>
    holdTyping(async () => {
      const result = into && (await workspace.edit({ kind: 'mergeSets', into, sets }))
      if (!result) return false
      announce(result.label)
      return goTo(into)
    })

  async function merge(): Promise<void> {
    if (selected.value.length > 1) await mergeSets(selected.value)
    else if (selected.value.length === 1) dialog.value = 'merge'
  }

  const remove = (): Promise<void> =>
    holdTyping(async () => {
      const result =
        selected.value.length > 0 && (await workspace.edit({ kind: 'removeSets', sets: selected.value }))
      if (!result) return false
      announce(result.label)
      await refresh()
      select({})
      return revealCursor.trigger({ focus: true })
    })

  return { add, merge, mergeSets, remove }
}
