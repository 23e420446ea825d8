import { isProtoName } from '../../../core/family/names.ts'
import { conceptKey, type Dataset, type DatasetSet } from '../../../core/lexicon/dataset.ts'
import type { ReadOptions } from '../../../shared/import/preview.ts'
import { type Judgement, loansNameNoSet, readJudgements } from '../long/cognate-codes.ts'
import { shareOf } from '../table/content.ts'
import type { Row } from '../table/grid.ts'
import { keptColumns } from '../table/headers.ts'
import { extraOf, joinNotes, readPart, withoutBlanks } from '../table/values.ts'
import { scoresIn } from './codes.ts'
import { type FormCell, sourceRow, type Wide, type WideRow, type Word } from './rows.ts'

export type Numbering = Required<Pick<ReadOptions, 'cognatesPerConcept' | 'zeroIsCode'>>

/**
 * Puts the forms of each row under its meaning, and into the sets that their codes give, if they have any.
 * `below` has the rows of codes. Answers with how the codes were read.
 */
export function addMeanings(
  dataset: Dataset,
  wide: Wide,
  given: Iterable<WideRow>,
  below: Map<Row, Row>,
  options: ReadOptions,
): Numbering {
  const { table, roles, names, notices } = wide
  const rows = withMeaningsRepeated(given).map((row) => ({
    ...row,
    codes: codesOf(wide, row, below.get(row.row), dataset),
  }))
  const numbering = numberingOf(
    rows.map(({ codes }) => codes),
    options,
  )
  const areLoansApart =
    numbering.cognatesPerConcept ||
    loansNameNoSet(
      rows.map(({ gloss, codes }) => ({
        gloss,
        judgements: codes.flatMap((cell) => readJudgements(cell ?? '', false)),
      })),
    )
  const kept = keptColumns(
    table.headers,
    roles.map((role) => (['id', 'status', 'origin'].includes(role) ? 'extra' : role)),
  )
  const sets = new Map<string, DatasetSet>()
  const taken = new Set<string>()
  const known = new Map<string, number>()

  for (const { row, id, gloss, note, commentary, cells, codes } of rows) {
    const extra = extraOf([
      ['Section', row.section ?? ''],
      ...kept.map(({ header, column }) => [header, row.cells[column]!] as const),
    ])
    const part = readPart(row.cells[roles.indexOf('split')] ?? '', `${table.name}, row ${row.number}`)
    const meaning = id || gloss ? `${id}\n${conceptKey(gloss)}` : String(row.number)
    const homes = new Set<DatasetSet>()
    function setOf(code: string): DatasetSet {
      const key = numbering.cognatesPerConcept ? `${meaning}\n${code}` : code
      if (!sets.has(key)) {
        const wanted = numbering.cognatesPerConcept ? `${gloss || id || row.number}-${code}` : code
        let free = wanted
        for (let copy = 2; taken.has(free); copy++) free = `${wanted}-${copy}`
        taken.add(free)
        sets.set(key, withoutBlanks({ code: free, gloss, note, commentary, part, extra, members: [] }))
      }
      homes.add(sets.get(key)!)
      return sets.get(key)!
    }
    const placed = cells.flatMap((cell, at) => {
      const judgements = readJudgements(codes[at] ?? '', false, numbering.zeroIsCode)
      if (judgements.length > 1 && cell.words.length > 1 && judgements.length !== cell.words.length) {
        const message = `${names[cell.language]}: ${cell.words.length} forms have the codes “${codes[at]}”. Each is a doubtful member of each set.`
        notices.push({ kind: 'warning', row: sourceRow(table, row, cell.column), message })
      }
      return cell.words.map((word, index) => ({
        word,
        code: codes[at],
        judgements: judgementsFor(judgements, index, cell.words.length),
      }))
    })
    for (const { word, judgements } of placed) {
      // A negative code marks a loan. Where the numbers start again for each meaning, it names no set.
      if (judgements.some(({ loan }) => loan)) word.form.loan = true
      word.sets = judgements.filter(({ loan }) => !loan || !areLoansApart).map(({ code }) => code)
      word.sets.forEach(setOf)
    }
    for (const { word, code, judgements } of placed) {
      // A protoform without a code belongs to its row's set, if there is only one.
      const isProto = word.form.text.startsWith('*') || word.form.language === dataset.target
      const own =
        word.sets!.length === 0 && isProto && !code && homes.size === 1 ? [...homes] : word.sets!.map(setOf)
      // A row may be repeated to give a form another code.
      const key = `${meaning}\n${word.form.language}\n${word.form.text}\n${word.form.gloss}\n${word.form.note}`
      if (!known.has(key))
        known.set(
          key,
          dataset.forms.push(
            underMeaning(word, gloss, homes.size === 0 ? { note: joinNotes(note, commentary), extra } : {}),
          ) - 1,
        )
      const form = known.get(key)!
      for (const [index, set] of own.entries()) {
        const doubtful = word.marks.doubtful || judgements[index]?.doubtful
        if (!set.members.some((member) => member.form === form))
          set.members.push({ form, ...word.marks, ...(doubtful && { doubtful }) })
      }
    }
  }
  dataset.sets = [...sets.values()]
  return numbering
}

