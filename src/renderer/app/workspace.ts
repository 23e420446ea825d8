import { defineStore } from 'pinia'
import { computed, ref, shallowRef, watch } from 'vue'
import { Family } from '../../core/family/tree.ts'
import { useTones } from '../../core/tones/declared.ts'
import type { Argument } from '../../shared/contract.ts'
import type { EditResult } from '../../shared/lexicon/contract.ts'
import type { JobState } from '../../shared/training/contract.ts'
import type { AppState } from '../../shared/workspace/contract.ts'
import type { Screen } from '../../shared/workspace/screens.ts'
import { saveAndLeave, saveFields } from '../typing/unsaved.ts'
import { ask, listen } from './api.ts'
import { useMessages } from './messages.ts'

export type Dialog =
  | 'import'
  | 'importFolder'
  | 'importPasted'
  | 'importOffered'
  | 'about'
  | 'palette'
  | 'keys'
  | 'export'
  | 'predict'
  | 'copy'
  | 'merge'
  | 'mergeOffered'
  | 'disagreements'
  | 'author'
  | 'profiles'
  | 'backups'
  | 'bibliography'
  | 'bibliographyOffered'
  | 'recovery'

/** Steps on the screen in view that are not in the project yet. Undo and Redo take these first. */
export interface DraftHistory {
  undo: string | null
  redo: string | null
  /** Answers with the name of the step, or null if there is none. */
  travel(direction: 'undo' | 'redo'): Promise<string | null>
}

/** The open project as the main process last described it, and where in it the user is. */
export const useWorkspace = defineStore('workspace', () => {
  const messages = useMessages()
  const state = shallowRef<AppState | null>(null)
  const job = shallowRef<JobState | null>(null)
  const screen = ref<Screen>('lexicon')
  const dialog = ref<Dialog | null>(null)
  /** A set that one screen asks another to show. The receiver clears it. */
  const wanted = ref<number | null>(null)
  /** The language whose forms the Lexicon shows in place of the sets. */
  const languageInView = ref<number | null>(null)
  const draftHistory = shallowRef<DraftHistory | null>(null)

  const project = computed(() => state.value?.project ?? null)
  watch(project, (open) => useTones(open?.tones ?? []), { flush: 'sync' })
  watch(
    project,
    (now, before) => {
      const isThere =
        now?.path === before?.path && now?.languages.some(({ id }) => id === languageInView.value)
      if (!isThere) languageInView.value = null
    },
    { flush: 'sync' },
  )
  /** Where work on the project begins: a bare wordlist needs its cognates found. */
  const firstScreen = computed((): Screen => {
    const { sets, forms, languages } = project.value?.counts ?? {}
    return sets === 0 && forms && languages! > 1 ? 'cognates' : 'lexicon'
  })
  /** What answers are about: the project, and the node in view. */
  const subject = computed(
    () => project.value && JSON.stringify([project.value.path, project.value.node.proto]),
  )
  const family = computed(() => new Family(project.value?.languages ?? [], project.value?.target ?? null))
  /** The proto-language of the node in view, and its witnesses. */
  const target = computed(
    () => project.value?.languages.find(({ id }) => id === project.value?.node.proto) ?? null,
  )
  const daughters = computed(
    () => project.value?.languages.filter(({ id }) => project.value?.node.witnesses.includes(id)) ?? [],
  )
  /** The languages that are no evidence for it. */
  const others = computed(() =>
    family.value.languages.filter(
      (language) => language !== target.value && !daughters.value.includes(language),
    ),
  )
  /** In a tree, the languages whose forms have an asterisk at whatever node. */
  const starred = computed(
    () =>
      new Set(
        family.value.languages.flatMap(({ id, reconstructed }) =>
          reconstructed && family.value.hasTree ? id : [],
        ),
      ),
  )

  async function connect(): Promise<void> {
    listen('state', (value) => (state.value = value))
    listen('backupFailure', messages.fail)
    listen('leaving', async () => ask('app.fieldsSaved', await saveFields()))
    listen('job', (value) => (job.value = value))
    state.value = await ask('app.state')
    job.value = await ask('job.state')
  }

  /** The last edit, while it is under way. */
  const pending = shallowRef<{ change: string; result: Promise<EditResult | undefined> } | null>(null)
  const isEditing = computed(() => pending.value !== null)

  /**
   * Makes one undoable change. If it is refused, shows why and answers undefined. Asking for it again before it is
   * made, as impatient hands do, makes it once.
   */
  function edit(change: Argument<'lexicon.edit'>): Promise<EditResult | undefined> {
    const asked = JSON.stringify(change)
    if (pending.value?.change === asked) return pending.value.result
    const result = messages
      .attempt(async () => {
        const made = await ask('lexicon.edit', change)
        if (made.notice) messages.say(made.notice)
        return made
      })
      .finally(() => pending.value?.result === result && (pending.value = null))
    pending.value = { change: asked, result }
    return result
  }

  const nameOf = (language: number | null | undefined): string =>
    project.value?.languages.find(({ id }) => id === language)?.name ?? ''

  /** Brings a node into view. What was typed before is stored at the old one, and keys pressed meanwhile go nowhere. */
  async function view(language: number): Promise<void> {
    if (language !== target.value?.id)
      await messages.attempt(() => saveAndLeave(() => ask('family.view', language)))
  }

  /** Asks about the open project, and shows why if that fails. Once the subject has changed, neither matters. */
  async function query<Answer>(question: () => Promise<Answer>): Promise<Answer | undefined> {
    const asked = subject.value
    if (asked === null) return undefined
    try {
      const answer = await question()
      if (asked === subject.value) return answer
    } catch (error) {
      if (asked === subject.value) messages.fail(error)
    }
    return undefined
  }

  function show(destination: Screen, set: number): void {
    wanted.value = set
    if (destination === 'lexicon') languageInView.value = null
    screen.value = destination
  }

  return {
    ...{
      state,
      job,
      screen,
      dialog,
      wanted,
      languageInView,
      draftHistory,
      firstScreen,
      project,
      family,
      target,
      daughters,
      others,
      starred,
      subject,
      isEditing,
    },
    ...{ connect, edit, query, nameOf, view, show },
  }
})
