import type { Family, Taxon } from './tree.ts'

/** A language with the place of its mark, in pixels. Its name follows on the right, in a row that it has to itself. */
export interface Vertex<Language extends Taxon = Taxon> {
  language: Language
  depth: number
  x: number
  y: number
  /** The branch from its parent, as an SVG path. */
  branch: string | null
}

export interface TreeLayout<Language extends Taxon = Taxon> {
  /** Each before those below it. */
  vertices: Vertex<Language>[]
  height: number
}

export const rowHeight = 22
export const markRadius = 4
/** From the centre of a mark to the name. */
export const nameOffset = 11

const margin = 14
/** A small tree gets long branches and airy rows, and a large one still fits a page. */
const branchLengths = { least: 28, most: 96, together: 360 }
const rowSpacings = { least: rowHeight, most: 36, together: 660 }

function share({ least, most, together }: typeof branchLengths, parts: number): number {
  return Math.max(least, Math.min(most, 2 * Math.round(together / parts / 2)))
}

/**
 * A rectangular cladogram with the root on the left. An ancestor has a row amid its children, so that no name, however
 * long, can meet another or a branch. Languages that are not placed are left out.
 */
export function layOut<Language extends Taxon>(family: Family<Language>): TreeLayout<Language> {
  const size = (id: number): number => family.childrenOf(id).reduce((sum, child) => sum + size(child.id), 1)
  const deepest = Math.max(1, ...family.languages.map(({ id }) => family.ancestorsOf(id).length))
  const length = share(branchLengths, deepest)
  const spacing = share(rowSpacings, family.languages.length - family.unplaced.length)

  /** How many of its descendants' rows lie above a language's own. */
  function rowsAbove(id: number): number {
    const [children, below] = [family.childrenOf(id), size(id) - 1]
    // An only child's parent goes to the end that is nearer to it.
    if (children.length === 1) return 2 * rowsAbove(children[0]!.id) >= below ? below : 0
    // Else its branches fork both ways, as evenly as they can.
    const gaps = startsOf(children).slice(1)
    return gaps.sort((left, right) => Math.abs(2 * left - below) - Math.abs(2 * right - below))[0] ?? 0
  }

  function startsOf(sisters: readonly Language[]): number[] {
    let rows = 0
    return sisters.map(({ id }) => (rows += size(id)) - size(id))
  }

  function place(language: Language, top: number, parent?: Vertex): Vertex<Language>[] {
    const children = family.childrenOf(language.id)
    const [starts, above] = [startsOf(children), rowsAbove(language.id)]
    const depth = parent ? parent.depth + 1 : 0
    const [x, y] = [margin + depth * length, (top + above + 0.5) * spacing]
    const branch = parent
      ? `M${parent.x} ${parent.y + Math.sign(y - parent.y) * markRadius}V${y}H${x - markRadius}`
      : null
    const vertex = { language, depth, x, y, branch }
    return [
      vertex,
      ...children.flatMap((child, index) =>
        place(child, top + starts[index]! + Number(starts[index]! >= above), vertex),
      ),
    ]
  }

  const vertices: Vertex<Language>[] = []
  let rows = 0
  for (const root of family.nodes.filter(({ id }) => family.parentOf(id) === null)) {
    vertices.push(...place(root, rows))
    rows += size(root.id) + 1
  }
  return { vertices, height: Math.max(0, rows - 1) * spacing }
}

/** Languages below one another, with no branches. */
export function layOutList<Language extends Taxon>(languages: readonly Language[]): TreeLayout<Language> {
  return {
    vertices: languages.map((language, row) => ({
      language,
      depth: 0,
      x: margin,
      y: (row + 0.5) * rowHeight,
      branch: null,
    })),
    height: languages.length * rowHeight,
  }
}
