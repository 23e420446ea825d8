import { type Clade, cladesOf, leavesOf } from '../../src/core/family/clade.ts'

/** Of the quartets that `reference` resolves, the share that `tree` does not resolve alike. Only common leaves count. */
export function quartetDistance(reference: Clade, tree: Clade): number {
  const namesIn = (clade: Clade): Set<string> => new Set(leavesOf(clade).map(({ name }) => name!))
  const names = [...namesIn(reference).intersection(namesIn(tree))]
  function resolver(root: Clade): (...quartet: [number, number, number, number]) => number {
    const clades = cladesOf(root).map(namesIn)
    const depths = names.map((one) =>
      names.map((other) => clades.filter((clade) => clade.has(one) && clade.has(other)).length),
    )
    return (a, b, c, d) => {
      const sums = [
        depths[a]![b]! + depths[c]![d]!,
        depths[a]![c]! + depths[b]![d]!,
        depths[a]![d]! + depths[b]![c]!,
      ]
      return Math.max(...sums) === Math.min(...sums) ? -1 : sums.indexOf(Math.max(...sums))
    }
  }
  const [expected, found] = [resolver(reference), resolver(tree)]
  let [resolved, differing] = [0, 0]
  for (const a of names.keys())
    for (let b = 0; b < a; b++)
      for (let c = 0; c < b; c++)
        for (let d = 0; d < c; d++) {
          if (expected(a, b, c, d) < 0) continue
          resolved++
          if (expected(a, b, c, d) !== found(a, b, c, d)) differing++
        }
  return differing / resolved
}
