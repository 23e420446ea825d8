import { computed, type ComputedRef } from 'vue'
import type { Amendment } from '../../core/hypotheses/hypothesis.ts'
import type { RevisionPreview } from '../../shared/revisions/contract.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'

type Question = Record<'under' | 'added', readonly Amendment[]>

export interface LivePreview {
  /** The last one stays while the next is worked out. */
  preview: ComputedRef<RevisionPreview | null>
  problem: ComputedRef<string>
  isCurrent: ComputedRef<boolean>
  /** Whether it is the preview of no change at all. */
  isIdle: ComputedRef<boolean>
  /** Tells whether what is asked now can be done, once that is known. */
  confirm(): Promise<boolean>
}

/** What amendments would do, for as long as the component is there. */
export function usePreview(question: () => Question): LivePreview {
  const answer = useAnswer(
    async (asked) => ({
      asked: JSON.stringify(asked),
      isIdle: asked.added.length === 0,
      found: await ask('revisions.preview', asked),
    }),
    {
      argument: question,
      debounce: 200,
      isShown: () => true,
    },
  )
  const found = computed(() => answer.value?.found)
  const isCurrent = computed(() => answer.value?.asked === JSON.stringify(question()))
  const preview = computed(() => (found.value && 'forms' in found.value ? found.value : null))
  return {
    preview,
    isCurrent,
    isIdle: computed(() => answer.value?.isIdle ?? true),
    problem: computed(() => (found.value && 'problem' in found.value ? found.value.problem : '')),
    async confirm() {
      if (!isCurrent.value) await answer.refresh()
      return isCurrent.value && preview.value !== null
    },
  }
}
