import type { DataFormat } from '../format.ts'
import { opening } from '../signatures.ts'
import { tabbedEndings } from '../table/delimited.ts'
import { gridOptions, readGrid } from '../table/read.ts'
import { isWordlist, parseWordlist } from './lingpy-text.ts'
import { formatLingpy } from './write.ts'

export const lingpy: DataFormat = {
  name: 'a LingPy wordlist',
  endings: tabbedEndings,
  shape: 'long',
  recognise: ({ text }) => isWordlist(text),
  reader: {
    read: ({ text, path, progress }, options) =>
      readGrid({ ...parseWordlist(text, path), progress }, options),
    options: gridOptions,
    endings: ['tsv', 'qlc'],
  },
  write: formatLingpy,
  isOwn: (bytes) =>
    opening(bytes).startsWith('ID\tDOCULECT\t') && bytes.includes('\n# urform {"about":"wordlist"'),
}
