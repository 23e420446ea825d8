import { ref, type Ref } from 'vue'
import { messageOf } from '../../../core/errors.ts'
import type { Argument } from '../../../shared/contract.ts'
import type { EditResult } from '../../../shared/lexicon/contract.ts'
import { ask } from '../../app/api.ts'

/** Edits from within a dialog, which shows a `refusal` itself because it covers the window's own messages. */
export function useDialogEdit(): {
  edit: (change: Argument<'lexicon.edit'>) => Promise<EditResult | undefined>
  refusal: Ref<string>
} {
  const refusal = ref('')

  async function edit(change: Argument<'lexicon.edit'>): Promise<EditResult | undefined> {
    refusal.value = ''
    try {
      return await ask('lexicon.edit', change)
    } catch (error) {
      refusal.value = messageOf(error)
      return undefined
    }
  }

  return { edit, refusal }
}
