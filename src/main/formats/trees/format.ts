import type { Clade } from '../../../core/family/clade.ts'
import type { Format } from '../format.ts'
import { opening } from '../signatures.ts'
import { formatNewick } from './newick.ts'
import { nexusStart } from './nexus.ts'

const newickEnd = '[Written by Urform];\n'

/** The comment stands last, where it troubles other programs least. */
export const newickFile = (root: Clade): string => formatNewick(root).replace(/;\n$/, newickEnd)

export const newick: Format = {
  name: 'a Newick tree',
  endings: ['nwk', 'newick', 'tre', 'tree', 'trees', 'txt'],
  recognise: ({ text }) => /^\s*(\[[^\]]*\]\s*)?\([^\t]*\)[^\t\n,()]*;\s*$/.test(text),
  refusal: 'It has no words. Give it to a project on the Family screen, or with --tree.',
  isOwn: (bytes) => bytes.toString().endsWith(newickEnd),
}

export const nexus: Format = {
  name: 'a NEXUS file',
  endings: ['nex', 'nexus', 'nxs', 'txt'],
  recognise: ({ text }) => /^\s*#nexus\b/i.test(text),
  refusal: 'It has no words. If it holds a tree, give it to a project on the Family screen, or with --tree.',
  isOwn: (bytes) => opening(bytes).startsWith(nexusStart),
}
