import { computed, inject, type InjectionKey, provide, ref, type Ref, type ComputedRef } from 'vue'
import type { LanguageView } from '../../../shared/lexicon/contract.ts'
import type { Edit } from '../../../shared/lexicon/edits.ts'
import { type CommandId, commands as registry } from '../../../shared/workspace/commands.ts'
import { useMessages } from '../../app/messages.ts'
import { useWorkspace } from '../../app/workspace.ts'
import { holdTyping } from '../../typing/type-ahead.ts'

export interface Command {
  id: CommandId
  label: string
  /** As `KeyboardEvent.key` has it, but letters in upper case. */
  key?: string
  run(): unknown
}

/** What the parts of the Tree tab share. */
export interface TreeEditor {
  /** The language that the keys start from. */
  cursor: Ref<number | null>
  selection: Ref<number[]>
  /** Those of the selection that exist. */
  selected: ComputedRef<LanguageView[]>
  dialog: Ref<'move' | 'group' | 'rename' | 'dissolve' | null>
  commands: ComputedRef<Command[]>
  select(language: number): void
  /** Moves the selection, with what descends from it. Null takes it out of the tree. */
  place(parent: number | null): Promise<void>
  /** Moves the language at the cursor past a sister. */
  reorder(step: -1 | 1): Promise<void>
  /** Gives the keyboard to the cursor, in whichever list it is now. */
  focus(): void
}

const key: InjectionKey<TreeEditor> = Symbol('tree editor')

export const rowId = (language: number): string => `family-language-${language}`

export function provideTreeEditor(): TreeEditor {
  const workspace = useWorkspace()
  const messages = useMessages()
  const cursor = ref<number | null>(null)
  const selection = ref<number[]>([])
  const selected = computed(() => workspace.family.languages.filter(({ id }) => selection.value.includes(id)))
  const dialog: TreeEditor['dialog'] = ref(null)

  function select(language: number): void {
    cursor.value = language
    selection.value = [language]
  }

  function focus(): void {
    const row = document.getElementById(rowId(cursor.value ?? 0))
    row?.closest<HTMLElement>('[role=tree]')?.focus({ preventScroll: true })
    row?.scrollIntoView({ block: 'nearest' })
  }

  function edit(change: Edit): Promise<void> {
    return holdTyping(async () => {
      const result = await workspace.edit(change)
      if (result) messages.say(`Done: ${result.label}`)
      focus()
      return result !== undefined
    })
  }

  async function place(parent: number | null): Promise<void> {
    const { family } = workspace
    const languages = family
      .topmost(selected.value.map(({ id }) => id))
      .filter((id) => family.parentOf(id) !== parent)
    if (languages.length > 0) await edit({ kind: 'placeLanguages', languages, parent })
  }

  async function reorder(step: -1 | 1): Promise<void> {
    const [{ family }, language] = [workspace, cursor.value]
    const parent = language && family.parentOf(language)
    if (language === null || parent === null) return
    const sisters = family.childrenOf(parent)
    const neighbour = sisters[sisters.findIndex(({ id }) => id === language) + step]
    if (neighbour)
      await edit({ kind: 'moveLanguage', language, position: family.languages.indexOf(neighbour) })
  }

  const commands = computed((): Command[] => {
    const { family, target } = workspace
    const languages = selected.value.map(({ id }) => id)
    if (languages.length === 0) return []
    const only = languages.length === 1 ? selected.value[0] : undefined
    const isNode = only !== undefined && family.nodes.includes(only)
    const reconstructed = selected.value.some((language) => !language.reconstructed)
    const excluded = selected.value.some((language) => !language.excluded)
    const open = (name: typeof dialog.value) => () => (dialog.value = name)
    const all: (Command & { isOffered: boolean })[] = [
      {
        id: 'tree.view',
        label: 'Work at this node',
        isOffered: isNode && only.id !== target?.id,
        run: () => workspace.view(only!.id).then(focus),
      },
      { id: 'tree.move', label: 'Move under…', isOffered: family.languages.length > 1, run: open('move') },
      { id: 'tree.group', label: 'Group under a new node…', isOffered: true, run: open('group') },
      { id: 'tree.rename', label: 'Rename…', isOffered: only !== undefined, run: open('rename') },
      {
        id: 'tree.reconstructed',
        label: `Mark as ${reconstructed ? 'reconstructed' : 'attested'}`,
        isOffered: true,
        run: () => edit({ kind: 'changeLanguages', languages, reconstructed }),
      },
      {
        id: 'tree.exclude',
        label: excluded ? 'Leave out of the analysis' : 'Include in the analysis',
        isOffered: true,
        run: () => edit({ kind: 'changeLanguages', languages, excluded }),
      },
      {
        id: 'tree.remove',
        label: 'Take out of the tree',
        isOffered: languages.some((id) => family.parentOf(id) !== null),
        run: () => place(null),
      },
      {
        id: 'tree.dissolve',
        label: 'Dissolve the node…',
        isOffered: isNode && only.reconstructed,
        run: open('dissolve'),
      },
    ]
    return all.filter(({ isOffered }) => isOffered).map((each) => ({ ...each, key: registry[each.id].key }))
  })

  const editor = { cursor, selection, selected, dialog, commands, select, place, reorder, focus }
  provide(key, editor)
  return editor
}

export function useTreeEditor(): TreeEditor {
  return inject(key) as TreeEditor
}
