// Which column of a long table groups its forms into sets.
import type { Dataset, Notice } from '../../../core/lexicon/dataset.ts'
import type { ColumnRole, Question, ReadOptions } from '../../../shared/import/preview.ts'
import { choose, findName } from '../reading.ts'
import type { Table } from '../table/grid.ts'
import { edictorSetting } from './annotations.ts'
import { candidates } from './roles.ts'

/**
 * The column in use, or -1, and those on offer. It takes the role in `roles`, unless it has another.
 * `own` is the one that Urform's export names.
 */
export function chooseCognates(
  table: Table,
  roles: ColumnRole[],
  options: ReadOptions,
  own: string | undefined,
  notices: Notice[],
): { column: number; offered: number[] } {
  const { headers, rows, comments } = table
  const guessed = roles.indexOf('cognates')
  const offered = [...new Set([...candidates(headers, 'cognates'), guessed])].filter(
    (at) => at >= 0 && roles[at] !== 'protoform',
  )
  const judged = (column: number): number =>
    rows.filter(({ cells }) => /[^0\s+?-]/.test(cells[column]!)).length
  let column = guessed
  if (options.cognates !== undefined) column = choose(headers, options.cognates, 'column', table.name)
  else if (options.roles?.[guessed] !== 'cognates') {
    const open = offered.filter((at) => !options.roles?.[at])
    const counts = open.map(judged)
    const filled = open.filter((_, at) => counts[at]! > Math.max(...counts) / 3)
    const isPartialMode = edictorSetting(comments, '_morphology_mode') === 'partial'
    const named = own ?? edictorSetting(comments, isPartialMode ? 'root_formatter' : 'formatter')
    const declared = named ? findName(headers, named) : -1
    const isDeclared =
      declared >= 0 &&
      !options.roles?.[declared] &&
      (own !== undefined || !open.includes(declared) || filled.includes(declared))
    column = isDeclared ? declared : (filled[0] ?? guessed)
    const others = open.filter((at, index) => at !== column && counts[index]! > 0)
    if (own === undefined && others.length > 0) {
      const why = isDeclared
        ? ', as in EDICTOR'
        : others.some((at) => filled.includes(at))
          ? ''
          : ', which is nearly empty'
      const names = others.map((at) => headers[at]).join(' or ')
      const message = `The sets come from ${headers[column]}${isDeclared ? why : ''}, not from ${names}${isDeclared ? '' : why}. Choose another in the dialog, or with --cognates.`
      notices.push({ kind: 'changed', message })
    }
  }
  if (column !== guessed && guessed >= 0) roles[guessed] = 'extra'
  if (roles[column] === 'extra' || roles[column] === 'ignore') roles[column] = 'cognates'
  if (column < 0) column = roles.indexOf('protoform')
  if (column < 0 || ['gloss', 'concept'].includes(roles[column]!))
    offered.push(roles.indexOf(roles.includes('concept') ? 'concept' : 'gloss'))
  return { column, offered: [...new Set([...offered, column])].filter((at) => at >= 0) }
}

/** A column that joins hardly any forms, or joins all in a few sets, is probably not one of cognate codes. */
export function askAboutSets(
  { languages, forms, sets }: Dataset,
  header: string,
  others: readonly string[],
): Question[] {
  if (languages.length < 2 || forms.length < 20 || sets.length === 0) return []
  const joined = sets.filter(({ members }) => members.length > 1)
  const inSets = joined.reduce((sum, { members }) => sum + members.length, 0)
  const isSparse = inSets < forms.length / 20
  const isLumped = inSets > 10 * languages.length * joined.length
  if (!isSparse && !isLumped) return []
  const count = (number: number): string => number.toLocaleString('en')
  return [
    {
      id: 'few sets',
      message: `${header} puts ${isSparse ? 'only ' : ''}${count(inSets)} of ${count(forms.length)} forms together, in ${isLumped ? 'only ' : ''}${count(joined.length)} ${joined.length === 1 ? 'set' : 'sets'}. Is it the column of cognate sets?`,
      answers: [header, ...others].map((cognates) => ({ label: `Take ${cognates}`, options: { cognates } })),
      advice: `If it is, give --cognates "${header}". If not, name another with --cognates, or keep it unread with --role "${header}=extra".`,
      stops: true,
    },
  ]
}
