import { useEventListener } from '@vueuse/core'
import { press } from '../../shared/cognates/keys.ts'
import { useWorkspace } from '../app/workspace.ts'
import { isDialogOpen } from '../workspace/commands.ts'
import { useCognates } from './state.ts'

/** Digits go by the physical key, since they need Shift on some keyboards. Caps Lock changes nothing. */
function keyOf({ code, key, shiftKey }: KeyboardEvent): string {
  const digit = /^Digit(\d)$/.exec(code)?.[1]
  if (digit && !'+=/'.includes(key)) return shiftKey && digit !== '0' ? `Shift+${digit}` : digit
  return key.length > 1 ? key : shiftKey ? key.toUpperCase() : key.toLowerCase()
}

/** The single keys of the screen. They rest while the user types, and while a dialog is open. */
export function useGroupingKeys(others: Record<string, () => unknown>): void {
  const workspace = useWorkspace()
  const { step, accept, change } = useCognates()
  const commands: Record<string, () => unknown> = {
    Enter: accept,
    ArrowLeft: () => step(-1),
    ArrowRight: () => step(1),
    PageUp: () => step(-10),
    PageDown: () => step(10),
    Home: () => step(-Infinity),
    End: () => step(Infinity),
    ...others,
  }
  useEventListener('keydown', (event) => {
    if (workspace.screen !== 'cognates' || event.defaultPrevented || isDialogOpen()) return
    if (event.ctrlKey || event.metaKey || event.altKey) return
    const [target, key] = [event.target as Element, keyOf(event)]
    if (target.closest('input, textarea, select, [role=menu]')) return
    if (['Enter', ' '].includes(key) && target.closest('button, summary')) return
    if (!commands[key] && !/^(.|Shift\+\d|Arrow\w+|Escape)$/.test(key)) return
    event.preventDefault()
    if (event.repeat && !/^(Arrow|Page)/.test(key)) return
    void (commands[key] ? commands[key]() : change((draft) => press(draft, key)))
  })
}
