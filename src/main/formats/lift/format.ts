import type { Format } from '../format.ts'
import { opening } from '../signatures.ts'
import { liftFilesIn } from './files.ts'
import { liftStart } from './write.ts'

export const lift: Format = {
  name: 'a LIFT dictionary',
  endings: ['lift'],
  recognise: ({ kind, path, text, entries }) =>
    kind === 'text'
      ? /\.lift(-ranges)?$/i.test(path) || (/^\s*</.test(text) && /<lift[\s>]/.test(text.slice(0, 4096)))
      : liftFilesIn(entries).length > 0,
  reader: {
    read: async (source, options) => (await import('./read.ts')).readLift(source, options),
    options: ['proto', 'language', 'conventions', 'headword', 'writingSystem', 'glossLanguage'],
    endings: ['lift', 'zip'],
  },
  isOwn: (bytes) => opening(bytes).startsWith(liftStart),
}
