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
  /** Tells whether what is asked now can be done, once that is known. */
  confirm(): Promise<boolean>
}

/** What amendments would do, for as long as the component is there. Null asks nothing. */
export function usePreview(question: () => Question | null): LivePreview {
  const answer = useAnswer(
    async (asked) => ({
      key: JSON.stringify(asked),
      found: asked && (await ask('revisions.preview', asked)),
    }),
    { argument: question, debounce: 200, isShown: () => true },
  )
  const found = computed(() => (question() && answer.value?.found) ?? null)
  const isCurrent = computed(() => answer.value?.key === JSON.stringify(question()))
  const preview = computed(() => (found.value && 'forms' in found.value ? found.value : null))
  return {
    preview,
    isCurrent,
    problem: computed(() => (found.value && 'problem' in found.value ? found.value.problem : '')),
    async confirm() {
      if (!isCurrent.value) await answer.refresh()
      return isCurrent.value && preview.value !== null
    },
  }
}
