import type { MenuCommand } from '../../shared/workspace/contract.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'
import { typingDelivered } from '../typing/type-ahead.ts'

/** An editable element that points at an active descendant is steering a grid, not being typed in. */
const textField = ':read-write:not([aria-activedescendant])'

export function isDialogOpen(): boolean {
  return document.querySelector('dialog:modal') !== null
}

export interface Commands {
  /** Carries out a command on the project, and shows why if it fails. */
  run(command: MenuCommand): void
  /** As `run`, but Undo and Redo belong to a text field that has the focus, and nothing acts behind a dialog. */
  fromMenu(command: MenuCommand): Promise<void>
}

export function useCommands(): Commands {
  const workspace = useWorkspace()
  const messages = useMessages()

  async function undoOrRedo(direction: 'undo' | 'redo', done: string): Promise<void> {
    if (!workspace.project) return
    const step = (await workspace.draftHistory?.travel(direction)) ?? (await ask(`history.${direction}`))
    messages.say(step === null ? `Nothing to ${direction}.` : `${done}: ${step}`)
  }

  const actions: Record<MenuCommand, () => unknown> = {
    new: () => ask('project.new'),
    open: () => ask('project.open'),
    openOffered: () => ask('project.openOffered'),
    close: () => ask('project.close'),
    import: () => (workspace.dialog = 'import'),
    importFolder: () => (workspace.dialog = 'importFolder'),
    importPasted: () => (workspace.dialog = 'importPasted'),
    importOffered: () => (workspace.dialog = 'importOffered'),
    export: () => workspace.project && (workspace.dialog = 'export'),
    predict: () => workspace.project && (workspace.dialog = 'predict'),
    copy: () => workspace.project && (workspace.dialog = 'copy'),
    merge: () => workspace.project && (workspace.dialog = 'merge'),
    mergeOffered: () => workspace.project && (workspace.dialog = 'mergeOffered'),
    disagreements: () => workspace.project && (workspace.dialog = 'disagreements'),
    author: () => (workspace.dialog = 'author'),
    backups: () => workspace.project && (workspace.dialog = 'backups'),
    undo: () => undoOrRedo('undo', 'Undone'),
    redo: () => undoOrRedo('redo', 'Redone'),
    about: () => (workspace.dialog = 'about'),
    lexicon: () => (workspace.screen = 'lexicon'),
    cognates: () => (workspace.screen = 'cognates'),
    family: () => (workspace.screen = 'family'),
    correspondences: () => (workspace.screen = 'correspondences'),
    review: () => (workspace.screen = 'review'),
    models: () => (workspace.screen = 'models'),
  }

  function run(command: MenuCommand): void {
    void messages.attempt(async () => actions[command]())
  }

  async function fromMenu(command: MenuCommand): Promise<void> {
    await typingDelivered()
    const isHistory = command === 'undo' || command === 'redo'
    if (isHistory && document.activeElement?.matches(textField)) document.execCommand(command)
    else if (!isDialogOpen()) run(command)
    else if (
      command === 'openOffered' ||
      command === 'mergeOffered' ||
      (command === 'importOffered' && !workspace.dialog?.startsWith('import'))
    )
      messages.fail('That file was not opened, because a dialog was open. Close the dialog, then try again.')
  }

  return { run, fromMenu }
}
