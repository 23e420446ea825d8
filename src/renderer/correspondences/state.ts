import { defineStore } from 'pinia'
import { ref, shallowRef, watch } from 'vue'
import { counted } from '../../core/counted.ts'
import type { TabOf } from '../../shared/workspace/screens.ts'
import type { ChangePreview, PatternChange, SetName } from '../../shared/correspondences/contract.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'
import { finishBeforeLeaving } from '../typing/unsaved.ts'

export type Tab = TabOf<'correspondences'>

/** Where the user is on the Correspondences screen, and the change that waits for a yes. */
export const useCorrespondences = defineStore('correspondences', () => {
  const workspace = useWorkspace()
  const messages = useMessages()
  const tab = ref<Tab>('patterns')
  /** The chosen cell of the table of proto-sounds. */
  const cell = shallowRef<{ proto: string; language: number } | null>(null)
  const pending = shallowRef<PatternChange | null>(null)
  /** The set whose alignment is being edited. */
  const aligning = shallowRef<SetName | null>(null)

  watch(
    () => workspace.project?.path,
    () => (tab.value = 'patterns'),
  )
  watch(
    [() => workspace.project?.path, () => workspace.target?.id],
    () => (cell.value = pending.value = aligning.value = null),
  )

  async function commit(change: PatternChange, { counts }: ChangePreview, offered = false): Promise<boolean> {
    const result = await messages.attempt(() => ask('correspondences.change', { change, offered }))
    const drafts = counts.draft + counts.accept
    if (result)
      messages.say(drafts > 0 ? `${result.label}: ${counted(drafts, 'draft')}.` : `${result.label}.`)
    return result !== undefined
  }

  /** Makes a change at once if it only adds drafts, and answers true. If it alters a protoform, it is previewed. */
  async function propose(change: PatternChange): Promise<boolean> {
    const preview = await messages.attempt(() => ask('correspondences.preview', { change, limit: 1 }))
    if (preview?.alters) pending.value = change
    return preview !== undefined && !preview.alters && commit(change, preview)
  }

  function showSound(proto: string, language: number): void {
    cell.value = { proto, language }
    tab.value = 'sounds'
    workspace.screen = 'correspondences'
  }

  return {
    ...{ tab, cell, pending, aligning, commit, showSound, nameOf: workspace.nameOf },
    propose: (change: PatternChange) => finishBeforeLeaving(propose(change)),
  }
})
