// A concept's grouping while the linguist works on it. Every change makes a new value, so that it can be undone.
import type { Span } from '../../core/cognates/wordlist.ts'
import type { Word } from '../../core/lexicon/cognates.ts'
import { covers, morphemeSpans, spansWhere } from '../../core/lexicon/extent.ts'
import { isBoundary } from '../../core/phonology/segments.ts'
import type { EditOf } from '../lexicon/edits.ts'
import type { ConceptView } from './contract.ts'

/** A form, or a part of it, in a group. */
export interface Piece {
  id: number
  form: number
  segments: Word
  spans: readonly Span[] | null
  /** Its form's place in the order of the languages. */
  rank: number
  /** From 1. A group keeps its number until it is empty. */
  group: number
  /** The key that reaches it, if one is left. */
  letter: string
  doubtful: boolean
  confidence: number
  /** Who put it where it is. */
  state: 'suggested' | 'stored' | 'moved'
}

export interface Draft {
  pieces: readonly Piece[]
  /** By a group's number, the set that it is or adds to. */
  sets: Readonly<Record<number, number>>
  /** The sets whose groups have been joined to another. */
  joined: readonly number[]
  loans: readonly number[]
  refusals: readonly (readonly [number, number])[]
  /** The ids of the piece that keys act on, and of one that has been picked up. */
  cursor: number
  held: number | null
}

/** D, L, M and N are commands. */
const small = [...'abcefghijkopqrstuvwxyz']
const letters = [...small, ...small.map((letter) => letter.toUpperCase())]

const byConfidence = (one: Piece, other: Piece): number => one.confidence - other.confidence

/** The largest group comes first, and the cursor is on the least certain form. */
export function draftOf({ forms, groups, doubts }: ConceptView, languages: readonly number[] = []): Draft {
  const ordered = forms.toSorted((a, b) => languages.indexOf(a.language) - languages.indexOf(b.language))
  const ranks = new Map(ordered.map(({ id }, rank) => [id, rank]))
  const sorted = groups.toSorted((one, other) => other.members.length - one.members.length)
  const pieces = inOrder(
    sorted.flatMap(({ set, members }, index) =>
      members.map(({ form, spans, isJudged, confidence }): Piece => {
        const rank = ranks.get(form)!
        return {
          ...{ id: 0, form, segments: ordered[rank]!.segments, spans, rank, group: index + 1, letter: '' },
          doubtful: doubts.some((doubt) => doubt.form === form && doubt.set === set),
          confidence: isJudged ? 1 : confidence,
          state: isJudged ? 'stored' : 'suggested',
        }
      }),
    ),
  )
  const leastSure = pieces.toSorted(byConfidence).slice(0, letters.length)
  inOrder(leastSure).forEach((piece, index) => (piece.letter = letters[index]!))
  pieces.forEach((piece, index) => (piece.id = index))
  return {
    pieces,
    sets: Object.fromEntries(sorted.flatMap(({ set }, index) => (set === null ? [] : [[index + 1, set]]))),
    loans: forms.flatMap(({ id, loan }) => (loan ? id : [])),
    joined: [],
    refusals: [],
    cursor: leastSure[0]!.id,
    held: null,
  }
}

/** As they are shown. */
export function inOrder(pieces: readonly Piece[]): Piece[] {
  return pieces.toSorted((a, b) => a.group - b.group || a.rank - b.rank || a.id - b.id)
}

export const groupsOf = ({ pieces }: Pick<Draft, 'pieces'>): Map<number, Piece[]> =>
  Map.groupBy(inOrder(pieces), ({ group }) => group)

export const pieceOf = ({ pieces, cursor }: Draft, id = cursor): Piece =>
  pieces.find((each) => each.id === id)!

export function freeGroup({ pieces }: Draft): number {
  let group = 1
  while (pieces.some((piece) => piece.group === group)) group++
  return group
}

/** The places of a piece's segments in its form. */
export function placesOf({ segments, spans }: Pick<Piece, 'segments' | 'spans'>): number[] {
  return [...segments.keys()].filter((at) => !spans || covers(spans, at))
}

/** Null if the places are all the sounds of the word. */
function spansAt(segments: Word, places: readonly number[]): Span[] | null {
  const isWhole = segments.every((segment, at) => isBoundary(segment) || places.includes(at))
  return isWhole ? null : spansWhere(segments, (at) => places.includes(at))
}

/** The places of each morpheme that a piece has, by the boundaries that were typed. */
export function morphemesOf(piece: Piece): number[][] {
  return morphemeSpans(piece.segments)
    .map((span) => placesOf(piece).filter((at) => covers([span], at)))
    .filter(({ length }) => length > 0)
}

function changed(draft: Draft, ids: readonly number[], change: Partial<Piece>): Draft {
  return {
    ...draft,
    pieces: draft.pieces.map((each) => (ids.includes(each.id) ? { ...each, ...change } : each)),
  }
}

