// Columns that would pass for a language by their header, but whose cells say otherwise.
import { someOf } from '../../../core/family/placement.ts'
import type { ColumnRole, Question, ReadOptions } from '../../../shared/import/preview.ts'
import { findName } from '../reading.ts'
import { areMeanings, filledOf, isProse, likenessOf, shareOf, varietyOf } from '../table/content.ts'
import { columnOf, type Table } from '../table/grid.ts'
import { before, headerKey, isGlossLanguage } from '../table/headers.ts'
import { flagName } from '../table/questions.ts'

const labels: Partial<Record<ColumnRole, string>> = {
  language: 'It is a language',
  gloss: 'It gives the meanings',
  note: 'It holds notes',
  extra: 'Keep it, unread',
}

const initialOf = (cell: string): string | undefined =>
  /\p{L}/u.exec(cell.normalize('NFD'))?.[0].toLowerCase()

/** Changes `roles`, and answers with a question for each doubtful column. */
export function setOthersAside(table: Table, roles: ColumnRole[], options: ReadOptions): Question[] {
  const { headers } = table
  const questions: Question[] = []
  const languages = [...roles.keys()].filter((column) => roles[column] === 'language')
  const cells = new Map(languages.map((column) => [column, columnOf(table, column)]))
  const pairsOf = (one: number, other: number): [string, string][] =>
    cells
      .get(one)!
      .map((cell, row): [string, string] => [cell, cells.get(other)![row]!])
      .filter((pair) => filledOf(pair).length === 2)
  const prose = new Map(languages.map((column) => [column, shareOf(filledOf(cells.get(column)!), isProse)]))
  const variety = new Map(languages.map((column) => [column, varietyOf(cells.get(column)!)]))

  function ask(column: number, role: ColumnRole, reason: string): void {
    roles[column] = role
    const name = flagName(headers[column]!, column)
    const outcome =
      { language: 'read as one of the languages', gloss: 'read as the gloss', note: 'read as notes' }[
        role as string
      ] ?? 'kept, but not read as a language'
    const other = role === 'language' ? 'extra' : 'language'
    questions.push({
      id: `role of ${name}`,
      message: `${headers[column] || `Column ${column + 1}`} was ${outcome}${reason}.`,
      answers: [role, other].map((each) => ({
        label: labels[each as ColumnRole]!,
        options: { roles: { [column]: each as ColumnRole } },
      })),
      advice: `If that is wrong, give --role "${name}=${other}".`,
    })
  }

  // Of glosses in several languages, the English ones count.
  const { true: english = [], false: others = [] } = Object.groupBy(languages, (column) =>
    String(areMeanings(cells.get(column)!)),
  )
  for (const column of [...english, ...others]) {
    const header = headers[column]!
    if (
      options.roles?.[column] ||
      before(header, 'language') !== null ||
      (options.proto && findName([header], options.proto) >= 0)
    )
      continue
    const sisters = languages.filter((other) => other !== column && roles[other] === 'language').slice(0, 12)
    const filled = filledOf(cells.get(column)!)
    const hasGloss = roles.includes('gloss')
    // As a daughter it would be in IPA, or begin like some sister in a good share of the rows.
    const isStranger = (): boolean =>
      shareOf(filled, (cell) => !/[ɐ-˿ŋθβ]/u.test(cell)) > 0.95 &&
      !sisters.some((sister) => {
        const pairs = pairsOf(column, sister)
        const alike = pairs.filter(([one, other]) => initialOf(one) === initialOf(other)).length
        return alike > pairs.length / 3 && alike > filled.length / 6
      })
    const areSistersAlike = (): boolean =>
      sisters.slice(1).some((sister, at) => likenessOf(pairsOf(sisters[at]!, sister)).share > 0.3)
    const isEnglish = headerKey(header) === 'english'
    if (
      sisters.length > 0 &&
      !hasGloss &&
      areMeanings(filled) &&
      (!isEnglish || sisters.length < 2 || isStranger())
    ) {
      if (header === '' || !/^\p{Lu}/u.test(header) || /^(words?|items?|english)$/i.test(header))
        roles[column] = 'gloss'
      else ask(column, 'gloss', ', since it has English words for basic meanings')
    } else if (sisters.length > 1 && isGlossLanguage(header) && filled.length > 0 && isStranger()) {
      if (filled.length >= 15 ? areSistersAlike() : isEnglish && !hasGloss)
        ask(column, hasGloss ? 'extra' : 'gloss', ', since it resembles no other column')
      else if (isEnglish) ask(column, 'language', ', though it resembles no other column')
    } else if (
      sisters.length > 0 &&
      prose.get(column)! >= 0.4 &&
      shareOf(sisters, (sister) => prose.get(sister)! < 0.2) >= 0.5
    ) {
      const role = !hasGloss && column === languages[0] ? 'gloss' : roles.includes('note') ? 'extra' : 'note'
      ask(column, role, `, since it holds running text, such as “${filled.find(isProse)!.slice(0, 60)}”`)
    } else if (
      filled.length >= 30 &&
      variety.get(column)! < 0.15 &&
      shareOf(sisters, (sister) => variety.get(sister)! > 0.6) > 0.5
    ) {
      ask(
        column,
        'extra',
        `, since it only repeats a few values, such as ${someOf([...new Set(filled)].slice(0, 3))}`,
      )
    }
  }
  return questions
}

/** A filled column without a header may be many things. */
export function askAboutUnnamed(
  table: Table,
  roles: readonly ColumnRole[],
  options: ReadOptions,
): Question[] {
  const unnamed = [...roles.keys()].filter(
    (column) =>
      table.headers[column] === '' &&
      roles[column] === 'extra' &&
      !options.roles?.[column] &&
      table.rows.some(({ cells }) => cells[column] !== ''),
  )
  if (unnamed.length === 0) return []
  const all = (role: ColumnRole): ReadOptions => ({
    roles: Object.fromEntries(unnamed.map((column) => [column, role])),
  })
  const numbers = someOf(unnamed.map((column) => String(column + 1)))
  return [
    {
      id: 'unnamed columns',
      message:
        unnamed.length === 1
          ? `Column ${numbers} has no header. It was kept, but not read as a language.`
          : `The columns ${numbers} have no header. They were kept, but not read as languages.`,
      answers: [
        { label: 'Keep, unread', options: {} },
        { label: 'Glosses of the forms at the left', options: all('formGloss') },
        { label: 'Notes on the forms at the left', options: all('formNote') },
        { label: 'Cognate codes', options: all('cognates') },
        { label: 'A language', options: all('language') },
      ],
      advice: `Name one with --name ${unnamed[0]! + 1}=NAME, or give it a role with --role ${unnamed[0]! + 1}=ROLE.`,
    },
  ]
}
