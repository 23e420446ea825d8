import type { Word } from '../../core/cognates.ts'
import { sameWord } from '../../core/evidence.ts'
import { spell } from '../../core/segments.ts'
import type { CandidateView, ReviewView } from '../../shared/review.ts'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'
import { useReview } from './state.ts'

export interface Decisions {
  accept(): Promise<void>
  acceptTyped(text: string, segments: Word): Promise<void>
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
  let busy = false

  async function decide(
    action: (view: ReviewView, candidate: CandidateView | null) => Promise<void>,
  ): Promise<void> {
    const { view, candidate, current } = review
    if (busy || view?.set.id !== current || !view) return
    busy = true
    await action(view, candidate).finally(() => (busy = false))
  }

  const modelOf = (view: ReviewView, { rank }: CandidateView): number | undefined =>
    rank === null ? undefined : view.model?.id

  async function settle(
    { set }: ReviewView,
    form: { segments: Word; text?: string; model?: number },
  ): Promise<void> {
    if (!(await workspace.edit({ kind: 'accept', set: set.id, ...form }))) return
    messages.say(`Accepted *${spell(form.segments)} for ${set.gloss ? `‘${set.gloss}’` : `set ${set.code}`}.`)
    review.step(1)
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
        const next = view.candidates.slice(review.column + 1).find(({ status }) => status !== 'rejected')
        if (done) await review.loadView({ choose: (rejected ? candidate : (next ?? candidate)).segments })
      }),
    defer: () =>
      decide(async ({ set }) => {
        const done = await workspace.edit({ kind: 'defer', set: set.id, deferred: !set.deferred })
        if (done && !set.deferred) review.step(1)
      }),
  }
}
