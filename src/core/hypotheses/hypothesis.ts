import { describeRevision, type Revision } from '../revisions/revision.ts'

/** Other laws for the branch that leads to a language. */
export interface OtherLaws {
  kind: 'laws'
  language: number
  text: string
}

export type Amendment = Revision | OtherLaws

/** What is tried beside the accepted reconstruction. It names no set or form, so it follows the data as they are corrected. */
export interface Hypothesis {
  id: number
  name: string
  /** Each works on what the earlier ones leave. */
  amendments: readonly Amendment[]
}

/** The amendments with each language's id replaced. What is said of a language that gets none is left out. */
export function withLanguages(
  amendments: readonly Amendment[],
  idOf: (language: number) => number | null,
): Amendment[] {
  return amendments.flatMap((amendment): Amendment | [] => {
    if (amendment.kind === 'laws') {
      const language = idOf(amendment.language)
      return language === null ? [] : { ...amendment, language }
    }
    if (amendment.kind !== 'splitByPattern') return amendment
    const parts = amendment.parts.map(({ to, patterns }) => ({
      to,
      patterns: patterns.map((pattern) =>
        Object.fromEntries(
          Object.entries(pattern)
            .map(([language, reflex]) => [idOf(Number(language)), reflex])
            .filter(([language]) => language !== null),
        ),
      ),
    }))
    return { ...amendment, parts }
  })
}

/** One more amendment. Laws take the place of those for the same language, unless a revision has come between. */
export function amended(amendments: readonly Amendment[], added: Amendment): Amendment[] {
  const settled = amendments.findLastIndex(({ kind }) => kind !== 'laws')
  const isReplaced = (old: Amendment, at: number): boolean =>
    at > settled && old.kind === 'laws' && added.kind === 'laws' && old.language === added.language
  return [...amendments.filter((old, at) => !isReplaced(old, at)), added]
}

export function describeAmendment(amendment: Amendment, nameOf: (language: number) => string): string {
  return amendment.kind === 'laws'
    ? `Other laws for ${nameOf(amendment.language) || 'a deleted language'}`
    : describeRevision(amendment)
}
