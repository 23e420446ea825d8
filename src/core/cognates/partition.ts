/**
 * Groups `size` things so as to expect the best B-cubed score (Bagga & Baldwin 1998). Of the pairs of groups whose
 * union raises the expected precision plus recall, those with the highest mean chance are joined first. So a word
 * with no better prospect joins a set at a chance at which one with likely cognates elsewhere does not.
 *
 * `chances` and `barred` are square, and are overwritten. Each of `given` starts as one group. Below the mean
 * chance `weakestLink`, two groups are not joined.
 */
export function partition(
  size: number,
  chances: Float32Array,
  barred: Uint8Array,
  given: readonly (readonly number[])[],
  weakestLink: number,
): number[][] {
  const groups = Array.from({ length: size }, (_, at) => [at])
  const counts = new Float64Array(size).fill(1)
  // Between two groups: how much of each member's expected cognates lies in the other, summed over both.
  const recall = new Float32Array(size * size)
  const totals = new Float64Array(size)
  for (let one = 0; one < size; one++)
    for (let other = 0; other < size; other++) totals[one]! += chances[one * size + other]!
  for (let one = 0, cell = 0; one < size; one++)
    for (let other = 0; other < size; other++, cell++)
      recall[cell] = chances[cell]! / totals[one]! + chances[cell]! / totals[other]!

  function join(kept: number, gone: number): void {
    const inside =
      chances[kept * size + kept]! + chances[gone * size + gone]! + 2 * chances[kept * size + gone]!
    for (let other = 0; other < size; other++) {
      chances[other * size + kept] = chances[kept * size + other]! += chances[gone * size + other]!
      recall[other * size + kept] = recall[kept * size + other]! += recall[gone * size + other]!
      barred[other * size + kept] = barred[kept * size + other]! |= barred[gone * size + other]!
    }
    chances[kept * size + kept] = inside
    groups[kept]!.push(...groups[gone]!.splice(0))
    counts[kept]! += counts[gone]!
    counts[gone] = 0
  }

  /** The mean chance between two groups, or 0 if they are better apart. */
  function link(one: number, other: number): number {
    const cell = one * size + other
    if (one === other || counts[other] === 0 || barred[cell]) return 0
    const mean = chances[cell]! / (counts[one]! * counts[other]!)
    if (mean < weakestLink) return 0
    const own = chances[one * size + one]!
    const others = chances[other * size + other]!
    const together = (own + others + 2 * chances[cell]!) / (counts[one]! + counts[other]!)
    return together - own / counts[one]! - others / counts[other]! + recall[cell]! > 0 ? mean : 0
  }

  const partners = new Int32Array(size)
  const strengths = new Float64Array(size)
  function findPartner(one: number): void {
    strengths[one] = 0
    for (let other = 0; other < size && counts[one]! > 0; other++) offer(one, other)
  }
  function offer(one: number, other: number): void {
    const strength = link(one, other)
    if (strength <= strengths[one]!) return
    strengths[one] = strength
    partners[one] = other
  }

  for (const [kept, ...rest] of given) for (const gone of rest) join(kept!, gone)
  for (let one = 0; one < size; one++) findPartner(one)
  for (;;) {
    let best = 0
    for (let one = 1; one < size; one++) if (strengths[one]! > strengths[best]!) best = one
    if (!strengths[best]) break
    const gone = partners[best]!
    join(best, gone)
    for (let one = 0; one < size; one++) {
      if (one === best || one === gone || partners[one] === best || partners[one] === gone) findPartner(one)
      else if (counts[one]! > 0) offer(one, best)
    }
  }
  return groups.filter((group) => group.length > 0).map((group) => group.sort((one, other) => one - other))
}
