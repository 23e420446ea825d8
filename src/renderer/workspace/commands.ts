import { promiseTimeout, useEventListener } from '@vueuse/core'
import { defineStore } from 'pinia'
import {
  type CommandId,
  commands,
  type DesktopCommand,
  desktopCommands,
  labelOf,
  type Need,
  type WindowCommand,
} from '../../shared/workspace/commands.ts'
import type { MenuCommand, Offer } from '../../shared/workspace/contract.ts'
import type { HelpTopic } from '../../shared/workspace/help.ts'
import { isWithin, type Place, places, screenNames, screenOrder } from '../../shared/workspace/screens.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import { type Dialog, useWorkspace } from '../app/workspace.ts'
import { typingDelivered } from '../typing/type-ahead.ts'
import { useNavigation } from './navigation.ts'
import { offerOf } from './offers.ts'

/** An editable element that points at an active descendant is steering a grid, not being typed in. */
const textField = ':read-write:not([aria-activedescendant])'

/** A screen may need a while to offer a command. In milliseconds: between looks, until the user is told, and in all. */
const [interval, patience, longest] = [50, 1500, 30_000]

const dialogTopics: Partial<Record<Dialog, HelpTopic>> = {
  ...{ import: 'import', importFolder: 'import', importPasted: 'import', importOffered: 'import' },
  ...{ merge: 'merge', mergeOffered: 'merge', disagreements: 'merge', author: 'merge' },
  ...{ export: 'export', predict: 'predict', profiles: 'profiles' },
  ...{ bibliography: 'bibliography', bibliographyOffered: 'bibliography' },
  ...{ copy: 'copy', backups: 'backups', recovery: 'backups' },
}

export function isDialogOpen(): boolean {
  return document.querySelector('dialog:modal') !== null
}

