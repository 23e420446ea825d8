import type { Dataset, DatasetMember, DatasetSet } from '../../../core/lexicon/dataset.ts'
import type { ColumnRole } from '../../../shared/import/preview.ts'
import { keptColumns } from '../table/headers.ts'
import { codeOf, extraOf, joinNotes, readPart, withoutBlanks } from '../table/values.ts'
import { applyDecisions } from './decisions.ts'
import { sourceRow, type Wide, type WideRow } from './rows.ts'

/** Whether the IDs start again for each meaning, as `A` and `B` do under *they* and again under *many*. */
function idsRestart({ table, roles, isExport }: Wide): boolean {
  const [id, gloss] = [roles.indexOf('id'), roles.indexOf('gloss')]
  if (isExport || id < 0 || gloss < 0 || table.rows[0]!.cells[gloss] === '') return false
  const rows = table.rows.filter(({ cells, inherited }) => cells[id] !== '' && !inherited?.includes(id))
  const meanings = new Set(rows.map(({ cells }) => cells[gloss]!).filter(Boolean)).size
  const firsts = new Set(rows.flatMap(({ cells }) => (cells[id] === rows[0]!.cells[id] ? cells[gloss]! : [])))
    .size
  return firsts > 1 && firsts > 0.75 * meanings && new Set(rows.map(({ cells }) => cells[id])).size > 1
}

/** Makes a set of each row. `reviewed` is the language whose forms have the statuses. */
export function addSets(dataset: Dataset, wide: Wide, rows: Iterable<WideRow>, reviewed: number): void {
  const { table, roles, notices } = wide
  const kept = keptColumns(table.headers, roles)
  const restarts = idsRestart(wide)
  const codes = new Set<string>()
  const givenCodes = new Set(table.rows.map(({ cells }) => codeOf(cells[roles.indexOf('id')] ?? '')))
  /** A set without an ID goes by its number, with a suffix if another row has that as its ID. */
  function nextNumber(): string {
    const number = dataset.sets.length + 1
    let code = String(number)
    for (let copy = 2; givenCodes.has(code); copy++) code = `${number}-${copy}`
    return code
  }
  for (const { row, id, gloss: ownGloss, note, commentary, continues, cells } of rows) {
    const cell = (role: ColumnRole): string => row.cells[roles.indexOf(role)] ?? ''
    const members = cells.flatMap(({ words }) =>
      words.map(({ form, marks }): DatasetMember => ({ form: dataset.forms.push(form) - 1, ...marks })),
    )
    const above = dataset.sets.at(-1)
    if (continues && above) {
      above.members.push(...members)
      if (note) above.note = joinNotes(above.note, note)
      if (commentary) above.commentary = joinNotes(above.commentary, commentary)
      for (const { header, column } of kept) {
        if (row.cells[column] && !row.inherited!.includes(column))
          above.extra = { ...above.extra, [header]: joinNotes(above.extra?.[header], row.cells[column]) }
      }
      continue
    }
    const protoforms = members.filter((member) => dataset.forms[member.form]!.language === reviewed)
    const { deferred, unread } = applyDecisions(cell('status'), cell('origin'), protoforms, dataset.forms)
    const gloss = ownGloss || (restarts ? above?.gloss : '')
    const set: DatasetSet = withoutBlanks({
      code: id ? (restarts ? `${gloss}-${id}` : id) : nextNumber(),
      gloss,
      note,
      commentary,
      part: readPart(cell('split'), `${table.name}, row ${sourceRow(table, row, roles.indexOf('split'))}`),
      deferred,
      extra: extraOf([
        ['Section', row.section ?? ''],
        ...kept.map(({ header, column }) => [header, row.cells[column]!] as const),
        ...unread,
      ]),
      members,
    })
    if (codes.has(set.code)) {
      const message = `The ID ${set.code} is used twice. Both sets were kept.`
      notices.push({ kind: 'warning', row: sourceRow(table, row, roles.indexOf('id')), message })
    }
    codes.add(set.code)
    dataset.sets.push(set)
  }
}
