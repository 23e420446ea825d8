// What the linguist has decided, in terms of a corpus.
import { sum } from '../math/numbers.ts'
import { type Concept, type Corpus, pairOf } from './corpus.ts'
import type { Judgement, ListedForm, Wordlist } from './wordlist.ts'

/** What is grouped: a judged member of a set with the items that it covers, or one item that is still open. */
export interface Piece {
  form: ListedForm
  /** Counted from the concept's first. */
  items: number[]
  judgement: Judgement | null
  /** Whether its judgement says, for certain, what its one item is and is not cognate with. */
  teaches: boolean
}

export interface Decisions {
  /** By concept. */
  pieces: Piece[][]
  /** By a form's id, those that it must not stand with. */
  refused: Map<number, Set<number>>
  /** By pair: 1 if cognate, 0 if not, -1 if unknown. */
  outcomes: Int8Array
  /** The known pairs that are a fair sample, from which to learn how much each feature counts. */
  lessons: number[]
}

function extent({ spans }: Judgement): number {
  return spans ? sum(spans.map(([start, end]) => end - start)) : Number.MAX_SAFE_INTEGER
}

function piecesOf(
  { items }: Corpus,
  { first, size }: Concept,
  forms: readonly ListedForm[],
  judgements: ReadonlyMap<number, Judgement[]>,
  parts: 'whole' | 'morphemes',
): Piece[] {
  const byForm = Map.groupBy(Array(size).keys(), (at) => forms[items[first + at]!.form]!)
  return [...byForm].flatMap(([form, own]) => {
    const all = judgements.get(form.id) ?? []
    // As a whole word, a compound goes with its longest part.
    const kept =
      parts === 'whole' ? all.toSorted((one, other) => extent(other) - extent(one)).slice(0, 1) : all
    const judged = kept.map((judgement): Piece => {
      const covered = own.filter((at) =>
        items[first + at]!.places.some((place) =>
          judgement.spans?.some(([from, to]) => from <= place && place < to),
        ),
      )
      const held = covered.length > 0 ? covered : own
      const isPlain = held.length === 1 && kept.length === all.length
      const teaches = isPlain && !judgement.doubtful && !judgement.isUnreviewed && !form.loan
      return { form, items: held, judgement, teaches }
    })
    const open = own.filter((at) => !judged.some((piece) => piece.items.includes(at)))
    if (form.loan && judged.length === 0) return { form, items: own, judgement: null, teaches: false }
    return [...judged, ...open.map((at) => ({ form, items: [at], judgement: null, teaches: false }))]
  })
}

/** `forms` are those that the corpus was made from, as they are now. */
export function decisionsOf(
  corpus: Corpus,
  forms: readonly ListedForm[],
  wordlist: Wordlist,
  parts: 'whole' | 'morphemes',
): Decisions {
  const judgements = Map.groupBy(wordlist.judgements, ({ form }) => form)
  const refused = new Map<number, Set<number>>()
  for (const [one, other] of wordlist.refusals) {
    refused.set(one, (refused.get(one) ?? new Set<number>()).add(other))
    refused.set(other, (refused.get(other) ?? new Set<number>()).add(one))
  }
  const outcomes = new Int8Array(corpus.pairs).fill(-1)
  const lessons: number[] = []
  const pieces = corpus.concepts.map((concept) => {
    const found = piecesOf(corpus, concept, forms, judgements, parts)
    // Where only the plain sets have been made, the pairs that are not cognate are missing.
    const isFair = found.filter(({ judgement, form }) => judgement ?? form.loan).length >= 0.75 * found.length
    found.forEach((one, at) => {
      const refusals = refused.get(one.form.id)
      if (!one.teaches && !refusals) return
      for (const other of found.slice(0, at)) {
        const isJudged = one.teaches && other.teaches
        if (other.form === one.form || !(isJudged || refusals?.has(other.form.id))) continue
        const pair = pairOf(concept, one.items[0]!, other.items[0]!)
        if (outcomes[pair]! < 0 && (isFair || !isJudged)) lessons.push(pair)
        outcomes[pair] = Math.max(
          outcomes[pair]!,
          Number(isJudged && one.judgement!.set === other.judgement!.set),
        )
      }
    })
    for (const { form, items } of found) {
      for (const item of form.loan ? items : [])
        for (let other = 0; other < concept.size; other++)
          if (other !== item) outcomes[pairOf(concept, item, other)] = 0
    }
    return found
  })
  return { pieces, refused, outcomes, lessons }
}