/** A row without a meaning has more forms for the one above. */
function withMeaningsRepeated(rows: Iterable<WideRow>): WideRow[] {
  let above: WideRow | undefined
  return Array.from(
    rows,
    (row) =>
      (above =
        above && !row.gloss && [above.id, ''].includes(row.id)
          ? { ...row, id: above.id, gloss: above.gloss }
          : row),
  )
}

/** In a row that makes no set, the forms take its note and its kept columns. A form in no set says in its note that it is doubtful. */
function underMeaning(
  { form, marks, sets }: Word,
  meaning: string,
  row: Pick<DatasetSet, 'note' | 'extra'>,
): Word['form'] {
  const gloss = form.gloss ?? meaning
  const doubt = marks.doubtful && sets!.length === 0 ? 'doubtful' : ''
  return withoutBlanks({
    ...form,
    gloss,
    concept: gloss === meaning ? '' : meaning,
    note: joinNotes(form.note, doubt, row.note),
    extra: row.extra,
  })
}

/** As many codes as forms go to one form each. */
function judgementsFor(judgements: readonly Judgement[], index: number, forms: number): readonly Judgement[] {
  if (judgements.length < 2 || forms < 2) return judgements
  return judgements.length === forms
    ? [judgements[index]!]
    : judgements.map((judgement) => ({ ...judgement, doubtful: true }))
}

/** The cell of codes for each cell of forms. */
function codesOf(
  { table, roles, notices }: Wide,
  { row, cells }: WideRow,
  below: Row | undefined,
  { languages, target }: Dataset,
): (string | undefined)[] {
  const scores = row.cells[roles.indexOf('scores')]
  if (!scores)
    return cells.map(({ column, companions }) => below?.cells[column] ?? row.cells[companions.cognates ?? -1])
  const codes = scoresIn(scores.toLowerCase())
  const isProto = ({ language, words }: FormCell): boolean =>
    language === target ||
    isProtoName(languages[language]!.name) ||
    words.some(({ form }) => form.text.startsWith('*'))
  const scored = codes.length === cells.length ? cells : cells.filter((cell) => !isProto(cell))
  if (codes.length === scored.length)
    return cells.map((cell) => codes[scored.indexOf(cell)]?.replace('.', ''))
  const message = `“${scores}” has ${codes.length} codes for ${cells.length} languages, so the forms of this row are in no set.`
  notices.push({ kind: 'warning', row: sourceRow(table, row, roles.indexOf('scores')), message })
  return []
}

/** Codes start again for each meaning unless hardly any recurs. They count from 0 if that is as common as 1. */
function numberingOf(cells: readonly (readonly (string | undefined)[])[], options: ReadOptions): Numbering {
  const rows = cells
    .map(
      (codes) =>
        new Set(
          codes.flatMap((cell) =>
            readJudgements(cell ?? '', false, true).flatMap(({ code, loan }) => (loan ? [] : code)),
          ),
        ),
    )
    .filter(({ size }) => size > 0)
  const uses = Map.groupBy(
    rows.flatMap((codes) => [...codes]),
    (code) => code,
  )
  const pairs = rows.reduce((sum, codes) => sum + codes.size - Number(codes.has('0')), 0)
  const others = uses.size - Number(uses.has('0'))
  const recurs = [...uses].some(
    ([code, { length }]) => code !== '0' && length >= Math.max(2, rows.length / 2),
  )
  const isGlobal = !recurs && others > 0.7 * pairs && others >= Math.max(rows.length * 0.75, 3)
  const zeroIsCode =
    !isGlobal &&
    shareOf(rows, (codes) => codes.has('0')) >= Math.max(0.5, 0.9 * shareOf(rows, (codes) => codes.has('1')))
  return {
    cognatesPerConcept: options.cognatesPerConcept ?? !isGlobal,
    zeroIsCode: options.zeroIsCode ?? zeroIsCode,
  }
}
