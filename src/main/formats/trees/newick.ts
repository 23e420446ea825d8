import type { Clade } from '../../../core/family/clade.ts'
import type { Scanner } from './scanner.ts'

const deepest = 500
/** People type names with spaces and apostrophes without quoting them. */
const bareName = /[^(),:;[\]]+/y

/** Reads one tree and its semicolon, which the last may lack. Branch lengths are passed over. */
export function readNewick(scanner: Scanner): Clade {
  if (!scanner.next.startsWith('('))
    scanner.fail('a Newick tree must start with “(”, as in (A,(B,C)West)Proto;')
  const root = readClade(scanner, 0)
  if (scanner.accept(/;/y) || !scanner.next) return root
  return scanner.fail(
    scanner.next === ')'
      ? 'this “)” closes no “(”'
      : `the tree is complete, but “${scanner.next}” follows. A “(” or the “;” may be missing`,
  )
}

function readClade(scanner: Scanner, depth: number): Clade {
  const start = scanner.place
  const children: Clade[] = []
  if (scanner.accept(/\(/y)) {
    if (depth > deepest) scanner.fail(`the tree is more than ${deepest} levels deep`, start)
    do children.push(readClade(scanner, depth + 1))
    while (scanner.accept(/,/y))
    if (!scanner.accept(/\)/y)) {
      if (scanner.next === ';' || !scanner.next) scanner.fail('this “(” is never closed', start)
      scanner.fail(`a comma or “)” must come before “${scanner.next}”`)
    }
  }
  const { place } = scanner
  const label = scanner.name(bareName)
  if (scanner.accept(/:/y) && !scanner.accept(/[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?/iy))
    scanner.fail('a branch length must follow the colon. A name with a colon goes in single quotes')
  return { ...(label?.name.trim() && label), place, children }
}

/** A name as Newick and NEXUS have it. An underscore needs quotes too, since without them it is a space. */
export function quotedName(name: string): string {
  return /^[A-Za-z][A-Za-z\d.]*$/.test(name) ? name : `'${name.replaceAll("'", "''")}'`
}

/** Support stands in percent, in place of a name. */
export function formatNewick(root: Clade, write = quotedName): string {
  function format({ name, support, length, children }: Clade): string {
    const below = children.length > 0 ? `(${children.map(format).join(',')})` : ''
    const label = name === undefined ? (support === undefined ? '' : Math.round(100 * support)) : write(name)
    return `${below}${label}${length === undefined ? '' : `:${length.toFixed(4)}`}`
  }
  return `${format(root)};\n`
}
