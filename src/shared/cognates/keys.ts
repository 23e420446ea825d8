// What the keys of the Cognates screen do to a draft.
import {
  cover,
  type Draft,
  freeGroup,
  groupsOf,
  inOrder,
  join,
  morphemesOf,
  move,
  movePart,
  type Piece,
  pieceOf,
  placesOf,
  refuse,
  toggleDoubt,
  toggleLoan,
} from './draft.ts'

const soundsOf = (piece: Piece): string =>
  placesOf(piece)
    .map((at) => piece.segments[at])
    .join(' ')

/** After a move the cursor goes to what is likeliest to move next: a twin that stayed behind, else the least certain. */
function goneOn(before: Draft, after: Draft): Draft {
  if (after === before) return before
  const moved = pieceOf(before)
  const stayed = after.pieces.filter(({ state }) => state !== 'moved')
  const next =
    stayed.find((piece) => piece.group === moved.group && soundsOf(piece) === soundsOf(moved)) ??
    stayed
      .filter(({ state }) => state === 'suggested')
      .toSorted((one, other) => one.confidence - other.confidence)[0]
  return { ...after, cursor: next?.id ?? moved.id }
}

function step(draft: Draft, by: number): Draft {
  const rows = inOrder(draft.pieces)
  return { ...draft, cursor: rows.at((rows.indexOf(pieceOf(draft)) + by) % rows.length)!.id }
}

const notCognate = (draft: Draft): Draft => goneOn(draft, refuse(draft, draft.cursor))

const commands: Record<string, (draft: Draft) => Draft> = {
  ArrowUp: (draft) => step(draft, -1),
  ArrowDown: (draft) => step(draft, 1),
  0: notCognate,
  n: notCognate,
  l: (draft) => toggleLoan(draft, draft.cursor),
  d: (draft) => toggleDoubt(draft, draft.cursor),
  ' ': (draft) =>
    draft.held === null
      ? { ...draft, held: draft.cursor }
      : { ...move(draft, [draft.held], pieceOf(draft).group), held: null },
  Escape: (draft) => ({ ...draft, held: null }),
  '+': (draft) =>
    morphemesOf(pieceOf(draft))
      .slice(1)
      .reduce(
        (cut, places) => ({ ...movePart(cut, cut.cursor, places, freeGroup(cut)), cursor: cut.cursor }),
        draft,
      ),
  '=': (draft) => {
    const { id, spans, segments } = pieceOf(draft)
    return spans ? cover(draft, id, [...segments.keys()]) : draft
  },
}

/** `key` is a character, the name of a key, or `Shift+` and a digit. Null if it means nothing here. */
export function press(draft: Draft, key: string): Draft | null {
  if (Object.hasOwn(commands, key)) return commands[key]!(draft)
  const [, shift, digit] = /^(Shift\+)?([1-9])$/.exec(key) ?? []
  if (digit) {
    const group = Number(digit)
    if (!shift) return goneOn(draft, move(draft, [draft.cursor], group))
    return groupsOf(draft).has(group) ? goneOn(draft, join(draft, pieceOf(draft).group, group)) : draft
  }
  const reached = draft.pieces.find(({ letter }) => letter === key)
  return reached ? { ...draft, cursor: reached.id } : null
}

/** Whether more than the cursor differs. */
export function isChange(before: Draft, after: Draft): boolean {
  return before.pieces !== after.pieces || before.loans !== after.loans
}
