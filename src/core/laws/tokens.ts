import { withoutInvisible } from '../phonology/ipa.ts'

export interface Token {
  /** A sign stands for itself, in its usual spelling. */
  type: 'letters' | 'quoted' | 'features' | 'slot' | 'except' | 'end' | Sign
  text: string
  /** Where it lies in its line, from 0. */
  start: number
  end: number
}

type Sign = '>' | '/' | '_' | '=' | '{' | '}' | '(' | ')' | ',' | '#' | '+' | '.' | '…' | '*' | '∅'

/** A fault at a place in a line. */
export class Fault extends Error {
  readonly at: Pick<Token, 'start' | 'end'>

  constructor(at: Pick<Token, 'start' | 'end'>, message: string) {
    super(message)
    this.at = at
  }
}

const letter = String.raw`[^\s>→⟶/_={}()[\],#+\-….*∅"“”„;|!<←]`
const token = new RegExp(
  String.raw`(?<comment>;|//)|(?<sign>[-=]?>|[→⟶]|_+|\.\.\.|[/={}(),#+\-.…*∅])|["“„](?<quoted>[^"“”\s]+)["“”]` +
    String.raw`|(?:and\s+)?(?<slot>initial|coda|tone)\s*=(?!>)` +
    String.raw`|\[(?<features>[^[\]]*)\]|(?<letters>${letter}+)|\S`,
  'gu',
)

const strays: Record<string, string> = {
  '[': 'This bracket is never closed. Features are written as in [+voice].',
  ']': 'This bracket was never opened.',
  '"': 'Quotation marks go in pairs around one segment, as in "V".',
  '!': 'Write an exception as in p > f except s _. If ! is a segment, put it in quotation marks.',
  '<': 'A rule runs from the older sound to the newer, as in p > f.',
}

/** Runs of letters that are no sounds. */
const words = new Map<string, Token['type']>([
  ['except', 'except'],
  ...[...'0Ø⌀'].map((zero) => [zero, '∅'] as const),
])

function signFor(written: string): Sign {
  if (/[>→⟶]/u.test(written)) return '>'
  if (written.startsWith('_')) return '_'
  return ({ '...': '…', '-': '+' }[written] ?? written) as Sign
}

/** The tokens of a line, the last of which is an `end` where its comment begins. */
export function tokensOf(line: string): Token[] {
  const tokens: Token[] = []
  let last = 0
  for (const { 0: written, index: start, groups } of line.matchAll(token)) {
    const { comment, sign, quoted, slot, features, letters } = groups!
    if (comment) break
    const place = { start, end: (last = start + written.length) }
    const text = withoutInvisible(quoted ?? letters ?? written)
    if (sign) tokens.push({ type: signFor(sign), text, ...place })
    else if (slot) tokens.push({ type: 'slot', text: slot, ...place })
    else if (features !== undefined) tokens.push({ type: 'features', text: features, ...place })
    else if (text === '') continue
    else if (quoted) tokens.push({ type: 'quoted', text, ...place })
    else if (letters) tokens.push({ type: words.get(text) ?? 'letters', text, ...place })
    else {
      const advice = `“${text}” has no meaning in a rule. If it is a segment, put it in quotation marks.`
      throw new Fault(place, strays[text] ?? advice)
    }
  }
  return [...tokens, { type: 'end', text: '', start: last, end: last + 1 }]
}

/** A line as its rule and its comment, the latter with the sign that opens it. */
export function splitComment(line: string): [rule: string, comment: string] {
  const start = line.matchAll(token).find(({ groups }) => groups!.comment)?.index ?? line.length
  return [line.slice(0, start), line.slice(start)]
}

const plain = new RegExp(`^${letter}+$`, 'u')

/** How a rule must write a segment so that it is read as that sound and nothing else. */
export function written(segment: string): string {
  if (!plain.test(segment) || words.has(segment) || /.\p{Lu}|₀/u.test(segment)) return `"${segment}"`
  return /^\p{Lu}/u.test(segment) ? `*${segment}` : segment
}
