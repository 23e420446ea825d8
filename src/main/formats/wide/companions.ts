// The columns that go with one language: its cognate codes, glosses, notes, sources and segments.
import { type CodePlace, type ColumnRole, companionRoles } from '../../../shared/import/preview.ts'
import { longRoleOf } from '../long/roles.ts'
import { areCodes, filledOf, isCode, shareOf } from '../table/content.ts'
import { columnOf, type Table } from '../table/grid.ts'
import { before, headerKey } from '../table/headers.ts'
import { isCodeHeader } from './codes.ts'
import { roleOfHeader } from './roles.ts'

const wordsOf = (header: string): string =>
  ` ${header
    .toLowerCase()
    .replace(/[\s_.:()[\]-]+/g, ' ')
    .trim()} `

/** What a header has besides a language's name, as `Latin gloss` has; null if it lacks the name. */
function besides(header: string, language: string): string | null {
  const [words, name] = [wordsOf(header), wordsOf(language)]
  if (words !== name && words.includes(name)) return words.replace(name, ' ').trim()
  // Starling heads the codes of ENG with ENGNUM.
  const ending = words.startsWith(name.trimEnd()) ? words.slice(name.length - 1).trim() : ''
  return /^(num|cog|cogid)$/.test(ending) ? ending : null
}

/** The column whose header is the longest run of words in `header`, however far away it stands. */
function namedIn(header: string, columns: ReadonlyMap<string, number>): number | undefined {
  const words = wordsOf(header).trim().split(' ').slice(0, 12)
  for (let length = words.length; length > 0; length--) {
    for (let start = 0; start + length <= words.length; start++) {
      const column = columns.get(` ${words.slice(start, start + length).join(' ')} `)
      if (column !== undefined) return column
    }
  }
  return undefined
}

const transcriptionEnding =
  /^(.+?)[\s_:-]+[([]?(ipa|phonemic|phonetic|transcription|orth(?:\.|o|ography|ographic)?|spelling|script)[)\]]?$/i

/** Of `Kiri (orth.)` and `Kiri (IPA)`, the second has the forms of Kiri, and the first is kept. */
export function withSpellingsKept(headers: readonly string[]): string[] {
  const parts = headers.map((header) => transcriptionEnding.exec(header))
  const isSpelling = (column: number): boolean => /^[os]/i.test(parts[column]?.[2] ?? '')
  const languages = Map.groupBy(headers.keys(), (column) => parts[column]?.[1] ?? headers[column]!)
  const settled = [...headers]
  for (const [name, columns] of languages) {
    if (columns.length < 2 || !columns.some(isSpelling) || columns.every(isSpelling)) continue
    const forms = columns.find((column) => !isSpelling(column))!
    for (const column of columns) settled[column] = column === forms ? name : `${headers[column]} (kept)`
  }
  return settled
}

function companionRole(word: string, cells: readonly string[], place?: CodePlace): ColumnRole | undefined {
  const isEmpty = filledOf(cells).length === 0
  if (
    place === 'beside'
      ? shareOf(filledOf(cells), isCode) > 0.5
      : !place && (word === '' || isCodeHeader(word)) && (areCodes(cells) || (isEmpty && word !== ''))
  )
    return 'cognates'
  if (word === '') return undefined
  // Under so plain a header, sets may have any names, such as `hand-A`.
  if (place !== 'none' && /^cog(nacy|n?(ate)?(set|class|code|id|group))$/.test(headerKey(word)))
    return 'cognates'
  const roles: Partial<Record<ColumnRole, ColumnRole>> = {
    gloss: 'formGloss',
    note: 'formNote',
    source: 'source',
    segments: 'segments',
  }
  return roles[roleOfHeader(word)] ?? roles[longRoleOf(word)]
}

/**
 * The roles with the companions among them. A companion has its language in its header, or has one header, perhaps a
 * blank, with those beside other languages.
 */
export function withCompanions(
  table: Table,
  guesses: readonly ColumnRole[],
  place?: CodePlace,
): ColumnRole[] {
  const { headers } = table
  const roles = [...guesses]
  const unnamed: { column: number; role: ColumnRole; left: number }[] = []
  const languages = new Map<string, number>()
  let left = -1
  for (const [column, header] of headers.entries()) {
    if (before(header, 'kept') !== null) continue
    // The codes may follow all the forms, in a block with the languages' names again.
    const far = header === '' ? undefined : namedIn(header, languages)
    if (
      far !== undefined &&
      companionRole(besides(header, headers[far]!) ?? '', columnOf(table, column), place) === 'cognates'
    ) {
      roles[column] = 'cognates'
      continue
    }
    const rest = left < 0 ? null : besides(header, headers[left]!)
    const word = rest ?? header.replace(/[\s._]*\d+$/, '')
    const role =
      before(header, 'language') === null &&
      (rest !== null || word !== '' || header === '') &&
      companionRole(word, columnOf(table, column), place)
    if (role && rest !== null) roles[column] = role
    else if (
      role &&
      (left >= 0 ||
        (role === 'cognates' && (guesses[column] !== 'id' || headers.lastIndexOf(header) > column)))
    )
      unnamed.push({ column, role, left })
    else if (rest !== null && longRoleOf(rest) === 'form') roles[column] = 'extra'
    else if (guesses[column] === 'language') languages.set(wordsOf(header), (left = column))
  }
  const kinds = Map.groupBy(unnamed, ({ column, role }) =>
    role === 'cognates' ? role : headerKey(headers[column]!).replace(/\d+$/, ''),
  )
  for (const same of kinds.values()) {
    const isBeside =
      new Set(same.map((each) => each.left)).size > 1 || (place === 'beside' && same[0]!.role === 'cognates')
    // Codes stand before their forms only if none follow the last language.
    const isBefore = same.every((each) => each.left !== left)
    for (const { column, role, left: owner } of same) {
      if (isBeside && (owner >= 0 || isBefore)) roles[column] = role
      else if (role === 'cognates' && guesses[column] === 'language')
        roles[column] = roles.includes('id') ? 'extra' : 'id'
    }
  }
  return roles
}

/** The column of forms that each companion goes with: the one that it names, else its neighbour. Others have -1. */
export function ownersOf(headers: readonly string[], roles: readonly ColumnRole[]): number[] {
  const hasForms = (role: ColumnRole): boolean => ['language', 'superseded', 'rejected'].includes(role)
  const formColumns = [...roles.keys()].filter((column) => hasForms(roles[column]!))
  const byName = new Map(formColumns.map((column) => [wordsOf(headers[column]!), column]))
  return roles.map((role, column) => {
    if (!companionRoles.some((companion) => companion === role)) return -1
    const named = before(headers[column]!, 'segments')
    const left = formColumns.findLast((other) => other < column) ?? -1
    if (named !== null)
      return headers[left] === named ? left : (formColumns.find((other) => headers[other] === named) ?? -1)
    const far = role === 'cognates' && headers[column] !== '' ? namedIn(headers[column]!, byName) : undefined
    if (far !== undefined && headers[far] !== headers[left]) return far
    const isBefore = roles.indexOf(role) < formColumns[0]!
    return isBefore ? (formColumns.find((other) => other > column) ?? -1) : left
  })
}
