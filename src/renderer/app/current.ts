import { computedAsync } from '@vueuse/core'
import type { Ref } from 'vue'
import { useMessages } from './messages.ts'
import { useWorkspace } from './workspace.ts'

/** The answer to a question, asked again after every change to the project. Null until the first comes. */
export function useCurrent<Answer>(question: () => Promise<Answer>): Readonly<Ref<Answer | null>> {
  const workspace = useWorkspace()
  return computedAsync(() => (workspace.project?.revision === undefined ? null : question()), null, {
    onError: useMessages().fail,
  })
}
