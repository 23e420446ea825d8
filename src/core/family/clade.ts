/** A tree as a file has it, or as it was inferred: by names, and before those are matched with languages. */
export interface Clade {
  name?: string
  /** Set if the name stood without quotes, so that an underscore is a space, and a number may be a support value. */
  isBare?: boolean
  /** Where it stands in its file, as in "line 1, column 5". */
  place?: string
  /** The share of bootstrap samples that have this group. */
  support?: number
  /** Of the branch that leads to it. */
  length?: number
  children: Clade[]
}

export function leavesOf<Node extends { children: Node[] }>(clade: Node): Node[] {
  return clade.children.length === 0 ? [clade] : clade.children.flatMap((child) => leavesOf(child))
}

/** Each before those below it. */
export function cladesOf<Node extends { children: Node[] }>(clade: Node): Node[] {
  return [clade, ...clade.children.flatMap((child) => cladesOf(child))]
}

/** The tree without the groups that have less support. Their members go to the group above. */
export function withSupport(clade: Clade, least: number): Clade {
  const children = clade.children
    .map((child) => withSupport(child, least))
    .flatMap((child) =>
      (child.support ?? 1) < least ? child.children.map((below) => lengthened(below, child)) : child,
    )
  return { ...clade, children }
}

function lengthened(clade: Clade, { length }: Clade): Clade {
  return length === undefined ? clade : { ...clade, length: (clade.length ?? 0) + length }
}
