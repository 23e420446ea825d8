import { UserError } from '../../../core/errors.ts'

const quoted = /'((?:[^']|'')*)'|"([^"]*)"/y

/** Reads the tokens of Newick and NEXUS, passing over spaces and comments. */
export class Scanner {
  readonly #text: string
  readonly #source: string
  #at = 0
  #line = 1
  #lineStart = 0

  constructor(text: string, source: string) {
    this.#text = text.replace(/\r\n?/g, '\n')
    this.#source = source
  }

  /** The next character; empty at the end. */
  get next(): string {
    for (this.#take(/\s*/y); this.#text[this.#at] === '['; this.#take(/\s*/y)) this.#skipComment()
    return this.#text[this.#at] ?? ''
  }

  /** Where the next token stands. */
  get place(): string {
    return this.next ? this.#here : 'at the end'
  }

  get #here(): string {
    return `line ${this.#line}, column ${this.#at - this.#lineStart + 1}`
  }

  fail(cause: string, place = this.place): never {
    throw new UserError(`${this.#source}, ${place}: ${cause}.`)
  }

  /** Passes over what `pattern`, which is sticky, finds next, and answers with it. */
  accept(pattern: RegExp): string | undefined {
    return this.next ? this.#take(pattern)?.[0] : undefined
  }

  /** A name in quotes, or else what `bare` finds. */
  name(bare: RegExp): { name: string; isBare: boolean } | undefined {
    if (this.next !== "'" && this.next !== '"') {
      const name = this.accept(bare)
      return name === undefined ? undefined : { name: name.replace(/\s+/g, ' ').trim(), isBare: true }
    }
    const [, single, double] = this.#take(quoted) ?? this.fail('this quotation mark is never closed')
    return { name: single?.replaceAll("''", "'") ?? double!, isBare: false }
  }

  #skipComment(): void {
    const start = this.#here
    let depth = 0
    do {
      const [passed] = this.#take(/[^[\]]*[[\]]/y) ?? this.fail('this comment’s “[” is never closed', start)
      depth += passed.endsWith('[') ? 1 : -1
    } while (depth > 0)
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at
    const found = pattern.exec(this.#text)
    if (!found) return null
    for (const { index } of found[0].matchAll(/\n/g)) {
      this.#line++
      this.#lineStart = this.#at + index + 1
    }
    this.#at += found[0].length
    return found
  }
}
