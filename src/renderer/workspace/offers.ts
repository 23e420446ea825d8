import { onScopeDispose } from 'vue'
import type { CommandId } from '../../shared/workspace/commands.ts'
import { useIsShown } from '../app/shown.ts'

type Action = () => unknown
type Offers = Partial<Record<CommandId, Action>>

const offering = new Set<() => Offers>()

/** Offers commands while the calling component is shown. One that has a control needs only `data-command` on that. */
export function offerCommands(offers: () => Offers): void {
  const isShown = useIsShown()
  const current = (): Offers => (isShown() ? offers() : {})
  offering.add(current)
  onScopeDispose(() => offering.delete(current))
}

/** How the screen in view would carry out a command, if it can just now. */
export function offerOf(id: CommandId): Action | undefined {
  const offered = [...offering].map((offers) => offers()[id]).find(Boolean)
  const control = document.querySelector<HTMLElement>(`[data-command="${id}"]:not(:disabled)`)
  return offered ?? (control ? () => use(control) : undefined)
}

function use(control: HTMLElement): void {
  if (control.matches('button, [type=checkbox]')) return control.click()
  control.focus()
  if (control instanceof HTMLInputElement) control.select()
}
