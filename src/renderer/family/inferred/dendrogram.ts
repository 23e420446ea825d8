import type { Clade } from '../../../core/family/clade.ts'

export const rowHeight = 20
const step = 27

export interface Dendrogram {
  width: number
  /** Each with the support of the group that it leads to, which is written above its end. */
  branches: { path: string; x: number; y: number; support?: number }[]
}

/** A leaf for each row, all at the right edge. Lengths mean nothing. */
export function dendrogramOf(root: Clade): Dendrogram {
  const heightOf = ({ children }: Clade): number =>
    Math.max(0, ...children.map((child) => heightOf(child) + 1))
  const width = heightOf(root) * step + 4
  const branches: Dendrogram['branches'] = []
  let rows = 0
  function place(clade: Clade): { x: number; y: number } {
    if (clade.children.length === 0) return { x: width, y: (rows++ + 0.5) * rowHeight }
    const ends = clade.children.map(place)
    const [x, y] = [width - heightOf(clade) * step, (ends[0]!.y + ends.at(-1)!.y) / 2]
    for (const [index, end] of ends.entries())
      branches.push({ ...end, path: `M${x} ${y}V${end.y}H${end.x}`, support: clade.children[index]!.support })
    return { x, y }
  }
  place(root)
  return { width, branches }
}
