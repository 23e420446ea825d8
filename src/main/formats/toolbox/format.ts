import type { Format } from '../format.ts'
import { readToolbox } from './read.ts'

export const toolbox: Format = {
  name: 'a Toolbox file',
  endings: [],
  recognise: ({ kind, path, text }) =>
    kind === 'text' && (/\.(sfm|mdf)$/i.test(path) || /^\s*\\\w+\s|\n\\(lx|_sh) /.test(text.slice(0, 4096))),
  reader: {
    read: readToolbox,
    options: [
      'proto',
      'layout',
      'roles',
      'names',
      'language',
      'conventions',
      'headword',
      'recordMarker',
      'rowsAre',
      'codes',
      'cognatesPerConcept',
      'zeroIsCode',
    ],
    endings: ['sfm', 'mdf', 'db', 'lex', 'dic', 'txt'],
  },
}
