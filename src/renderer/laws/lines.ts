/** A text with the stretch of it that is selected. */
export interface Selected {
  text: string
  start: number
  end: number
}

/** The line that holds an offset, from 1. */
export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length
}

/** The offset at which a line begins. */
export function startOf(text: string, line: number): number {
  return text.split('\n', line - 1).reduce((sum, { length }) => sum + length + 1, 0)
}

/** Moves the selected lines past their neighbour above or below. Null if there is none. */
export function moveLines({ text, start, end }: Selected, step: 1 | -1): Selected | null {
  const lines = text.split('\n')
  const first = lineAt(text, start) - 1
  const last = lineAt(text, Math.max(start, end - 1)) - 1
  const neighbour = step < 0 ? first - 1 : last + 1
  const passed = lines[neighbour]
  if (passed === undefined || (passed === '' && neighbour === lines.length - 1)) return null
  lines.splice(neighbour, 1)
  lines.splice(step < 0 ? last : first, 0, passed)
  const shift = step * (passed.length + 1)
  return { text: lines.join('\n'), start: start + shift, end: end + shift }
}
