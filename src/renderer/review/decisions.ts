import type { Annotations } from '../../core/lexicon/cell-entry.ts'
import type { Written } from '../../core/lexicon/corrections.ts'
import { isStanding } from '../../core/lexicon/dataset.ts'
import { positedPart, sameWord } from '../../core/lexicon/evidence.ts'
import { readingsOf } from '../../core/phonology/alternatives.ts'
import { displacedBy } from '../../core/review/succession.ts'
import type { EditOf } from '../../shared/lexicon/edits.ts'
import type { CandidateView, ReviewView } from '../../shared/review/contract.ts'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'
import { writeProtoform } from '../profiles/writing.ts'
import { finishBeforeLeaving } from '../typing/unsaved.ts'
import { useReview } from './state.ts'

/** What becomes of the protoform that stands when another is accepted. */
type Succession = Pick<EditOf<'accept'>, 'corrects' | 'keepRival'>

export interface TypedForm extends Written {
  said: Annotations
}

export interface Decisions {
  accept(succession: Succession): Promise<void>
  /** Accepts the first form, with any others as its rivals. Tells whether that was done. */
  acceptTyped(forms: TypedForm[], succession: Succession): Promise<boolean | undefined>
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
    const [seen, node] = [review.view?.set.id, workspace.target?.id]
    // An earlier key may still be at work. If that leaves the same set on screen, this one follows it.
    while (!review.isSettled() && review.current === seen) if (!(await review.settled())) break
    const { view, candidate } = review
    if (view && view.set.id === seen && workspace.target?.id === node && review.isSettled())
      return review.track(finishBeforeLeaving(action(view, candidate)))
    if (seen !== undefined)
      messages.say('That key decided nothing, because the next set was not on screen yet.')
    return undefined
  }

  /** Goes on to the next set, unless the user has left this one already. */
  function leave({ set }: ReviewView): void {
    if (review.current === set.id) review.step(1)
  }

  const modelOf = (view: ReviewView, { rank }: CandidateView): number | undefined =>
    rank === null ? undefined : view.model?.id

  async function settle(view: ReviewView, form: Omit<EditOf<'accept'>, 'kind' | 'set'>): Promise<boolean> {
    const { set } = view
    if (!(await workspace.edit({ kind: 'accept', at: workspace.target?.id, set: set.id, ...form })))
      return false
    const name = set.gloss ? `‘${set.gloss}’` : `set ${set.code}`
    const word = form.text === undefined ? form.segments : positedPart(form)
    const old = displacedBy(word, view.protoforms, form.corrects)
    const fate = form.keepRival ? 'stays as a rival' : old?.onRecord ? 'is superseded' : 'is replaced'
    messages.say(
      `Accepted *${writeProtoform(word)} for ${name}.${old ? ` *${writeProtoform(old.segments)} ${fate}.` : ''}`,
    )
    leave(view)
    return true
  }

  return {
    accept: (succession) =>
      decide(async (view, candidate) => {
        if (candidate)
          await settle(view, { segments: candidate.segments, model: modelOf(view, candidate), ...succession })
      }),
    acceptTyped: ([first, ...alongside], succession) =>
      decide((view) => {
        const { text, segments, said } = first!
        // A proposal stays the model's, also when it comes by way of the entry line.
        const word = positedPart({ text, segments })
        const isProposed = readingsOf(word).every((reading) =>
          view.candidates.some(
            (candidate) => candidate.rank !== null && sameWord(candidate.segments, reading),
          ),
        )
        return settle(view, {
          text,
          segments,
          said,
          alongside,
          model: isProposed ? view.model?.id : undefined,
          ...succession,
        })
      }),
    reject: () =>
      decide(async (view, candidate) => {
        if (!candidate) return
        const form = { at: workspace.target?.id, set: view.set.id, segments: candidate.segments }
        const rejected = candidate.status === 'rejected'
        const done = await workspace.edit(
          rejected
            ? { kind: 'reconsider', ...form }
            : { kind: 'reject', ...form, model: modelOf(view, candidate) },
        )
        // A protoform of the set stays chosen, so that R again takes its rejection back.
        const next = candidate.status ? undefined : view.candidates.slice(review.column + 1).find(isStanding)
        if (done) await review.loadView({ choose: (next ?? candidate).segments })
      }),
    defer: () =>
      decide(async (view) => {
        const { set } = view
        const done = await workspace.edit({
          kind: 'defer',
          at: workspace.target?.id,
          set: set.id,
          deferred: !set.deferred,
        })
        if (done && !set.deferred) leave(view)
      }),
  }
}
