import { longRoleOf } from '../long/roles.ts'
import { roleOfHeader } from '../wide/roles.ts'
import { headerKey } from './headers.ts'

/** Whether a cell is one of the words that head columns in any layout, such as Gloss, Form or Notes. */
export function isHeaderWord(cell: string): boolean {
  return (
    cell !== '' && cell.length < 40 && (roleOfHeader(cell) !== 'language' || longRoleOf(cell) !== 'extra')
  )
}

/** Whether it heads a column that says what each row is. */
export function isLabelWord(cell: string): boolean {
  const roles = [roleOfHeader(cell), longRoleOf(cell)]
  return cell.split(' ').length < 3 && roles.some((role) => ['gloss', 'id', 'languageName'].includes(role))
}

/** Whether it heads what describes the languages, and not their words. */
export function isAboutLanguages(cell: string): boolean {
  return /^(glottocode|iso(code|639.*)?|latitude|longitude|subgroup|abbreviation|notes|remarks?|comments?|sources|references)$/.test(
    headerKey(cell),
  )
}
