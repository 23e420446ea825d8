import type { Argument } from '../contract.ts'
import type { FindView, SetCard } from './contract.ts'

type Edit = Argument<'lexicon.edit'>

/** The form joins the set by its cognate part, and keeps its own gloss. Two sets become the larger one. */
export function acceptance({ set, form, twin, spans }: FindView, doubtful = false): Edit {
  if (twin) return { kind: 'mergeSets', into: set.id, sets: [twin.id] }
  const members = [
    { form: form.id, spans: spans?.map(([start, end]): [number, number] => [start, end]) ?? null, doubtful },
  ]
  return { kind: 'groupForms', groups: [{ set: set.id, members }], origin: 'suggested' }
}

/** A refusal is of the words themselves, so that it outlasts a new protoform or a merger. Taking it back leaves none. */
export function refusal({ set, form, twin }: FindView, refused: boolean): Edit {
  function wordsOf({ forms }: SetCard): number[] {
    const attested = forms.filter(({ isProtoform }) => !isProtoform)
    return (refused && attested.length > 0 ? attested : forms).map(({ id }) => id)
  }
  const pairs = (twin ? wordsOf(twin) : [form.id]).flatMap((one) =>
    wordsOf(set).map((other): [number, number] => [one, other]),
  )
  return { kind: 'refusePairs', pairs, refused }
}
