import { useLocalStorage } from '@vueuse/core'
import { useWorkspace } from '../app/workspace.ts'

export interface Unapplied {
  get(language: number): string | undefined
  /** `undefined` forgets the text. */
  set(language: number, text: string | undefined): void
}

/** Laws that are typed but not applied. They outlast a change of language, screen or project, and a restart. */
export function useUnapplied(): Unapplied {
  const workspace = useWorkspace()
  const texts = useLocalStorage('unapplied laws', new Map<string, string>(), { flush: 'sync' })
  const keyOf = (language: number): string =>
    JSON.stringify([
      workspace.project?.path,
      workspace.project?.target,
      workspace.project?.transcription,
      language,
    ])
  return {
    get: (language) => texts.value.get(keyOf(language)),
    set: (language, text) =>
      void (text === undefined
        ? texts.value.delete(keyOf(language))
        : texts.value.set(keyOf(language), text)),
  }
}