/** Carries out the commands of `shared/workspace/commands.ts`, from wherever the user is. */
export const useCommands = defineStore('commands', () => {
  const workspace = useWorkspace()
  const messages = useMessages()
  const navigation = useNavigation()

  async function undoOrRedo(direction: 'undo' | 'redo', done: string): Promise<void> {
    const step = (await workspace.draftHistory?.travel(direction)) ?? (await ask(`history.${direction}`))
    messages.say(step === null ? `Nothing to ${direction}.` : `${done}: ${step}`)
  }

  const open = (dialog: Dialog) => (): unknown => (workspace.dialog = dialog)
  const actions: Partial<Record<MenuCommand, () => unknown>> = {
    new: () => ask('project.new'),
    open: () => ask('project.open'),
    openOffered: () => ask('project.openOffered'),
    sample: () => ask('project.openSample'),
    sampleWordlist: () => ask('project.openSampleWordlist'),
    close: () => ask('project.close'),
    import: open('import'),
    importFolder: open('importFolder'),
    importPasted: open('importPasted'),
    importOffered: open('importOffered'),
    export: open('export'),
    predict: open('predict'),
    copy: open('copy'),
    merge: open('merge'),
    mergeOffered: () => workspace.project && (workspace.dialog = 'mergeOffered'),
    disagreements: open('disagreements'),
    author: open('author'),
    backups: open('backups'),
    bibliography: open('bibliography'),
    bibliographyOffered: open('bibliographyOffered'),
    profiles: open('profiles'),
    undo: () => undoOrRedo('undo', 'Undone'),
    redo: () => undoOrRedo('redo', 'Redone'),
    cancelJob: () => ask('job.cancel'),
    palette: open('palette'),
    keys: open('keys'),
    manual: () =>
      ask('help.open', (workspace.dialog && dialogTopics[workspace.dialog]) ?? navigation.here ?? 'tutorial'),
    tutorial: () => ask('help.open', 'tutorial'),
    about: open('about'),
  } satisfies Record<Exclude<WindowCommand, 'ipa'> | Offer, () => unknown>

  function lackOf(need: Need): string | false {
    const { project, target, job, family } = workspace
    if (!project) return 'Needs an open project'
    const { languages, forms, sets, setsWithProtoform } = project.counts
    const lacks = {
      project: false as const,
      languages: languages === 0 && 'Needs a language',
      forms: forms === 0 && 'Needs forms: import a wordlist',
      sets: sets === 0 && 'Needs cognate sets',
      target: !target && (family.hasTree ? 'Needs a node in view' : 'Needs a proto-language'),
      protoforms: setsWithProtoform === 0 && 'Needs protoforms',
      job: job?.status !== 'running' && 'No job is running',
    }
    return lacks[need]
  }

  function isAt(place?: Place): boolean {
    return !place || (navigation.here !== null && isWithin(navigation.here, place))
  }

  function actionOf(id: CommandId): (() => unknown) | undefined {
    if (id in places) return () => navigation.go(id as Place)
    if (id in desktopCommands) return () => ask('desktop.perform', id as DesktopCommand)
    return actions[id] ?? offerOf(id)
  }

  const condition = (id: CommandId): string => commands[id].when ?? 'Not on offer just now'

  /** Why a command cannot be carried out, as far as that is known from here. */
  function obstacleTo(id: CommandId): string | false {
    const { needs, place } = commands[id]
    return (needs && lackOf(needs)) || (isAt(place) && !actionOf(id) && condition(id))
  }

  /** Counts what the user does. A command that waits for its screen gives way to whatever comes after it. */
  let doings = 0
  useEventListener(['keydown', 'pointerdown'], () => doings++, { capture: true })

  async function carryOut(id: CommandId): Promise<unknown> {
    const { needs, place, isOnView } = commands[id]
    const tell = (reason: string): void => messages.say(`${labelOf(id).replace('…', '')}: ${reason}.`)
    const [lack, own, subject] = [needs && lackOf(needs), ++doings, workspace.subject]
    if (lack) return workspace.project && tell(lack)
    if (place && !isAt(place)) {
      navigation.go(place)
      if (isOnView) return tell('It acts on what you see here. Choose it again to go ahead')
      // The screen places the keyboard first, and the command may then move it.
      await promiseTimeout(0)
    }
    for (
      let waited = 0;
      waited < longest && own === doings && subject === workspace.subject;
      waited += interval
    ) {
      const action = actionOf(id)
      if (action) return (waited > patience && messages.dismiss(), action())
      if (waited === patience) tell(condition(id))
      await promiseTimeout(interval)
    }
  }

  /** Shows why if it fails. */
  function run(command: MenuCommand): void {
    void messages.attempt(async () =>
      command in commands ? carryOut(command as CommandId) : actions[command]!(),
    )
  }

  /** As `run`, but Undo and Redo belong to a text field that has the focus, and only Help acts behind a dialog. */
  async function fromMenu(command: MenuCommand): Promise<void> {
    await typingDelivered()
    const isHistory = command === 'undo' || command === 'redo'
    if (isHistory && document.activeElement?.matches(textField)) document.execCommand(command)
    else if (!isDialogOpen() || command === 'manual' || command === 'tutorial') run(command)
    else if (
      command === 'openOffered' ||
      command === 'mergeOffered' ||
      (command === 'bibliographyOffered' && !workspace.dialog?.startsWith('bibliography')) ||
      (command === 'importOffered' && !workspace.dialog?.startsWith('import'))
    )
      messages.fail('That file was not opened, because a dialog was open. Close the dialog, then try again.')
  }

  // A digit goes by its physical key, since it needs Shift on some keyboards. So does the slash, which goes by its sign.
  useEventListener('keydown', (event) => {
    const { key, code, ctrlKey, metaKey, altKey, shiftKey } = event
    if (!(ctrlKey || metaKey) || altKey || isDialogOpen()) return
    const screen = screenOrder.find((each) => code === `Digit${screenNames[each].digit}`)
    const isPalette = shiftKey && (/^[a-z]$/i.test(key) ? key.toLowerCase() === 'p' : code === 'KeyP')
    const command = key === '/' ? 'keys' : isPalette ? 'palette' : screen
    if (!command) return
    event.preventDefault()
    run(command)
  })

  return { run, fromMenu, obstacleTo, isAt }
})
