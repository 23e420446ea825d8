const longest = 20

/** A name with each of its words cut short. `extra` letters are added to the usual two, or three for a lone word. */
function shortened(name: string, extra: number): string {
  const words: string[] =
    name.match(/\p{N}+|(?:\p{Lu}\p{M}*)+(?!\p{Ll})|\p{L}[\p{Ll}\p{Lo}\p{Lm}\p{M}]*/gu) ?? []
  const isProto = words.length > 1 && /^proto$/i.test(words[0]!)
  const own = words.slice(isProto ? 1 : 0)
  const cut = (word: string): string => {
    const letters = word.match(/\P{M}\p{M}*/gu)!
    const length = (own.length > 1 ? 2 : 3) + extra
    const isWhole = /\p{N}/u.test(word) || (own.length === 1 && letters.length <= 4)
    return isWhole ? word : letters.slice(0, length).join('')
  }
  return own.length === 0 || extra > name.length ? name : (isProto ? 'P' : '') + own.map(cut).join('')
}

/**
 * A short label for each name that has not been `given` one, such as Haw for Hawaiian and PChu for Proto-Chuukic. It
 * grows until it is unlike every other label and name. One that would be no shorter than its name is left out.
 */
export function suggestAbbreviations(
  names: readonly string[],
  given: Readonly<Record<string, string>> = {},
): Map<string, string> {
  const taken = new Set([...names, ...Object.values(given)].map((each) => each.toLowerCase()))
  const labels = new Map<string, string>()
  let open = names.filter((name) => !Object.hasOwn(given, name))
  for (let extra = 0; open.length > 0; extra++) {
    for (const name of open) {
      const label = shortened(name, extra)
      if (label.length < Math.min(name.length, longest)) labels.set(name, label)
      else labels.delete(name)
    }
    const bearers = Map.groupBy(labels.keys(), (name) => labels.get(name)!.toLowerCase())
    open = [...bearers].flatMap(([label, alike]) => (alike.length > 1 || taken.has(label) ? alike : []))
  }
  return labels
}
