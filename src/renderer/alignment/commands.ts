import {
  type Changed,
  closeGap,
  type Grid,
  group,
  move,
  type Place,
  separate,
  toggleAside,
  ungroup,
} from '../../core/alignment/editing.ts'

export interface AlignmentCommand {
  label: string
  explanation: string
  /** As `KeyboardEvent.key` has it, in lower case, and as the button shows it. */
  key: string
  keyLabel: string
  change(grid: Grid, place: Place): Changed
}

export const alignmentCommands: readonly AlignmentCommand[] = [
  {
    label: 'Left',
    explanation: 'Move the segment or the gap one column left',
    key: 'shift+arrowleft',
    keyLabel: '⇧←',
    change: (grid, place) => move(grid, place, -1),
  },
  {
    label: 'Right',
    explanation: 'Move the segment or the gap one column right',
    key: 'shift+arrowright',
    keyLabel: '⇧→',
    change: (grid, place) => move(grid, place, 1),
  },
  {
    label: 'Close gap',
    explanation: 'Take out the gap, and draw what follows it to the left',
    key: 'delete',
    keyLabel: 'Del',
    change: closeGap,
  },
  {
    label: 'New column',
    explanation: 'Give the segment a column of its own',
    key: 'n',
    keyLabel: 'N',
    change: separate,
  },
  {
    label: 'Group',
    explanation: 'Draw the next segment into this column',
    key: 'g',
    keyLabel: 'G',
    change: group,
  },
  {
    label: 'Ungroup',
    explanation: 'Let the last segment of the group go',
    key: 'u',
    keyLabel: 'U',
    change: ungroup,
  },
  {
    label: 'Set aside',
    explanation: 'Leave the column out of the correspondences, as one does an affix, or take it back in',
    key: 'a',
    keyLabel: 'A',
    change: toggleAside,
  },
]
