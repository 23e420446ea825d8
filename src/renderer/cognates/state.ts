import { createInjectionState } from '@vueuse/core'
import { Mutex } from 'async-mutex'
import { storeToRefs } from 'pinia'
import { computed, onScopeDispose, ref, shallowRef, watchEffect } from 'vue'
import type { Parts } from '../../core/cognates/wordlist.ts'
import type { CognateOverview, ConceptView, QueuedConcept } from '../../shared/cognates/contract.ts'
import { type Draft, draftOf, editOf } from '../../shared/cognates/draft.ts'
import { isChange } from '../../shared/cognates/keys.ts'
import { watchProject } from '../app/answers.ts'
import { ask, listen } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import { useIsShown } from '../app/shown.ts'
import { useWorkspace } from '../app/workspace.ts'
import { finishBeforeLeaving } from '../typing/unsaved.ts'
import { type Moves, useKeptMoves } from './drafts.ts'
import { useCognatesScreen } from './tab.ts'

interface Acceptance {
  concept: string
  moves: Moves
}

/** The queue of concepts, and the one in view. Whatever the user does waits its turn, so fast keys act in order. */
const [provideCognates, injectCognates] = createInjectionState(() => {
  const workspace = useWorkspace()
  const messages = useMessages()
  const isShown = useIsShown()
  const kept = useKeptMoves()
  const turns = new Mutex()

  const { tab } = storeToRefs(useCognatesScreen())
  const parts = ref<Parts>('auto')
  /** Null once the first run has been cancelled, or has failed. */
  const overview = shallowRef<CognateOverview | null>()
  const progress = ref(0)
  const queue = shallowRef<QueuedConcept[]>([])
  const view = shallowRef<ConceptView | null>(null)
  const moves = shallowRef<Moves | null>(null)
  const draft = computed(() => moves.value?.drafts[moves.value.at] ?? null)
  const position = computed(() => queue.value.findIndex(({ concept }) => concept === view.value?.concept))
  /** What has been accepted here, so that Undo can lead back to it; and what Undo has taken back, for Redo. */
  const accepted: Acceptance[] = []
  let takenBack: Acceptance[] = []
  let acceptances = 0

  const inTurn = <Value>(action: () => Value | Promise<Value>): Promise<Value | undefined> =>
    finishBeforeLeaving(turns.runExclusive(() => workspace.query(async () => action())))

  function show(found: ConceptView | null): void {
    view.value = found
    if (!found) return void (moves.value = null)
    if (kept.dropOutdated(found))
      messages.fail(
        `The forms or sets of ‘${found.concept}’ have changed, so your moves there no longer apply.`,
      )
    const { family, project } = workspace
    const witnesses = family.languages.map(({ id }) => id)
    const languages = family.roots.flatMap(({ id }) =>
      family.byBranch({
        ...project!.node,
        proto: id,
        witnesses: witnesses.filter((each) => family.descends(each, id)),
      }),
    )
    moves.value = kept.of(found) ?? {
      basis: found.basis,
      drafts: [draftOf(found, [...languages, ...witnesses])],
      at: 0,
    }
  }

  const load = async (concept: string | undefined): Promise<ConceptView | null> =>
    concept === undefined ? null : ask('cognates.concept', concept)

  /** From a concept that was accepted in bulk it goes on to the next such, once none is undecided. */
  function nextUndecided(): string | undefined {
    const ahead = [
      ...queue.value.slice(position.value + 1),
      ...queue.value.slice(0, Math.max(0, position.value)),
    ]
    const isConfirming = view.value?.isDecided && view.value.isUnreviewed
    const next = ahead.find(({ isDecided }) => !isDecided)
    return (next ?? ahead.find(({ isUnreviewed }) => isConfirming && isUnreviewed))?.concept
  }

  /** Only the concepts below the one in view are sorted anew, and its suggestion stays as it is. */
  async function takeIn(found: CognateOverview): Promise<void> {
    const fresh = new Map(found.queue.map((entry) => [entry.concept, entry]))
    const before = view.value
    const wasDecided = queue.value[position.value]?.isDecided
    const settled = before?.isDecided ? queue.value : queue.value.slice(0, position.value + 1)
    queue.value = [
      ...new Set([...settled.flatMap(({ concept }) => fresh.get(concept) ?? []), ...found.queue]),
    ]
    overview.value = found

    const isUndone = ({ concept, moves }: Acceptance): boolean => fresh.get(concept)?.basis === moves.basis
    for (const redone of takenBack.filter((each) => !isUndone(each))) {
      kept.keep(redone.concept, undefined)
      accepted.push(redone)
    }
    takenBack = takenBack.filter(isUndone)
    const undone = accepted.splice(accepted.findLastIndex((each) => !isUndone(each)) + 1)
    if (undone[0] && workspace.project?.redo) {
      for (const { concept, moves } of undone) if (moves.at > 0) kept.keep(concept, moves)
      takenBack.unshift(...undone)
      return show(await load(undone[0].concept))
    }
    const now = before && fresh.get(before.concept)
    if (!now || (now.isDecided && !wasDecided && !kept.of(before))) show(await load(nextUndecided()))
    else if (now.basis !== before.basis) show(await load(now.concept))
  }

  const renewals = new Mutex()
  let isWaiting = false
  async function renew(): Promise<void> {
    if (isWaiting) return
    isWaiting = true
    await renewals.runExclusive(async () => {
      isWaiting = false
      const asked = acceptances
      const found = await workspace.query(() => ask('cognates.overview'))
      // An answer from before the last acceptance would look as if that had been undone.
      if (found) await inTurn(() => (asked === acceptances ? takeIn(found) : void renew()))
      else overview.value ??= null
    })
  }
  watchProject(() => overview.value !== null && renew(), { isShown: () => isShown() && tab.value !== 'find' })
  onScopeDispose(listen('cognatesProgress', (fraction) => (progress.value = fraction)))

  function restart(): Promise<void> {
    return inTurn(async () => {
      await ask('cognates.compare', parts.value)
      show(null)
      overview.value = undefined
      progress.value = 0
      void renew()
    })
  }

  const go = (concept: string): Promise<void> => inTurn(async () => show(await load(concept)))

  function step(by: number): Promise<void> {
    return inTurn(async () => {
      const from = view.value ? position.value : -1
      const { concept } = queue.value[Math.max(0, Math.min(queue.value.length - 1, from + by))] ?? {}
      if (concept !== view.value?.concept) show(await load(concept))
    })
  }

  function setMoves(next: Moves): void {
    moves.value = next
    takenBack = takenBack.filter(({ concept }) => concept !== view.value!.concept)
    if (next.drafts.length > 1) kept.keep(view.value!.concept, next)
  }

  /** A change of more than the cursor is a step that can be undone. */
  function change(how: (draft: Draft) => Draft | null): Promise<void> {
    return inTurn(() => {
      const next = draft.value && how(draft.value)
      if (!next) return
      const { basis, drafts, at } = moves.value!
      if (isChange(draft.value, next))
        setMoves({ basis, drafts: [...drafts.slice(0, at + 1), next], at: at + 1 })
      else moves.value = { basis, drafts: drafts.with(at, next), at }
    })
  }

  /** It decides nothing for a concept that was not on screen when it was asked for. */
  function accept(): Promise<void> {
    const seen = view.value?.concept
    return inTurn(async () => {
      const [shown, made] = [view.value, moves.value]
      if (!shown || !made || shown.concept !== seen) return
      // Asked for first, the next concept does not wait for what this decision teaches.
      const name = nextUndecided()
      const next = overview.value?.ahead.find(({ concept }) => concept === name) ?? (await load(name))
      if (!shown.isDecided || shown.isUnreviewed || made.at > 0) {
        if (!(await workspace.edit(editOf(shown, draft.value!, made.at === 0)))) return
        acceptances++
        takenBack = []
        accepted.push({ concept: shown.concept, moves: made })
        kept.keep(shown.concept, undefined)
        queue.value = queue.value.map((entry) =>
          entry.concept === shown.concept ? { ...entry, isDecided: true, isUnreviewed: false } : entry,
        )
      }
      show(next)
    })
  }

  async function travel(direction: 'undo' | 'redo'): Promise<string | null> {
    const step = await inTurn(() => {
      const at = (moves.value?.at ?? 0) + (direction === 'undo' ? -1 : 1)
      if (!moves.value?.drafts[at]) return null
      setMoves({ ...moves.value, at })
      return stepName()
    })
    return step ?? null
  }
  const stepName = (): string => `Move in ‘${view.value?.concept}’`

  watchEffect((onCleanup) => {
    if (!isShown() || tab.value !== 'group') return
    const { at = 0, drafts = [] } = moves.value ?? {}
    const name = (exists: boolean): string | null => (exists ? stepName() : null)
    workspace.draftHistory = { undo: name(at > 0), redo: name(at + 1 < drafts.length), travel }
    onCleanup(() => (workspace.draftHistory = null))
  })

  /** Whether a concept has moves that wait to be accepted. */
  const hasMoves = (concept: QueuedConcept): boolean => (kept.of(concept)?.at ?? 0) > 0

  return {
    ...{ tab, parts, overview, progress, queue, view, draft, position },
    ...{ restart, go, step, change, accept, hasMoves },
  }
})

export { provideCognates }
export const useCognates = (): NonNullable<ReturnType<typeof injectCognates>> => injectCognates()!
