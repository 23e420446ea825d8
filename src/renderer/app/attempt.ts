import { type Ref, ref } from 'vue'
import { messageOf } from '../../core/errors.ts'

/** Like `attempt` of `useMessages`, for a dialog: it covers the window's messages, and shows the `problem` itself. */
export function useAttempt(): {
  problem: Ref<string>
  attempt: <Value>(action: () => Promise<Value>) => Promise<Value | undefined>
} {
  const problem = ref('')

  async function attempt<Value>(action: () => Promise<Value>): Promise<Value | undefined> {
    problem.value = ''
    try {
      return await action()
    } catch (error) {
      problem.value = messageOf(error)
      return undefined
    }
  }

  return { problem, attempt }
}
