/** The first letter of each word, and as many more of the last as make up `length`: Proto-Chuukic is PCh. */
function shortened(name: string, length: number): string {
  const words = (name.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [name]).map(
    (word) => word.match(/\P{M}\p{M}*/gu) ?? [],
  )
  const last = words.pop()!
  return [...words.map(([initial]) => initial), ...last.slice(0, Math.max(1, length - words.length))].join('')
}

/** A short name for each language that has none, unlike any other. One that would be no shorter is left out. */
export function suggestAbbreviations(
  names: readonly string[],
  given: Readonly<Record<string, string>>,
): Map<string, string> {
  const taken = new Set([...names, ...Object.values(given)].map((each) => each.toLowerCase()))
  const suggested = new Map<string, string>()
  for (const name of names.filter((each) => !Object.hasOwn(given, each))) {
    const free = [3, 4, 5, 6, 7, 8]
      .map((length) => shortened(name, length))
      .find((short) => !taken.has(short.toLowerCase()) && short.length < Math.min(name.length, 20))
    if (!free) continue
    taken.add(free.toLowerCase())
    suggested.set(name, free)
  }
  return suggested
}
