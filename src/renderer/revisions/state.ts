import { defineStore } from 'pinia'
import { shallowRef } from 'vue'
import type { Revision } from '../../core/revisions/revision.ts'

/** The dialog that revises a proto-sound. */
export const useRevising = defineStore('revising', () => {
  /** What it was opened with; null while it is closed. */
  const opened = shallowRef<Revision | null>(null)

  /** Opens it filled in. A new symbol that is left empty is asked for. */
  function open(revision: Revision): void {
    opened.value = revision
  }

  return { opened, open }
})
