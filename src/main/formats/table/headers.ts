import type { ColumnRole, ReadOptions } from '../../../shared/import/preview.ts'

/** A header without case, spaces or punctuation, so that `Cognate_Set` and `cognate set` are one. */
export function headerKey(header: string): string {
  return header
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}#]/gu, '')
}

/** Whether a header names a language that wordlists are commonly glossed in. */
export function isGlossLanguage(header: string): boolean {
  return /^(english|eng|anglais|inglés|inglês|englisch|french|français|spanish|español|castellano|portuguese|português|german|deutsch|russian|русский|indonesian?|bahasaindonesia|malay|tokpisin|swahili|hindi|nepali|chinese|mandarin|thai)$/.test(
    headerKey(header),
  )
}

/** What precedes `mark` in brackets, as `Latin` does in `Latin (segments)`; null for any other header. */
export function before(header: string, mark: string): string | null {
  const ending = header.slice(-mark.length - 3)
  return ending.normalize('NFKC').toLowerCase() === ` (${mark})` ? header.slice(0, -ending.length) : null
}

/** The header under which a kept column is written, marked if it would otherwise be read as something else. */
export function keptHeader(name: string, readAsExtra: boolean): string {
  return readAsExtra && before(name, 'kept') === null ? name : `${name} (kept)`
}

/** The columns to keep as they are, each with its key in `Extra`: never empty and never the same twice. */
export function keptColumns(
  headers: readonly string[],
  roles: readonly ColumnRole[],
): { header: string; column: number }[] {
  const taken = new Set<string>()
  return headers.flatMap((given, column) => {
    if (roles[column] !== 'extra') return []
    let header = (before(given, 'kept') ?? given) || `Column ${column + 1}`
    while (taken.has(header)) header += ` ${column + 1}`
    taken.add(header)
    return [{ header, column }]
  })
}

/** Those of `properties` whose role one of the columns has. */
export function withColumn(roles: readonly ColumnRole[], properties: Record<string, ColumnRole>): string[] {
  return Object.keys(properties).filter((property) => roles.includes(properties[property]!))
}

/**
 * The guessed roles with the user's corrections. A role that is not `repeatable` goes to one column, the user's
 * choice before any guess; its other columns are kept as they are.
 */
export function settleRoles(
  guesses: readonly ColumnRole[],
  chosen: ReadOptions['roles'],
  allowed: readonly ColumnRole[],
  repeatable: readonly ColumnRole[],
): ColumnRole[] {
  const roles = guesses.map((guess, column) => chosen?.[column] ?? guess)
  const holder = (role: ColumnRole): number => {
    const byChoice = roles.findIndex((_, column) => chosen?.[column] === role)
    return byChoice >= 0 ? byChoice : roles.indexOf(role)
  }
  return roles.map((role, column) =>
    allowed.includes(role) &&
    (role === 'ignore' || role === 'extra' || repeatable.includes(role) || holder(role) === column)
      ? role
      : 'extra',
  )
}

/** The headers of the columns that an export adds for the reader's eyes. They are never imported. */
export const proposalHeaders = { form: 'Unreviewed proposal', model: 'Proposed by' } as const

export function isProposalHeader(header: string): boolean {
  return Object.values(proposalHeaders).some((name) => headerKey(name) === headerKey(header))
}
