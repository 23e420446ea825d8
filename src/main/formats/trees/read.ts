import { UserError } from '../../../core/errors.ts'
import { type Clade, leavesOf } from '../../../core/family/clade.ts'
import { readNewick } from './newick.ts'
import { Scanner } from './scanner.ts'

/** Its name is that of NEXUS, or its number in a Newick file. */
export interface NamedTree {
  name: string
  root: Clade
}

const word = /[^\s(),;=[\]]+/y

/** The trees of a Newick or NEXUS text, as they are asked for. There is at least one. */
export function* treesIn(text: string, source: string): Generator<NamedTree, void> {
  const scanner = new Scanner(text, source)
  if (!scanner.next) throw new UserError(`${source} is empty: it holds no tree.`)
  if (scanner.accept(/#nexus\b/iy)) return yield* nexusTrees(scanner, source)
  for (let number = 1; scanner.next; number++) yield { name: String(number), root: readNewick(scanner) }
}

/** The first tree, and whether more follow. Anything else after it is refused, since a stray `;` may have cut it short. */
export function firstTree(text: string, source: string): { root: Clade; hasMore: boolean } {
  const [first, second] = treesIn(text, source)
  return { root: first!.root, hasMore: second !== undefined }
}

function* nexusTrees(scanner: Scanner, source: string): Generator<NamedTree, void> {
  const translation = new Map<string, Pick<Clade, 'name' | 'isBare'>>()
  let found = false
  while (scanner.next) {
    const command = scanner.accept(word)?.toLowerCase()
    if (command === 'tree' || command === 'utree') {
      scanner.accept(/\*/y)
      const name = scanner.name(word)?.name ?? ''
      if (!scanner.accept(/=/y)) scanner.fail('“=” must follow the name of a tree')
      const root = readNewick(scanner)
      for (const leaf of leavesOf(root)) Object.assign(leaf, translation.get(leaf.name ?? ''))
      found = true
      yield { name, root }
      continue
    }
    const words: NonNullable<ReturnType<Scanner['name']>>[] = []
    while (scanner.next && !scanner.accept(/;/y)) {
      const token = scanner.name(word)
      if (token) words.push(token)
      else scanner.accept(/[^]/y)
    }
    if (command === 'taxlabels') words.forEach((label, index) => translation.set(String(index + 1), label))
    if (command === 'translate')
      for (let at = 0; at + 1 < words.length; at += 2) translation.set(words[at]!.name, words[at + 1]!)
  }
  if (!found) throw new UserError(`${source} is a NEXUS file without a tree.`)
}