/** Moves pieces of one group to another. If that empties the first, its set goes along unless the other has one. */
export function move(draft: Draft, ids: readonly number[], group: number): Draft {
  const from = pieceOf(draft, ids[0]).group
  const isEmptied = draft.pieces.every((piece) => piece.group !== from || ids.includes(piece.id))
  if (from === group || (isEmptied && !groupsOf(draft).has(group))) return draft
  const { [from]: set, ...others } = draft.sets
  const sets = isEmptied && set !== undefined ? { [group]: set, ...others } : draft.sets
  return { ...changed(draft, ids, { group, state: 'moved' }), sets, cursor: ids[0]!, held: null }
}

export function join(draft: Draft, from: number, group: number): Draft {
  const ids = draft.pieces.flatMap((piece) => (piece.group === from ? piece.id : []))
  const moved = move(draft, ids, group)
  const set = draft.sets[from]
  return set === undefined || Object.values(moved.sets).includes(set)
    ? moved
    : { ...moved, joined: [...draft.joined, set] }
}

/** The sets that a group is to be: its own, and then those that were joined to it and whose forms are all still there. */
export function setsOf(view: ConceptView, draft: Draft, group: number): number[] {
  const groups = [...groupsOf(draft)]
  const merged = draft.joined.filter((set) => {
    const judged =
      view.groups.find((each) => each.set === set)?.members.filter(({ isJudged }) => isJudged) ?? []
    const home = groups.find(([, pieces]) =>
      judged.every(({ form }) => pieces.some((each) => each.form === form)),
    )
    return home?.[0] === group
  })
  const own = draft.sets[group]
  return own === undefined ? merged : [own, ...merged]
}

/** Sets a piece apart, as not cognate with the rest of its group. */
export function refuse(draft: Draft, id: number): Draft {
  const { form, group } = pieceOf(draft, id)
  const others = draft.pieces.filter((piece) => piece.group === group && piece.id !== id)
  if (others.length === 0) return draft
  const refusals = [...draft.refusals, ...others.map((other) => [form, other.form] as const)]
  return { ...move(draft, [id], freeGroup(draft)), refusals }
}

export function toggleDoubt(draft: Draft, id: number): Draft {
  return changed(draft, [id], { doubtful: !pieceOf(draft, id).doubtful })
}

export function toggleLoan(draft: Draft, id: number): Draft {
  const { form } = pieceOf(draft, id)
  const loans = draft.loans.includes(form)
    ? draft.loans.filter((each) => each !== form)
    : [...draft.loans, form]
  return { ...draft, loans }
}

/** Makes these places a piece's cognate part. The other pieces of its form give them up. */
export function cover(draft: Draft, id: number, places: readonly number[]): Draft {
  const { form, segments } = pieceOf(draft, id)
  const hasSound = (some: readonly number[]): boolean => some.some((at) => !isBoundary(segments[at]!))
  if (!hasSound(places)) return draft
  const pieces = draft.pieces.flatMap((piece): Piece | Piece[] => {
    if (piece.form !== form) return piece
    const kept = piece.id === id ? places : placesOf(piece).filter((at) => !places.includes(at))
    if (!hasSound(kept)) return []
    return { ...piece, spans: spansAt(segments, kept), ...(piece.id === id && { state: 'moved' }) }
  })
  const sets = Object.entries(draft.sets).filter(([group]) =>
    pieces.some((each) => each.group === Number(group)),
  )
  return { ...draft, pieces, sets: Object.fromEntries(sets), cursor: id, held: null }
}

/** Moves some of a piece's segments to a group, and leaves the rest where it is. */
export function movePart(draft: Draft, id: number, places: readonly number[], group: number): Draft {
  const piece = pieceOf(draft, id)
  if (piece.group === group) return draft
  const added: Piece = {
    ...piece,
    id: Math.max(...draft.pieces.map((each) => each.id)) + 1,
    letter: letters.find((letter) => draft.pieces.every((each) => each.letter !== letter)) ?? '',
    group,
  }
  return cover({ ...draft, pieces: [...draft.pieces, added] }, added.id, places)
}

/** The protoforms of a group's sets. */
export function protoformsOf(view: ConceptView, draft: Draft, group: number): ConceptView['protoforms'] {
  if (view.protoforms.length === 0) return []
  return setsOf(view, draft, group).flatMap((set) => view.protoforms.filter((each) => each.set === set))
}

/** The edit that stores a draft. `isAsSuggested` tells whether the linguist has left it alone. */
export function editOf(view: ConceptView, draft: Draft, isAsSuggested: boolean): EditOf<'groupForms'> {
  const groups = [...groupsOf(draft)].map(([group, pieces]) => {
    const [set = null, ...merged] = setsOf(view, draft, group)
    return { set, merged, members: pieces.map(({ form, spans, doubtful }) => ({ form, spans, doubtful })) }
  })
  const areTogether = (pair: readonly number[]): boolean =>
    groups.some(({ members }) => pair.every((id) => members.some(({ form }) => form === id)))
  return {
    kind: 'groupForms',
    groups,
    origin: isAsSuggested ? 'suggested' : 'typed',
    loans: view.forms.flatMap(({ id, loan }) =>
      loan === draft.loans.includes(id) ? [] : { form: id, loan: !loan },
    ),
    refusals: draft.refusals.filter((pair) => !areTogether(pair)),
  }
}
