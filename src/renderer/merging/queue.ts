import { Mutex } from 'async-mutex'
import { computed, type ComputedRef, nextTick, type Ref, ref, watch } from 'vue'
import { counted } from '../../core/counted.ts'
import type { EditOf } from '../../shared/lexicon/edits.ts'
import type { DisagreementView } from '../../shared/merging/contract.ts'
import { type LiveAnswer, useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useAttempt } from '../app/attempt.ts'
import { useWorkspace } from '../app/workspace.ts'
import { authorName } from './wording.ts'

/** The disagreements in which an author has one of the two options, with that option of each. */
export interface AuthorsSide {
  authorId: string
  name: string
  disagreements: number[]
  choice: (0 | 1)[]
}

export interface Queue {
  all: LiveAnswer<DisagreementView[]>
  position: Ref<number>
  current: ComputedRef<DisagreementView | undefined>
  authors: ComputedRef<AuthorsSide[]>
  problem: Ref<string>
  /** What was last done. */
  outcome: Ref<string>
  canUndo: ComputedRef<boolean>
  settle(choice: Omit<EditOf<'settle'>, 'kind'>, what: string): Promise<void>
  /** Takes back the last choice, but nothing that was done before the queue was opened. */
  undo(): Promise<void>
}

/** Where the user left the queue, as for a look at a set. */
let left = { path: '', id: 0 }

export function useQueue(): Queue {
  const path = useWorkspace().project!.path
  const { problem, attempt } = useAttempt()
  const all = useAnswer(() => ask('merge.disagreements'))
  const wanted = ref(left.path === path ? left.id : 0)
  const outcome = ref('')
  /** For each choice, the disagreement that was in view. */
  const choices = ref<number[]>([])
  const lock = new Mutex()
  /** The disagreement that was in view when the last change was asked for. */
  let changedAt: number | undefined

  // The ids rise, so the one after a settled disagreement takes its place.
  const position = computed({
    get() {
      const index = all.value?.findIndex(({ id }) => id >= wanted.value) ?? 0
      return index < 0 ? all.value!.length - 1 : index
    },
    set: (index) =>
      (wanted.value = all.value?.at(Math.max(0, Math.min(index, all.value.length - 1)))?.id ?? 0),
  })
  const current = computed(() => all.value?.[position.value])
  watch(current, (shown) => (left = { path, id: shown?.id ?? 0 }))

  const authors = computed(() => {
    const sides = (all.value ?? [])
      .filter(({ options }) => options[0].authorId !== options[1].authorId)
      .flatMap(({ id, options }) => ([0, 1] as const).map((choice) => ({ id, choice, by: options[choice] })))
    return Array.from(
      Map.groupBy(sides, ({ by }) => by.authorId),
      ([authorId, own]) => ({
        authorId,
        name: authorName(own[0]!.by),
        disagreements: own.map(({ id }) => id),
        choice: own.map(({ choice }) => choice),
      }),
    ).sort((one, other) => one.name.localeCompare(other.name))
  })

  function change(make: () => Promise<string>): Promise<void> {
    changedAt = current.value?.id
    return lock.runExclusive(async () => {
      outcome.value = (await attempt(make)) ?? ''
      await all.refresh()
      await nextTick()
    })
  }

  return {
    all,
    position,
    current,
    authors,
    problem,
    outcome,
    canUndo: computed(() => choices.value.length > 0),
    async settle(choice, what) {
      const { id } = current.value!
      // Until the next one is shown, a key must not decide on a disagreement that nobody has seen.
      if (lock.isLocked() && id === changedAt) return
      await change(async () => {
        await ask('lexicon.edit', { kind: 'settle', ...choice })
        choices.value.push(id)
        const { length } = choice.disagreements
        return `${what}${length > 1 ? ` in ${counted(length, 'disagreement')}` : ''}.`
      })
    },
    undo: () =>
      change(async () => {
        if (choices.value.length === 0) return 'No choice to undo.'
        const step = await ask('history.undo')
        wanted.value = choices.value.pop()!
        return `Undone: ${step}`
      }),
  }
}
