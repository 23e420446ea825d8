import { blended, type Orthography } from '../profiles/orthography.ts'
import { Fault, type Token, tokensOf } from './tokens.ts'

const escaped = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')

/** Sounds that are run together, as in a rule, in an orthography. The `names` of classes stay. */
function inLetters(text: string, { letters }: Orthography, names: readonly string[]): string {
  const table = new Map([...letters].map(([sounds, written]) => [sounds.replaceAll(' ', ''), written]))
  for (const name of names) table.set(name, name)
  if (table.size === 0) return text
  const known = [...table.keys()].sort((one, other) => other.length - one.length).map(escaped)
  return text.normalize().replace(new RegExp(known.join('|'), 'gu'), (found) => table.get(found)!)
}

/**
 * Laws or environments for print: what a rule yields is written as the `daughter` is, and all else as her `parent` is.
 * A line that cannot be read stays as it is.
 */
export function reworded(lines: readonly string[], parent: Orthography, daughter: Orthography): string[] {
  const tokenised = lines.map((line): Token[] => {
    try {
      return tokensOf(line)
    } catch (error) {
      if (error instanceof Fault) return []
      throw error
    }
  })
  const names = ['C', 'V', ...tokenised.flatMap(([name, sign]) => (sign?.type === '=' ? name!.text : []))]
  const [older, newer] = [blended(parent, daughter), blended(daughter, parent)]
  return lines.map((line, index) => {
    let [result, done, isResult] = ['', 0, false]
    for (const { type, start, end } of tokenised[index]!) {
      if (type === '>' || type === '/' || type === 'except') isResult = type === '>'
      if (type !== 'letters' && type !== 'quoted') continue
      result += line.slice(done, start) + inLetters(line.slice(start, end), isResult ? newer : older, names)
      done = end
    }
    return result + line.slice(done)
  })
}
