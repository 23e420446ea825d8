// Which column of a long table groups its forms into sets.
import { conceptOf, type Dataset, type Notice } from '../../../core/lexicon/dataset.ts'
import type { ColumnRole, Question, ReadOptions } from '../../../shared/import/preview.ts'
import { choose, findName } from '../reading.ts'
import { areCodes, likenessOf, sampleOf } from '../table/content.ts'
import { columnOf, type Table } from '../table/grid.ts'
import { flagName } from '../table/questions.ts'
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

/** Without a header for cognate sets, a column of codes may hold them: one whose equal codes stand with like words. */
export function findUnheadedCodes(
  table: Table,
  roles: readonly ColumnRole[],
  options: ReadOptions,
): { column: number; question: Question } | undefined {
  const [form, meaning] = [
    roles.indexOf(roles.includes('form') ? 'form' : 'segments'),
    roles.indexOf(roles.includes('concept') ? 'concept' : 'gloss'),
  ]
  if (options.cognates !== undefined || form < 0 || meaning < 0) return undefined
  if (roles.includes('cognates') || roles.includes('protoform') || !roles.includes('languageName'))
    return undefined
  const pairs = sampleOf([...Map.groupBy(table.rows, ({ cells }) => cells[meaning]).values()]).flatMap(
    (rows) => rows.slice(1, 30).map(({ cells }, at) => [rows[at]!.cells, cells] as const),
  )
  const column = roles.findIndex((role, at) => {
    if (role !== 'extra' || options.roles?.[at] || !areCodes(columnOf({ rows: sampleOf(table.rows) }, at)))
      return false
    const [same, other] = [true, false].map((isSame) =>
      likenessOf(
        pairs
          .filter(([one, next]) => one[at] && next[at] && (one[at] === next[at]) === isSame)
          .map(([one, next]) => [one[form]!, next[form]!]),
      ),
    )
    return same!.pairs >= 5 && other!.pairs > 0 && same!.share > 2 * other!.share + 0.2
  })
  if (column < 0) return undefined
  const name = flagName(table.headers[column]!, column)
  const answers: Question['answers'] = [
    { label: 'It gives the cognate sets', options: { roles: { [column]: 'cognates' } } },
    { label: 'Keep it, unread', options: { roles: { [column]: 'extra' } } },
  ]
  const message = `${table.headers[column] || `Column ${name}`} was read as the cognate sets, since words with the same code in it are alike.`
  return {
    column,
    question: {
      id: `role of ${name}`,
      message,
      answers,
      advice: `If that is wrong, give --role "${name}=extra".`,
    },
  }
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
  // A wordlist may be judged for its first few concepts only.
  const judged = sets.flatMap(({ members }) => members.map(({ form }) => conceptOf(forms[form]!)))
  const begun = new Set(judged)
  const due = forms.filter((form) => begun.has(conceptOf(form))).length
  const isSparse = inSets < (joined.length > 1 && judged.length > due / 2 ? due : forms.length) / 20
  const isLumped = inSets > 5 * languages.length * joined.length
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
