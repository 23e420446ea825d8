const linesOf = (text: string): string[] => text.trimEnd().split(/\r\n?|\n/)

/** What a line that defines a class says, however it is spaced. Null for any other line. */
function definitionIn(line: string): string | null {
  const bare = line
    .replace(/;.*|\/\/.*/, '')
    .replace(/\s+/g, ' ')
    .replace(/ ?([={},]) ?/g, '$1')
    .trim()
  return /^\p{Lu}[^ =]*=(?!>)/u.test(bare) ? bare : null
}

/** The laws of two branches in a row as those of one. A class that both define alike is defined once. */
export function joinLaws(earlier: string, later: string): string {
  const defined = new Set(linesOf(earlier).flatMap((line) => definitionIn(line) ?? []))
  const rest = linesOf(later).filter((line) => !defined.has(definitionIn(line) ?? ''))
  return [...linesOf(earlier), ...rest].join('\n').trimEnd()
}
