// Plays a linguist who knows the experts' sets, through the keys of the Cognates screen, and counts the key presses.
// node bench/cognate-keys.ts WORDLIST [COGNATE-COLUMN]
import { readInput } from '../src/main/operations/import/input.ts'
import { detectionOf } from '../src/main/operations/cognates/detection.ts'
import { addReading } from '../src/main/operations/import/importing.ts'
import { applyEdit } from '../src/main/project/edits/apply.ts'
import { Project } from '../src/main/project/project.ts'
import { wordlistOf } from '../src/main/project/queries/wordlist.ts'
import { type Draft, draftOf, editOf, groupsOf, inOrder, type Piece } from '../src/shared/cognates/draft.ts'
import { press } from '../src/shared/cognates/keys.ts'

const [path, cognates] = process.argv.slice(2)
if (!path) throw new Error('Name a wordlist that has the experts’ sets.')
const input = await readInput(path, { cognates })
const project = Project.inMemory()
await addReading(project, path, { ...input, dataset: { ...input.dataset, sets: [] } })

// A new project numbers its forms in the order of the file.
const expert = new Map(
  input.dataset.sets.flatMap(({ members }, set) => members.map(({ form }) => [form + 1, set])),
)
const setOf = (form: number): number => expert.get(form) ?? -form

/** How many forms can stay where they are, if each group is to be another of the experts' sets. */
function staying([group, ...rest]: readonly Piece[][], taken: readonly number[] = []): number {
  if (!group) return 0
  const later = new Set(rest.flat().map(({ form }) => setOf(form)))
  const options = [...Map.groupBy(group, ({ form }) => setOf(form))].filter(([set]) => !taken.includes(set))
  const best = Math.max(0, ...options.map(([set, { length }]) => length + staying(rest, [...taken, set])))
  return options.some(([set]) => !later.has(set)) ? best : Math.max(best, staying(rest, taken))
}
const misplaced = (draft: Draft): number => draft.pieces.length - staying([...groupsOf(draft).values()])
const play = (draft: Draft, keys: readonly string[]): Draft =>
  keys.reduce((now, key) => press(now, key)!, draft)

/** The keys that put most forms right for their number. The linguist looks no further ahead than one move. */
function nextKeys(draft: Draft): string[] {
  const rows = inOrder(draft.pieces)
  const reach = (piece: Piece, from: number): string[] => {
    const below = (rows.indexOf(piece) - rows.findIndex(({ id }) => id === from) + rows.length) % rows.length
    return below > 0 && piece.letter ? [piece.letter] : Array<string>(below).fill('ArrowDown')
  }
  const options = rows.flatMap((piece) => {
    const moves = [...groupsOf(draft)].flatMap(([group, [first]]) =>
      group <= 9 ? [[`${group}`], [`Shift+${group}`]] : [[' ', ...reach(first!, piece.id), ' ']],
    )
    return [...moves, ['n']].map((keys) => [...reach(piece, draft.cursor), ...keys])
  })
  const before = misplaced(draft)
  const worth = options.map((keys) => (before - misplaced(play(draft, keys))) / keys.length)
  return options[worth.indexOf(Math.max(...worth))]!
}

const detection = detectionOf(project)
await detection.compare('whole')
const pressed: string[] = []
let corrected = 0
let [view] = await detection.ask('undecided')
while (view) {
  let draft = draftOf(view)
  const isRight = misplaced(draft) === 0
  while (misplaced(draft) > 0) {
    const keys = nextKeys(draft)
    pressed.push(...keys)
    draft = play(draft, keys)
  }
  pressed.push('Enter')
  corrected += Number(!isRight)
  // As on the screen, the next concept is fetched before this decision has taught anything.
  const { concept } = view
  const next = (await detection.ask('undecided')).find((other) => other.concept !== concept)
  await applyEdit(project, editOf(view, draft, isRight))
  view = next
}

const { forms, judgements } = await project.read(wordlistOf)
const stored = new Map(judgements.map(({ form, set }) => [form, set]))
const differing = [...Map.groupBy(forms, ({ concept }) => concept).values()].filter((all) =>
  all.some(({ id }) =>
    all.some(
      (other) =>
        ((stored.get(id) ?? -id) === (stored.get(other.id) ?? -other.id)) !== (setOf(id) === setOf(other.id)),
    ),
  ),
)
const count = (pattern: RegExp): number => pressed.filter((key) => pattern.test(key)).length
console.table({
  forms: forms.length,
  'concepts accepted': count(/^Enter$/),
  'concepts corrected first': corrected,
  'concepts that differ from the experts at the end': differing.length,
  'key presses': pressed.length,
  'of these, with Shift held': count(/^(Shift\+\d|[A-Z])$/),
})
await project.close()
