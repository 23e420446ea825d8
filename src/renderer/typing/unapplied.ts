import { useLocalStorage } from '@vueuse/core'
import { computed, type WritableComputedRef } from 'vue'
import { useWorkspace } from '../app/workspace.ts'

/** Texts by the id of the language or set that they were typed for. */
export interface Unapplied {
  get(id: number | string): string | undefined
  /** `undefined` forgets the text. `applied` is what it is to replace. */
  set(id: number | string, text: string | undefined, applied?: string): void
  /** Whether `applied` has changed since the text was begun. */
  isOutdated(id: number | string, applied: string): boolean
}

/**
 * Text of one `kind` that changes nothing until the user applies it, such as sound laws. It outlasts a change of set,
 * screen or project, and a restart.
 */
export function useUnapplied(kind: string): Unapplied {
  const workspace = useWorkspace()
  const texts = useLocalStorage(`unapplied ${kind}`, new Map<string, string>(), { flush: 'sync' })
  const replaced = useLocalStorage(`replaced ${kind}`, new Map<string, string>(), { flush: 'sync' })
  const keyOf = (id: number | string): string =>
    JSON.stringify([
      workspace.project?.path,
      workspace.project?.node.proto,
      workspace.project?.transcription,
      id,
    ])
  return {
    get: (id) => texts.value.get(keyOf(id)),
    set(id, text, applied) {
      const key = keyOf(id)
      if (text === undefined) return [texts, replaced].forEach(({ value }) => value.delete(key))
      if (applied !== undefined && !replaced.value.has(key)) replaced.value.set(key, applied)
      texts.value.set(key, text)
    },
    isOutdated: (id, applied) => (replaced.value.get(keyOf(id)) ?? applied) !== applied,
  }
}

/** As `useUnapplied`, for one field that starts empty. */
export function useUnappliedText(kind: string, id = 0): WritableComputedRef<string> {
  const texts = useUnapplied(kind)
  return computed({ get: () => texts.get(id) ?? '', set: (text) => texts.set(id, text || undefined) })
}
