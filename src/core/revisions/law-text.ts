// Changes to the text of laws that leave the linguist's spacing, classes and comments as they are.
import { keyOf, type Phonology } from '../laws/phonology.ts'
import { Fault, splitComment, type Token, tokensOf, written } from '../laws/tokens.ts'

/** By the old symbol, the new one. */
export type Names = ReadonlyMap<string, string>

/** `result` is what a rule yields. All else is `context`: what it changes, its environments, and a class's members. */
export type Role = 'context' | 'result'

export const linesOf = (text: string): string[] => (text === '' ? [] : text.split(/\r\n?|\n/))

function readable(line: string): Token[] {
  try {
    return tokensOf(line)
  } catch (error) {
    if (error instanceof Fault) return []
    throw error
  }
}

export const definesClass = (line: string): boolean => line.includes('=') && readable(line)[1]?.type === '='

/** The lines with more of them at a place, but never after the blank ones at the end. */
export function inserted(lines: readonly string[], at: number, ...added: string[]): string[] {
  return lines.toSpliced(Math.min(at, lines.findLastIndex((line) => line.trim() !== '') + 1), 0, ...added)
}

/** One rule that turns each of some sounds into another, all at once. */
export function ruleFor(names: Names, write: (sound: string) => string = written): string {
  const side = (sounds: string[]): string => (sounds.length > 1 ? `{${sounds.join(', ')}}` : sounds.join())
  const shown = (sound: string): string => sound.split(' ').filter(Boolean).map(write).join(' ') || '∅'
  return `${side([...names.keys()].map(shown))} > ${side([...names.values()].map(shown))}`
}

export const inverse = (names: Names): Names => new Map([...names].map(([from, to]) => [to, from]))

const bare = (line: string): string =>
  keyOf(
    splitComment(line)[0]
      .replace(/[\s*"]/g, '')
      .replace(/-?>|[→⟶]/u, '>'),
  )

/** Whether a line says just what `ruleFor` does. */
export const isRuleFor = (line: string, names: Names): boolean => bare(line) === bare(ruleFor(names))

/** Whether a line changes this one sound and nothing else. */
export const isAbout = (line: string, sound: string): boolean => bare(line).startsWith(`${keyOf(sound)}>`)

/** Finds and replaces the sounds in one language's laws, as they were read with `phonology`. */
export class LawText {
  readonly lines: readonly string[]
  readonly #phonology: Phonology
  readonly #classes: string[]

  constructor(text: string, phonology: Phonology) {
    this.lines = linesOf(text)
    this.#phonology = phonology
    this.#classes = this.lines
      .filter(definesClass)
      .map((line) => readable(line)[0]!.text.normalize())
      .sort((one, other) => other.length - one.length)
  }

  /** How a rule writes a proto-sound. A capital needs no sign of its own unless it is the name of a class. */
  readonly write = (sound: string): string => {
    const isClass = ['V', 'C', ...this.#classes].some((name) => sound.startsWith(name))
    return isClass ? `"${sound}"` : written(sound).replace(/^\*/, '')
  }

  has(line: string, sound: string, role: Role): boolean {
    if (!keyOf(line).includes(keyOf(sound))) return false
    return (
      this.replaced(line, (found, at) => (at === role && keyOf(found) === keyOf(sound) ? '?' : undefined)) !==
      line
    )
  }

  /** A line with other names in its context. Its result has them only where it repeats a sound that it changes. */
  renamed(line: string, names: Names): string {
    if (![...names.keys()].some((sound) => keyOf(line).includes(keyOf(sound)))) return line
    const [changed = ''] = line.split(/[>→⟶]/u, 1)
    return this.replaced(line, (found, role) => {
      const name = [...names].find(([from]) => keyOf(from) === keyOf(found))
      return name && (role === 'context' || this.has(changed, name[0], 'context'))
        ? this.write(name[1])
        : undefined
    })
  }

  /** A line with each sound for which `change` has other text. `classes` has text for the built-in `N` and `T`. */
  replaced(
    line: string,
    change: (sound: string, role: Role) => string | undefined,
    classes: Readonly<Record<string, string>> = {},
  ): string {
    const tokens = readable(line)
    let [result, done, role] = ['', 0, 'context' as Role]
    for (const [index, { type, text, start, end }] of tokens.entries()) {
      if (type === '>' || type === '/' || type === 'except') role = type === '>' ? 'result' : 'context'
      if ((type !== 'letters' && type !== 'quoted') || tokens[index + 1]?.type === '=') continue
      const star = tokens[index - 1]?.type === '*' ? tokens[index - 1]! : null
      const isWhole =
        type === 'quoted' || (star && !this.#classes.includes(text) && this.#phonology.has(text))
      const own = (sound: string): string | undefined => change(sound, role)
      const changed = isWhole ? own(text) : this.#withinRun(text.normalize(), own, classes)
      if (changed === undefined) continue
      // Quotation marks that the old sound did not need say that it has no accent.
      const staysQuoted = type === 'quoted' && this.write(text) === text && written(changed) === changed
      result += line.slice(done, star && changed.startsWith('*') ? star.start : start)
      result += staysQuoted ? `"${changed}"` : changed
      done = end
    }
    return result + line.slice(done)
  }

  /** A run of letters may hold classes and sounds side by side. */
  #withinRun(
    run: string,
    change: (sound: string) => string | undefined,
    classes: Readonly<Record<string, string>>,
  ): string | undefined {
    const builtIn = ['V', 'C', ...['N', 'T'].filter((name) => !this.#phonology.has(name))]
    const pieces: { text: string; changed?: string }[] = []
    for (let rest = run, letters = ''; rest !== '' || letters !== '';) {
      const name = [...this.#classes, ...builtIn].find((each) => rest.startsWith(each))
      if (rest !== '' && !name) {
        ;[letters, rest] = [letters + rest[0], rest.slice(1)]
        continue
      }
      const sounds = letters === '' ? [] : this.#phonology.cut(letters).map(({ segment }) => segment)
      pieces.push(
        ...sounds.map((text) => ({ text: sounds.length > 1 ? text : letters, changed: change(text) })),
      )
      letters = ''
      if (!name) continue
      const [suffix] = /^[\p{M}\p{Lm}:₀-₉\d]*/u.exec(rest.slice(name.length))!
      const spelledOut = this.#classes.includes(name) ? undefined : classes[name]
      pieces.push({ text: name + suffix, changed: spelledOut && spelledOut + suffix })
      rest = rest.slice(name.length + suffix.length)
    }
    if (pieces.every(({ changed }) => changed === undefined)) return undefined
    return pieces.map(({ text, changed }) => changed ?? text).join(' ')
  }
}
