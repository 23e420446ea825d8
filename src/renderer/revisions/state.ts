import { defineStore } from 'pinia'
import { shallowRef, watch } from 'vue'
import type { Revision } from '../../core/revisions/revision.ts'
import { useWorkspace } from '../app/workspace.ts'

/** The dialog that revises a proto-sound. */
export const useRevising = defineStore('revising', () => {
  const workspace = useWorkspace()
  /** What it was opened with; null while it is closed. */
  const opened = shallowRef<Revision | null>(null)
  /** The hypothesis that it was opened for, if any. */
  const hypothesis = shallowRef<number | null>(null)

  watch(
    () => workspace.subject,
    () => (opened.value = null),
  )

  /** Opens it filled in. A new symbol that is left empty is asked for. */
  function open(revision: Revision, under: number | null = null): void {
    opened.value = revision
    hypothesis.value = under
  }

  /** Opens it with nothing but a sound, or with the first of them. */
  function openFor(sound = '', under: number | null = null): void {
    open({ kind: 'rename', names: [{ from: sound, to: '' }] }, under)
  }

  return { opened, hypothesis, open, openFor }
})
