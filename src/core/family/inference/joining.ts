/** An unrooted tree: for each vertex, its neighbours with the lengths of the branches to them. The leaves come first. */
export type Unrooted = Map<number, number>[]

/** Neighbour joining (Saitou & Nei 1987), as Studier & Keppler (1988) put it. A negative length becomes 0. */
export function neighbourJoining(distances: readonly ArrayLike<number>[]): Unrooted {
  const rows = distances.map((row) => Float64Array.from(row))
  const tree: Unrooted = rows.map(() => new Map())
  const vertexAt = [...rows.keys()]
  let active = [...rows.keys()]
  function link(one: number, other: number, length: number): void {
    tree[one]!.set(other, Math.max(0, length))
    tree[other]!.set(one, Math.max(0, length))
  }

  while (active.length > 2) {
    const spread = new Float64Array(rows.length)
    for (const one of active)
      for (const other of active) spread[one]! += rows[one]![other]! / (active.length - 2)
    let [least, left, right] = [Infinity, 0, 0]
    for (let at = 1; at < active.length; at++) {
      const one = active[at]!
      for (let before = 0; before < at; before++) {
        const other = active[before]!
        const cost = rows[one]![other]! - spread[one]! - spread[other]!
        if (cost < least - 1e-12) [least, left, right] = [cost, other, one]
      }
    }
    const between = rows[left]![right]!
    const toLeft = (between + spread[left]! - spread[right]!) / 2
    const joint = tree.push(new Map()) - 1
    link(joint, vertexAt[left]!, toLeft)
    link(joint, vertexAt[right]!, between - toLeft)
    vertexAt[left] = joint
    active = active.filter((row) => row !== right)
    for (const other of active) {
      if (other !== left)
        rows[left]![other] = rows[other]![left] = (rows[left]![other]! + rows[right]![other]! - between) / 2
    }
  }
  const [one, other] = active as [number, number]
  link(vertexAt[one]!, vertexAt[other]!, rows[one]![other]!)
  return tree
}

/** A point on the branch between two vertices, `offset` away from the first. */
export interface Root {
  from: number
  to: number
  offset: number
}

/** The middle of the longest path between two leaves. */
export function midpoint(tree: Unrooted): Root {
  function farthest(vertex: number, previous = -1): { path: number[]; length: number } {
    const ways = [...tree[vertex]!].flatMap(([next, branch]) => {
      if (next === previous) return []
      const { path, length } = farthest(next, vertex)
      return { path: [vertex, ...path], length: length + branch }
    })
    return ways.sort((one, other) => other.length - one.length)[0] ?? { path: [vertex], length: 0 }
  }
  const { path, length } = farthest(farthest(0).path.at(-1)!)
  let [at, offset] = [0, length / 2]
  const branch = (): number => tree[path[at]!]!.get(path[at + 1]!)!
  for (; at < path.length - 2 && offset > branch(); at++) offset -= branch()
  return { from: path[at]!, to: path[at + 1]!, offset }
}

/** The middle of a leaf's own branch. */
export function rootBeside(tree: Unrooted, leaf: number): Root {
  const [to, length] = [...tree[leaf]!][0]!
  return { from: leaf, to, offset: length / 2 }
}
