import { analysed, readTyped } from '../phonology/segments.ts'
import type { Phonology } from './phonology.ts'
import { TermReader } from './reader.ts'
import { type Parts, readConditions, readSide, rewriteOf } from './rewrite.ts'
import type { Rewrite } from './rule.ts'
import type { Term } from './terms.ts'
import { Fault, splitComment, type Token, tokensOf } from './tokens.ts'

/** A search, or a replacement, read as a rule. */
export interface Query {
  /** Null if there is no way to read it. */
  rewrite: Rewrite | null
  /** Why it is not in the notation of laws. What is sought is then taken literally. */
  problem: string | null
}

const tokenOf = (type: Token['type'], text = ''): Token => ({ type, text, start: 0, end: 0 })

function literalReader(segments: readonly string[], phonology: Phonology): TermReader {
  const tokens = segments.map((segment) =>
    /^[#_]$/.test(segment) ? tokenOf('#') : tokenOf('quoted', segment),
  )
  return new TermReader([...tokens, tokenOf('end')], phonology, new Map())
}

/** One of the project's segments that looks like notation, such as `0` or `(s)`, is that segment. */
function readerOf(text: string, phonology: Phonology): TermReader {
  if (phonology.has(text) && !/^[\p{L}\p{M}+]+$/u.test(text)) return literalReader([text], phonology)
  const [pattern, comment] = splitComment(text)
  if (comment)
    throw new Fault(
      { start: pattern.length, end: text.length },
      'Put a semicolon or a slash in quotation marks to look for it.',
    )
  return new TermReader(tokensOf(text), phonology, new Map())
}

/** The edges at both ends of what is sought, as in `#ka` or `aŋ#`, are its environment, and are never replaced. */
function soughtBy(reader: TermReader): Omit<Parts, 'right'> {
  const left = readSide(reader, 'Write the sound first, and then its place, as in k / _ i.')
  if (reader.next.type === '>')
    throw new Fault(reader.next, 'Leave out the arrow. The result goes under “Replace with”.')
  const { environments, exceptions } = readConditions(reader)
  const isEdge = (term?: Term): boolean =>
    left.length > 1 && (term?.element.type === 'edge' || term?.element.type === 'syllable')
  const [opening, closing] = [
    left.splice(0, Number(isEdge(left[0]))),
    isEdge(left.at(-1)) ? [left.pop()!] : [],
  ]
  if (opening.length + closing.length === 0) return { left, environments, exceptions }
  const edged = (environments.length > 0 ? environments : [{ before: [], after: [] }]).map(
    ({ before, after, ...rest }) => ({
      ...rest,
      before: [...before, ...opening],
      after: [...closing, ...after],
    }),
  )
  return { left, environments: edged, exceptions }
}

function resultIn(text: string, phonology: Phonology): Term[] {
  if (text === '') return []
  const reader = readerOf(text, phonology)
  const terms = readSide(reader, 'The result is missing.')
  if (reader.next.type === '/')
    throw new Fault(reader.next, 'The environment goes under “Find”, as in k / _ i.')
  reader.expectEnd()
  // The result has no say in which marks are seen, so that Replace changes just what Search finds.
  return terms.map((term) => ({ ...term, named: 0 }))
}

function attempt<Result>(read: () => Result): Result | Fault {
  try {
    return read()
  } catch (error) {
    if (error instanceof Fault) return error
    throw error
  }
}

/** Reads what is sought, as the left side of a law with its conditions, and the right side if there is one. */
export function readQuery(find: string, phonology: Phonology, replacement = ''): Query {
  const first = tokenOf('end')
  const notated = attempt(() => {
    const sought = soughtBy(readerOf(find.trim(), phonology))
    rewriteOf(first, { ...sought, right: [] }, phonology)
    return sought
  })
  const segments = (): string[] =>
    find
      .split(/\s+|(#)/)
      .flatMap((piece = '') =>
        piece === '#' ? piece : readTyped(piece.replace(/^\*/, ''), true).map(analysed),
      )
      .filter((sound) => sound !== '')
  const rewrite = attempt(() => {
    const sought = notated instanceof Fault ? soughtBy(literalReader(segments(), phonology)) : notated
    return rewriteOf(first, { ...sought, right: resultIn(replacement.trim(), phonology) }, phonology)
  })
  const fault = [notated, rewrite].find((one) => one instanceof Fault)
  return { rewrite: rewrite instanceof Fault ? null : rewrite, problem: fault?.message ?? null }
}
