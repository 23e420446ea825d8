import type { Word } from '../../core/cognates.ts'
import { isStanding } from '../../core/dataset.ts'
import { sameWord } from '../../core/evidence.ts'
import { spell } from '../../core/segments.ts'
import type { CandidateView, ReviewView } from '../../shared/review.ts'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'
import { useReview } from './state.ts'

export interface Decisions {
  accept(): Promise<void>
  /** Tells whether the form was accepted. */
  acceptTyped(text: string, segments: Word): Promise<boolean | undefined>
  /** Rejects the chosen candidate, or takes its rejection back. */
  reject(): Promise<void>
  /** Defers the set, or takes it up again. */
  defer(): Promise<void>
}

/** What the linguist can decide about the set on screen. A decision never lands on a set that is not yet shown. */
export function useDecisions(): Decisions {
  const workspace = useWorkspace()
  const messages = useMessages()
  const review = useReview()

  async function decide<Result>(
    action: (view: ReviewView, candidate: CandidateView | null) => Promise<Result>,
  ): Promise<Result | undefined> {
    const { view, candidate } = review
    return view && review.isSettled() ? review.track(action(view, candidate)) : undefined
  }

  /** Goes on to the next set, unless the user has left this one already. */
  function leave({ set }: ReviewView): void {
    if (review.current === set.id) review.step(1)
  }

  const modelOf = (view: ReviewView, { rank }: CandidateView): number | undefined =>
    rank === null ? undefined : view.model?.id

  async function settle(
    view: ReviewView,
    form: { segments: Word; text?: string; model?: number },
  ): Promise<boolean> {
    const { set } = view
    if (!(await workspace.edit({ kind: 'accept', set: set.id, ...form }))) return false
    messages.say(`Accepted *${spell(form.segments)} for ${set.gloss ? `‘${set.gloss}’` : `set ${set.code}`}.`)
    leave(view)
    return true
  }

  return {
    accept: () =>
      decide(async (view, candidate) => {
        if (candidate) await settle(view, { segments: candidate.segments, model: modelOf(view, candidate) })
      }),
    acceptTyped: (text, segments) =>
      decide((view) => {
        // A proposal stays the model's, also when it comes by way of the entry line.
        const same = view.candidates.find((candidate) => sameWord(candidate.segments, segments))
        return settle(view, { text, segments, model: same && modelOf(view, same) })
      }),
    reject: () =>
      decide(async (view, candidate) => {
        if (!candidate) return
        const form = { set: view.set.id, segments: candidate.segments }
        const rejected = candidate.status === 'rejected'
        const done = await workspace.edit(
          rejected
            ? { kind: 'reconsider', ...form }
            : { kind: 'reject', ...form, model: modelOf(view, candidate) },
        )
        const next = view.candidates.slice(review.column + 1).find(isStanding)
        if (done) await review.loadView({ choose: (rejected ? candidate : (next ?? candidate)).segments })
      }),
    defer: () =>
      decide(async (view) => {
        const { set } = view
        const done = await workspace.edit({ kind: 'defer', set: set.id, deferred: !set.deferred })
        if (done && !set.deferred) leave(view)
      }),
  }
}
