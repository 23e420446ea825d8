import { commandIds, commands, labelOf } from './commands.ts'
import { isWithin, type Place } from './screens.ts'

/** Spaces separate keys that do alike. */
export type KeyLine = [keys: string, does: string]

/** The keys that are no commands: they move about, or take a form or a number with them. */
const gestures: Partial<Record<Place, KeyLine[]>> = {
  'lexicon.sets': [
    ['↑ ↓ ← →', 'Move; with Ctrl to the edge, with Shift to select'],
    ['Enter F2', 'Open the cell. Typing replaces it.'],
    ['Enter Tab', 'Store the cell'],
    ['Esc', 'Leave the cell as it was'],
    ['Ctrl+C Ctrl+X Ctrl+V', 'Copy, cut or paste cells'],
    ['Shift+F10', 'Open the cell’s menu'],
    ['F6', 'Go between the grid and the side panel'],
  ],
  'lexicon.dictionary': [['↑ ↓', 'Go to another form']],
  'cognates.group': [
    ['← →', 'Go to another concept'],
    ['a–z ↑ ↓', 'Go to a form'],
    ['1–9', 'Move the form to that group'],
    ['Shift+1–9', 'Join its whole group to that one'],
    ['Space', 'Pick the form up, or put it down'],
    ['+ =', 'Cut a compound, or make it whole'],
  ],
  'cognates.find': [['↑ ↓', 'Go to another find']],
  'family.tree': [
    ['↑ ↓', 'Go to another language; with Shift, select'],
    ['← →', 'Go to the parent, or the first child'],
    ['Space', 'Add to the selection, or take out'],
    ['Alt+↑ Alt+↓', 'Reorder sisters'],
  ],
  'family.innovations': [['↑ ↓', 'Go to another group or innovation']],
  'correspondences.patterns': [
    ['↑ ↓', 'Go to another pattern'],
    ['0', 'Stands for no sound'],
  ],
  'correspondences.sounds': [['↑ ↓ ← →', 'Go to another cell']],
  'correspondences.tones': [['↑ ↓ ← →', 'Go to another cell']],
  'correspondences.loans': [
    ['↑ ↓', 'Go to another offer'],
    ['1–9', 'Choose the donor'],
  ],
  'correspondences.affixes': [['↑ ↓', 'Go to another affix']],
  'correspondences.offers': [['↑ ↓', 'Go to another revision']],
  review: [
    ['↑ ↓', 'Go to another set'],
    ['← → 1–9 0', 'Choose a candidate'],
    ['Shift+↑ Shift+→', 'Point at a segment, for its correspondence'],
    ['U', 'Show or hide the forms of subgroups'],
    ['Shift+Enter', 'Try a typed form without accepting it'],
  ],
}

/** The keys of one place; for null, those that work anywhere. */
export function keysAt(here: Place | null): KeyLine[] {
  const isHere = (place?: Place): boolean => (here && place ? isWithin(here, place) : !here && !place)
  return [
    ...Object.entries(gestures).flatMap(([place, lines]) => (isHere(place as Place) ? lines : [])),
    ...commandIds.flatMap((id): KeyLine[] => {
      const { key, place } = commands[id]
      return key && isHere(place) ? [[key, labelOf(id)]] : []
    }),
  ]
}
