import type { CopyTarget, Landmark } from '../../shared/book/contract.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import { saveFields } from '../typing/unsaved.ts'

export const copyManners: Record<CopyTarget, string> = { word: 'for Word', latex: 'as LaTeX' }

/** What is still in a field goes into the copy too. */
async function copy(what: string, target: CopyTarget, work: () => Promise<void>): Promise<void> {
  const messages = useMessages()
  await messages.attempt(async () => {
    if (!(await saveFields())) return
    messages.say(`Copying ${what}…`)
    await work()
    messages.say(`Copied ${what} ${copyManners[target]}.`)
  })
}

export function copySet(set: number, target: CopyTarget): Promise<void> {
  return copy('the set', target, () => ask('book.copySet', { set, target }))
}

export function copyLandmark({ kind, part, text }: Landmark, target: CopyTarget): Promise<void> {
  return copy(kind === 'entry' ? 'the set' : `“${text}”`, target, () => ask('book.copy', { part, target }))
}
