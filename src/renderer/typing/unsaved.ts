import { onScopeDispose } from 'vue'
import { holdTyping, typingDelivered } from './type-ahead.ts'

/** Stores what a field holds. It answers `false` if that was refused just now, and the user has yet to read why. */
type Save = () => Promise<boolean>

const fields = new Set<Save>()

/** Has a field's text stored before its project closes, for as long as the calling component lives. */
export function saveBeforeLeaving(save: Save): void {
  fields.add(save)
  onScopeDispose(() => fields.delete(save))
}

const underWay = new Set<Promise<unknown>>()

/** Has `work` end before its project closes or another node comes into view. */
export function finishBeforeLeaving<Result>(work: Promise<Result>): Promise<Result> {
  const forget = (): boolean => underWay.delete(work)
  underWay.add(work)
  void work.then(forget, forget)
  return work
}

async function save(): Promise<boolean> {
  await Promise.allSettled(underWay)
  return (await Promise.all([...fields].map((store) => store()))).every(Boolean)
}

/** Stores the text of every field. Tells whether the project may be left. */
export async function saveFields(): Promise<boolean> {
  await typingDelivered()
  return save()
}

/** Stores the text of every field and, unless one is refused, does `leave`. Keys pressed meanwhile go nowhere. */
export async function saveAndLeave(leave: () => Promise<void>): Promise<void> {
  await typingDelivered()
  await holdTyping(async () => {
    if (await save()) await leave()
    return false
  })
}
