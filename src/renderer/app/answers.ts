import { Mutex } from 'async-mutex'
import { getCurrentScope, onWatcherCleanup, type Ref, shallowRef, watch } from 'vue'
import { useIsShown } from './shown.ts'
import { useWorkspace } from './workspace.ts'

interface Options<Argument> {
  /** What the question depends on besides the project. It is compared as JSON. */
  argument?: () => Argument
  /** By default, whether the calling component is shown. A store is no component, and must say. */
  isShown?: () => boolean
  /** Milliseconds without a change before a costly question is asked again, so that others are served first. */
  debounce?: number
}

/** `refresh` asks at once, and resolves when the answer is up to date. */
export type LiveAnswer<Answer> = Readonly<Ref<Answer | undefined>> & { refresh(): Promise<void> }

/**
 * The answer to a question about the open project, asked again after every change for as long as it is shown. One
 * request is under way at a time and at most one waits. The last answer stays until the next comes, but never for
 * another project or node.
 */
export function useAnswer<Answer, Argument = undefined>(
  question: (argument: Argument) => Promise<Answer>,
  options: Options<Argument> = {},
): LiveAnswer<Answer> {
  const workspace = useWorkspace()
  const scope = getCurrentScope()
  const answer = shallowRef<Answer>()
  const lock = new Mutex()
  let waiting: Promise<void> | null = null

  async function load(): Promise<void> {
    waiting = null
    if (!scope?.active) return
    const found = await workspace.query(async () => ({
      value: await question(options.argument?.() as Argument),
    }))
    if (found) answer.value = found.value
  }
  const refresh = (): Promise<void> => (waiting ??= lock.runExclusive(load))

  watch(
    () => workspace.subject,
    () => (answer.value = undefined),
    { flush: 'sync' },
  )
  watchProject((isChange) => {
    if (!isChange || !options.debounce) return void refresh()
    const timer = setTimeout(refresh, options.debounce)
    onWatcherCleanup(() => clearTimeout(timer))
  }, options)
  return Object.assign(answer, { refresh })
}

/**
 * When `useAnswer` asks: on coming into view, and then, with `isChange`, whenever the project or the argument changes.
 * Use it directly only where loading must be ordered among the user's own actions.
 */
export function watchProject(
  load: (isChange: boolean) => unknown,
  { argument, isShown = useIsShown() }: Omit<Options<unknown>, 'debounce'> = {},
): void {
  const workspace = useWorkspace()
  watch(
    () => {
      const { project } = workspace
      return project && isShown() && JSON.stringify([project.path, project.revision, argument?.()])
    },
    (now, before) => now && load(Boolean(before)),
    { immediate: true },
  )
}
