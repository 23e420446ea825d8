/*
 * The symbols that the linguist has declared to be tones. Every algorithm asks `kindOf` what a segment is, so this is the
 * one piece of state that `core` keeps. A process works for one project at a time, and is told that project's tones.
 */
let declared: readonly string[] = []
let lookup: ReadonlySet<string> = new Set()

export function useTones(symbols: readonly string[]): void {
  if (symbols === declared) return
  declared = symbols
  lookup = new Set(symbols.flatMap((symbol) => [symbol.normalize('NFC'), symbol.normalize('NFD')]))
}

export function declaredTones(): readonly string[] {
  return declared
}

/** The parts of a tone are tones too: `A` covers `A₁` and `A₂`. */
export function isDeclaredTone(segment: string): boolean {
  return lookup.size > 0 && (lookup.has(segment) || lookup.has(segment.replace(/[₀-₉]+$/u, '')))
}

/** Makes one segment of those that together spell a declared tone, such as `D1S`. The longest tone goes first. */
export function withWholeTones(word: readonly string[]): string[] {
  const longest = Math.max(1, ...declared.map(({ length }) => length))
  // A digit between letters has been read as a sound, such as ①.
  const spelt = (start: number, end: number): string =>
    word
      .slice(start, end)
      .join('')
      .replace(/[⓪①-⑨]/gu, (digit) => digit.normalize('NFKC'))
  const joined: string[] = []
  for (let start = 0, end; start < word.length; start = end) {
    end = Math.min(word.length, start + longest)
    while (end > start + 1 && !isDeclaredTone(spelt(start, end))) end--
    joined.push(end > start + 1 ? spelt(start, end) : word[start]!)
  }
  return joined
}
