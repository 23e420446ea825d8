import { onScopeDispose } from 'vue'
import { typingDelivered } from './type-ahead.ts'

/** Stores what a field holds. It answers `false` if that was refused just now, and the user has yet to read why. */
type Save = () => Promise<boolean>

const fields = new Set<Save>()

/** Has a field's text stored before its project closes, for as long as the calling component lives. */
export function saveBeforeLeaving(save: Save): void {
  fields.add(save)
  onScopeDispose(() => fields.delete(save))
}

/** Stores the text of every field. Tells whether the project may be left. */
export async function saveFields(): Promise<boolean> {
  await typingDelivered()
  return (await Promise.all([...fields].map((save) => save()))).every(Boolean)
}
