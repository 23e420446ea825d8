import { defineStore } from 'pinia'
import { ref } from 'vue'
import { messageOf } from '../../core/errors.ts'

/** The one line in which the app tells the user what happened. An error stays until it is dismissed. */
export const useMessages = defineStore('messages', () => {
  const current = ref<{ kind: 'info' | 'error'; text: string } | null>(null)

  function say(text: string): void {
    current.value = { kind: 'info', text }
  }

  function fail(error: unknown): void {
    current.value = { kind: 'error', text: messageOf(error) }
  }

  /** Runs an action of the user's. If it fails, shows why and answers undefined. */
  async function attempt<Value>(action: () => Promise<Value>): Promise<Value | undefined> {
    try {
      return await action()
    } catch (error) {
      fail(error)
      return undefined
    }
  }

  return { current, say, fail, attempt, dismiss: () => (current.value = null) }
})
