import { useEventListener } from '@vueuse/core'
import { useWorkspace } from '../app/workspace.ts'

/** Single-key commands of the Review screen. They rest while the user types, and while a dialog is open. */
export function useKeys(commands: Record<string, () => unknown>, { repeats = true } = {}): void {
  const workspace = useWorkspace()
  useEventListener('keydown', (event) => {
    if (workspace.screen !== 'review' || event.defaultPrevented) return
    if (event.ctrlKey || event.metaKey || event.altKey || (event.repeat && !repeats)) return
    if ((event.target as Element).closest('input, textarea, select, [role=menu]')) return
    if (document.querySelector('dialog:modal')) return
    const named = event.shiftKey ? `Shift+${event.key}` : event.key
    const command = commands[event.key.length === 1 ? event.key.toLowerCase() : named]
    if (!command) return
    event.preventDefault()
    command()
  })
}
