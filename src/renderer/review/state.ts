import { promiseTimeout } from '@vueuse/core'
import { Mutex } from 'async-mutex'
import { defineStore } from 'pinia'
import { computed, nextTick, ref, shallowRef, watch } from 'vue'
import type { Word } from '../../core/lexicon/cognates.ts'
import { isStanding } from '../../core/lexicon/dataset.ts'
import { sameWord } from '../../core/lexicon/evidence.ts'
import { type QueueName, type QueueQuery, queueQuery, type ReviewView } from '../../shared/review/contract.ts'
import type { Derivation } from '../../shared/laws/contract.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useWorkspace } from '../app/workspace.ts'
import { derivationsFor } from './reflexes.ts'
import { ownStart } from '../../core/lexicon/evidence.ts'

/** A segment whose correspondence is shown: of a member's attested form, or of the chosen candidate's prediction. */
export interface Spot {
  member: number
  of: 'attested' | 'predicted'
  position: number
}

/** Keys wait this many milliseconds for a new queue. After that they are for the set on screen. */
const queueTimeout = 3000

/** The queue, the set under review, and the chosen candidate. */
export const useReview = defineStore('review', () => {
  const workspace = useWorkspace()

  const query = ref<QueueQuery>(queueQuery.parse({}))
  const queue = shallowRef<number[] | null>(null)
  /** Whether a new queue is on its way. A filter may have to wait for the model to propose. */
  const listing = ref(false)
  const isShown = (): boolean => workspace.screen === 'review' && workspace.target !== null
  const counts = useAnswer(() => ask('review.counts'), { isShown })
  watch(
    () => isShown() && workspace.project?.path,
    (path) => ask('review.show', Boolean(path)),
    { immediate: true },
  )
  const current = ref<number | null>(null)
  const view = shallowRef<ReviewView | null>(null)
  const tried = shallowRef<Word[]>([])
  /** For each candidate, how the sound laws derive it, by language id. */
  const derivations = shallowRef<Record<number, Derivation>[]>([])
  /** By member, how they derive a reflex from its own pre-form. */
  const ownDerivations = shallowRef(new Map<number, Derivation | undefined>())
  const spot = shallowRef<Spot | null>(null)
  const column = ref(0)
  /** Whether the keyboard is in a field of the set on screen. */
  const writing = ref(false)
  const candidate = computed(() => view.value?.candidates[column.value] ?? null)
  const position = computed(() => queue.value?.indexOf(current.value ?? 0) ?? -1)

  let lastPosition = 0
  let latestQueue = 0
  let latestView = 0
  const lock = new Mutex()

  /** Work that may still bring another set on screen. */
  const underWay = new Set<Promise<unknown>>()
  function track<Result>(work: Promise<Result>, timeout?: number): Promise<Result> {
    const waited = timeout ? Promise.race([work, promiseTimeout(timeout)]) : work
    underWay.add(waited)
    void waited.finally(() => underWay.delete(waited))
    return work
  }

  /** Whether the set on screen is the one that the keys pressed so far lead to. */
  function isSettled(): boolean {
    return underWay.size === 0 && view.value?.set.id === current.value
  }

  /** Waits for that set. Tells whether there is one. */
  async function settled(): Promise<boolean> {
    do {
      await Promise.allSettled([
        ...underWay,
        ...(view.value?.set.id === current.value ? [] : [lock.waitForUnlock()]),
      ])
      await nextTick()
    } while (underWay.size > 0 || (view.value?.set.id !== current.value && lock.isLocked()))
    return isSettled()
  }

  /** A queue that arrives late does not take the set from someone who is writing on it. */
  function goUnlessWriting(set: number | null): void {
    if (!writing.value) go(set)
  }

  const loadQueue = (): Promise<boolean> => track(listQueue(), queueTimeout)

  /** A decision does not reload the queue, so that the list does not move under the linguist's hand. */
  async function listQueue(): Promise<boolean> {
    const request = ++latestQueue
    listing.value = true
    const sets = await workspace.query(() => ask('review.queue', query.value))
    if (request !== latestQueue) return false
    listing.value = false
    if (!sets) return false
    queue.value = sets
    if (position.value < 0) goUnlessWriting(sets[0] ?? null)
    else if (!view.value) void loadView()
    return true
  }

  /** Changes the filters, and starts at the top. */
  async function filter(changes: Partial<QueueQuery>): Promise<void> {
    query.value = { ...query.value, ...changes }
    if (!(await loadQueue())) return
    if (position.value === 0) await loadView()
    else goUnlessWriting(queue.value?.[0] ?? null)
  }

  /** Asks for the current set again. `choose` names the candidate to select; else the selection stays. */
  function loadView(options: { refresh?: boolean; choose?: Word } = {}): Promise<void> {
    const request = ++latestView
    // Holding an arrow key skips the sets that were passed while one was loading.
    return lock.runExclusive(async () => {
      const [set, node] = [current.value, workspace.target?.id]
      if (request !== latestView && !options.refresh && !options.choose) return
      if (set === null) return void (view.value = null)
      const opened = await workspace.query(() =>
        ask('review.open', {
          set,
          tried: tried.value,
          refresh: options.refresh,
          audited: query.value.queue === 'suspect',
        }),
      )
      const protoforms = opened?.candidates.map(({ segments }) => segments) ?? []
      const apart = opened?.set.members.filter(ownStart) ?? []
      const starts = apart.map((member) => ownStart(member)!)
      const derived = await workspace.query(() =>
        ask('laws.derive', { protoforms: [...starts, ...protoforms] }),
      )
      if (set !== current.value || node !== workspace.target?.id) return
      if (opened === null) return void loadQueue()
      if (!opened && view.value?.set.id === set) return
      const chosen = options.choose ?? (view.value?.set.id === set ? candidate.value?.segments : undefined)
      if (view.value?.set.id !== set) spot.value = null
      view.value = opened ?? null
      ownDerivations.value = new Map(
        apart.map((member, at) => [
          member.id,
          derivationsFor([member], derived?.[at] ?? {})[member.form.language],
        ]),
      )
      derivations.value = (derived ?? [])
        .slice(apart.length)
        .map((byLanguage) => derivationsFor(opened?.set.members ?? [], byLanguage))
      column.value = opened ? columnFor(opened, chosen) : 0
    })
  }

  function go(set: number | null): void {
    if (set === current.value) return
    if (position.value >= 0) lastPosition = position.value
    current.value = set
    tried.value = []
    void loadView()
  }

  function step(by: number): void {
    const sets = queue.value ?? []
    // From a set outside the queue, any step leads back to where the queue was left.
    const index = position.value < 0 ? lastPosition : position.value + by
    go(sets[Math.max(0, Math.min(sets.length - 1, index))] ?? null)
  }

  /** Shows a set even if the queue's filter leaves it out. */
  async function reveal(set: number): Promise<void> {
    await loadQueue()
    if (!queue.value?.includes(set)) {
      query.value = queueQuery.parse({ queue: 'all', order: 'lexicon' })
      await loadQueue()
    }
    go(set)
  }

  /** Leads from another screen to a whole queue, without the search and the filters that were left there. */
  function open(name: QueueName): void {
    query.value = queueQuery.parse({ queue: name })
    workspace.screen = 'review'
  }

  function tryForm(segments: Word): Promise<void> {
    tried.value = [...tried.value.filter((other) => !sameWord(other, segments)).slice(-9), segments]
    return loadView({ choose: segments })
  }

  watch(
    () => workspace.project?.path,
    () => {
      writing.value = false
      queue.value = view.value = current.value = null
      query.value = queueQuery.parse({})
    },
    { flush: 'sync' },
  )
  // Nothing of the last node stays to be decided on. The set stays current if the new queue has it.
  watch(
    () => workspace.target?.id,
    () => {
      latestQueue++
      listing.value = writing.value = false
      queue.value = view.value = spot.value = null
      tried.value = []
      query.value = { ...query.value, language: null, proto: '', reflex: '' }
    },
    { flush: 'sync' },
  )

  return {
    ownDerivations,
    ...{ query, queue, listing, counts, current, view, derivations, spot, column, candidate, position },
    ...{ writing, filter, loadQueue, loadView, go, step, open, reveal, tryForm, track, isSettled, settled },
  }
})

/** The chosen form's column, else the accepted one, else the draft, which the queue shows, else the first that is not ruled out. */
function columnFor({ candidates }: ReviewView, chosen: Word | undefined): number {
  const choices = [
    candidates.findIndex(({ segments }) => chosen && sameWord(segments, chosen)),
    candidates.findIndex(({ status }) => status === 'accepted'),
    candidates.findIndex(({ status }) => status === 'draft'),
    candidates.findIndex(isStanding),
  ]
  return choices.find((index) => index >= 0) ?? 0
}
