import { shallowRef, watch, type Ref } from 'vue'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'
import { useLexicon } from './state.ts'

/**
 * The answer to a question about the project, kept up to date while the screen is shown. The last answer stays until
 * the next one comes, and only one question is under way at a time. A costly question waits for a `pause`, in
 * milliseconds, before it is asked again, so that the grid is served first.
 */
export function useAnswer<Argument, Answer>(
  argument: () => Argument,
  question: (argument: Argument) => Promise<Answer>,
  pause = 0,
): Readonly<Ref<Answer | undefined>> {
  const workspace = useWorkspace()
  const messages = useMessages()
  const { active } = useLexicon()
  const answer = shallowRef<Answer>()
  let asking: Promise<unknown> = Promise.resolve()

  watch(
    () => active.value && JSON.stringify([workspace.project?.revision, argument()]),
    async (wanted, before, onCleanup) => {
      let superseded = false
      onCleanup(() => (superseded = true))
      if (before && pause > 0) await new Promise((resolve) => setTimeout(resolve, pause))
      await asking
      if (!wanted || superseded || !workspace.project) return
      asking = messages.attempt(async () => (answer.value = await question(argument())))
    },
    { immediate: true },
  )
  return answer
}
