import { type Place, places } from './screens.ts'

/** What Help can be about besides a screen: the window itself, and its dialogs. */
const otherPages = {
  tutorial: 'tutorial.md',
  import: 'importing.md',
  export: 'formats.md',
  predict: 'prediction.md',
  profiles: 'importing.md#orthography-profiles',
  merge: 'co-authors.md',
  copy: 'safety.md#a-copy-to-share',
  bibliography: 'bibliography.md',
  backups: 'safety.md#backups',
}

export type HelpTopic = Place | keyof typeof otherPages

/** Each topic's page in docs/, perhaps with a heading. */
export const helpPages = {
  ...Object.fromEntries(Object.entries(places).map(([place, { page }]) => [place, page])),
  ...otherPages,
} as Record<HelpTopic, string>
