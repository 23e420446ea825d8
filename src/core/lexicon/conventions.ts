/** What the signs in a cell can mean. Each has a label, and a label for each of its meanings. */
export const conventionChoices = {
  spaces: { label: 'Spaces', meanings: { words: 'part words', segments: 'part segments' } },
  commas: {
    label: 'Commas, slashes and “or”',
    meanings: { forms: 'part forms', text: 'belong to the form' },
  },
  tildes: { label: 'Tildes without spaces', meanings: { forms: 'part forms', text: 'belong to the form' } },
  quotes: { label: 'Quotation marks', meanings: { gloss: 'enclose a gloss', sound: 'are sounds' } },
  brackets: {
    label: 'Brackets',
    meanings: {
      note: 'enclose a note',
      doubt: 'enclose a note, or alone a doubtful form',
      form: 'belong to the form',
    },
  },
  digits: {
    label: 'Digits',
    meanings: { tone: 'are tones', sound: 'are sounds, such as 7 for ʔ', index: 'number homonyms' },
  },
  questionMark: {
    label: 'A question mark',
    meanings: { doubt: 'shows doubt', glottal: 'is a glottal stop', sound: 'is another sound' },
  },
  bars: { label: 'Upright bars', meanings: { boundary: 'part morphemes', click: 'are clicks' } },
  dots: { label: 'Raised dots', meanings: { length: 'show length', boundary: 'part morphemes' } },
  notation: {
    label: 'Labels and other notation',
    meanings: { read: 'are read', plain: 'belong to the form' },
  },
} as const

export type Convention = keyof typeof conventionChoices

/** How the cells of a column are to be read. What is left unsaid is worked out from the cells. */
export type Conventions = { [Name in Convention]?: keyof (typeof conventionChoices)[Name]['meanings'] }
