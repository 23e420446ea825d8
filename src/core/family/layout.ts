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
/** A shallow tree gets long branches, and a deep one still fits a page. */
const branchLengths = { least: 28, most: 96, together: 360 }

/**
 * A rectangular cladogram with the root on the left. An ancestor has a row amid its children, so that no name, however
 * long, can meet another or a branch. Languages that are not placed are left out.
 */
export function layOut<Language extends Taxon>(family: Family<Language>): TreeLayout<Language> {
  const size = (id: number): number => family.childrenOf(id).reduce((sum, child) => sum + size(child.id), 1)
  const deepest = Math.max(1, ...family.languages.map(({ id }) => family.ancestorsOf(id).length))
  const { least, most, together } = branchLengths
  const length = Math.max(least, Math.min(most, Math.round(together / deepest)))

  function place(language: Language, top: number, parent?: Vertex): Vertex<Language>[] {
    const children = family.childrenOf(language.id)
    const starts = [0]
    for (const { id } of children) starts.push(starts.at(-1)! + size(id))
    // Its branches fork both ways, as evenly as they can.
    const imbalance = (rows: number): number => Math.abs(2 * rows - starts.at(-1)!)
    const [above = 0] = starts.slice(1, -1).sort((left, right) => imbalance(left) - imbalance(right))
    const depth = parent ? parent.depth + 1 : 0
    const [x, y] = [margin + depth * length, (top + above + 0.5) * rowHeight]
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
  return { vertices, height: Math.max(0, rows - 1) * rowHeight }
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
