import { isNoForm } from '../../../core/lexicon/cell.ts'
import { isCode } from '../table/content.ts'
import { headerKey } from '../table/headers.ts'

/** A cell's claim that a form, or one of its morphemes, belongs to a set. */
export interface Judgement {
  code: string
  doubtful: boolean
  loan: boolean
  /** From 0, in a column of partial cognates. */
  morpheme?: number
}

/** Whether a column has a code for each morpheme, as COGIDS has. */
export function isPartial(header: string, cells: readonly string[]): boolean {
  return (
    /ids$|^(auto)?(cog|root|cross)ids/.test(headerKey(header)) ||
    cells.some((cell) => /^\d+( \+? ?\d+)+$/.test(cell))
  )
}

function judgementOf(text: string, zeroIsCode = false): Judgement | null {
  const bracketed = /^\((.+)\)$/.exec(text)?.[1]
  const marked = (bracketed ?? text).replace(/^!|^<.*(?=-\d+$)/, '').replace(/\s*\?$/, '')
  const number = /^([-−]?)0*(\d+)(?:\.0+)?$/.exec(marked.normalize('NFKC'))
  const code = number?.[2] ?? marked
  if (code === '0' ? !zeroIsCode : !number && (isNoForm(code) || /^(NaN|NA|#|#[A-Z/0]+[!?]?)$/.test(code)))
    return null
  return { code, doubtful: bracketed !== undefined || text.endsWith('?'), loan: Boolean(number?.[1]) }
}

export function partialCodes(cell: string): string[] {
  return cell.split(/[\s+]+/).filter((code) => code !== '')
}

/** `1?` and `(1)` are doubtful members of set 1, `-12` a loan tied to set 12, `H, O` a member of both, and `0` of none. */
export function readJudgements(cell: string, partial: boolean, zeroIsCode = false): Judgement[] {
  if (partial) {
    return partialCodes(cell).flatMap((code, morpheme) => {
      const judgement = judgementOf(code, zeroIsCode)
      return judgement ? [{ ...judgement, morpheme }] : []
    })
  }
  const pieces = cell.split(/\s*[,;&/]\s*/).filter(Boolean)
  // A set may be named by a gloss, such as "bad, evil".
  const codes =
    pieces.every((piece) => isCode(piece) || /^\S+\d\??$|^\d+ \?$/.test(piece)) && !isNoForm(cell)
      ? pieces
      : [cell]
  return codes.map((code) => judgementOf(code, zeroIsCode)).filter((judgement) => judgement !== null)
}

/** Whether negative codes only count loans, as in Starling, and tie them to no set. Then one recurs under many meanings. */
export function loansNameNoSet(
  rows: readonly { gloss: string; judgements: readonly Judgement[] }[],
): boolean {
  const loans = rows.flatMap(({ gloss, judgements }) =>
    judgements.flatMap(({ code, loan }) => (loan ? { gloss, code } : [])),
  )
  return [...Map.groupBy(loans, ({ code }) => code).values()].some(
    (same) => new Set(same.map(({ gloss }) => gloss)).size > 3,
  )
}

/** Whether nearly all of a column's codes are numbers, so that any other is probably a slip. */
export function isNumbered(judgements: readonly Judgement[]): boolean {
  return judgements.filter(({ code }) => /^\d+$/.test(code)).length >= 0.75 * judgements.length
}

/**
 * Whether sets are numbered anew for each concept. The sign of it is one code under nearly every concept,
 * which as a single set would hold several words of each language. Among partial cognates that may be an affix, so
 * there the codes must also be too few to go round.
 */
export function restartsPerConcept(
  rows: readonly { language: string; gloss: string; judgements: Judgement[] }[],
  partial: boolean,
): boolean {
  const uses = rows.flatMap(({ language, gloss, judgements }) =>
    judgements.map(({ code }) => ({ language, gloss, code })),
  )
  const distinct = (some: typeof uses, key: 'gloss' | 'language'): number =>
    new Set(some.map((use) => use[key])).size
  const concepts = distinct(uses, 'gloss')
  const sets = [...Map.groupBy(uses, (use) => use.code).values()]
  const spansConcepts = (set: typeof uses): boolean =>
    distinct(set, 'gloss') >= 0.75 * concepts && set.length >= 1.5 * distinct(set, 'language')
  // Where classes are many, a language has none of them under most concepts, but no true set spans a dozen.
  if (!partial && sets.filter((set) => distinct(set, 'gloss') >= 12).length > 1) return true
  return concepts > 1 && (!partial || sets.length < concepts / 2) && sets.some(spansConcepts)
}
