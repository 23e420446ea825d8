import type { Columns, Dataset } from '../../../core/lexicon/dataset.ts'
import { UserError } from '../../../core/errors.ts'
import type { CodePlace, ReadOptions, TablePreview } from '../../../shared/import/preview.ts'
import {
  choose,
  detailsOf,
  findName,
  finishReading,
  likelyProto,
  previewRows,
  type Reading,
} from '../reading.ts'
import { keptColumns, withColumn } from '../table/headers.ts'
import { sharedQuestions } from '../table/questions.ts'
import { withoutBlanks } from '../table/values.ts'
import { addMeanings } from './as-meanings.ts'
import { addSets } from './as-sets.ts'
import { withoutCodeRows, withoutInlineCodes } from './codes.ts'
import { withSpellingsKept } from './companions.ts'
import { withoutFooter } from './footer.ts'
import { findFormColumns, findLanguages, findRoles } from './columns.ts'
import { askAboutRows } from './row-kind.ts'
import { isExportTable, protoInHeader } from './roles.ts'
import { readRows, type Wide, type WideRow } from './rows.ts'
import type { Turned } from './transpose.ts'

/** Reads a table with a column for each language, and a row for each set or each meaning. */
export function readWide(given: Turned, layout: 'wide' | 'transposed', options: ReadOptions): Reading {
  const tidy = isExportTable(given)
    ? given
    : {
        ...(layout === 'wide' && options.lastRow === undefined ? withoutFooter(given) : given),
        headers: withSpellingsKept(given.headers),
      }
  const inline = withoutInlineCodes(tidy, options.codes)
  const { table, below } = inline ?? withoutCodeRows(tidy, options.codes)
  const { name, headers } = table
  const notices = [...table.notices]
  const { roles, questions, isExport } = findRoles(
    table,
    layout === 'transposed',
    below.size > 0 ? { ...options, codes: 'below' } : options,
  )
  const columnNames = findLanguages(table, roles)
  const names = [...new Set(columnNames)]
  for (const twice of new Set(columnNames.filter((language, at) => columnNames.indexOf(language) < at)))
    notices.push({
      kind: 'warning',
      row: table.headerRow,
      message: `${twice} has two columns. Both were read as forms of that language.`,
    })
  const marked = findName(names, protoInHeader(headers[roles.indexOf('status')] ?? '') ?? '')
  const target = options.proto === undefined ? marked : choose(names, options.proto, 'language', name)
  const dataset: Dataset = {
    languages: names.map((language) => ({ name: language })),
    target: target < 0 ? null : target,
    forms: [],
    sets: [],
  }
  const reviewed = marked >= 0 ? marked : names.indexOf(likelyProto(dataset) ?? '')
  const formColumns = findFormColumns(table, roles, names, reviewed, options)
  for (const { column, language, status } of formColumns)
    if (table.details[column] && !status) dataset.languages[language]!.extra ??= table.details[column]
  if (!isExport)
    questions.push(
      ...sharedQuestions(
        formColumns.map(({ column, reader }) => ({ column, header: headers[column]!, reader })),
      ),
    )
  const wide: Wide = { table, roles, names, formColumns, notices, isExport }

  const codes: CodePlace =
    below.size > 0
      ? inline
        ? 'inside'
        : 'below'
      : roles.includes('cognates')
        ? 'beside'
        : roles.includes('scores')
          ? 'column'
          : 'none'
  if (codes === 'none' && (options.codes ?? 'none') !== 'none') {
    const where = {
      beside: 'beside the forms',
      below: 'in the rows below the forms',
      inside: 'in brackets after the forms',
      column: 'in one column',
      none: '',
    }
    throw new UserError(
      `${name}: no cognate codes were found ${where[options.codes!]}. Give their columns that role, or choose another place.`,
    )
  }
  const rowsAre = codes === 'none' ? (options.rowsAre ?? 'sets') : undefined
  if (rowsAre && !options.rowsAre && !isExport) questions.push(...askAboutRows(wide))
  const areSets = rowsAre === 'sets'
  const shown: WideRow[] = []
  const rows = readRows(wide).map((row) => {
    if (shown.length < previewRows) shown.push(row)
    return row
  })
  const numbering = areSets
    ? addSets(dataset, wide, rows, reviewed)
    : addMeanings(dataset, wide, rows, below, options)

  const preview: TablePreview = {
    ...previewOf(wide, shown),
    layout,
    codes,
    ...withoutBlanks({ rowsAre }),
    ...(codes !== 'none' && numbering),
  }
  const kept = keptColumns(headers, roles).map(({ header }) => header)
  const columns: Columns = {
    sets: [
      ...withColumn(roles, {
        gloss: 'gloss',
        note: 'note',
        commentary: 'commentary',
        part: 'split',
        deferred: 'status',
      }),
      ...kept,
    ],
    forms: [
      ...withColumn(roles, { gloss: 'formGloss', source: 'source' }),
      ...(areSets ? [] : ['gloss', 'concept', ...kept]),
    ],
    ...(marked >= 0 && { statusOf: names[marked] }),
    members: [
      ...(rowsAre === 'meanings' ? [] : ['set']),
      ...withColumn(roles, { status: 'status', superseded: 'superseded', rejected: 'rejected' }),
    ],
    segmented: formColumns.flatMap(({ language, companions }) =>
      companions.segments === undefined ? [] : names[language]!,
    ),
  }
  return finishReading(name, { dataset, notices, questions, preview, columns, isExport })
}

function previewOf(
  { table, roles, names, formColumns }: Wide,
  rows: readonly WideRow[],
): Pick<TablePreview, 'columns' | 'rows'> {
  const position = new Map(formColumns.map(({ column }, at) => [column, at]))
  const owners = new Map(
    formColumns.flatMap(({ language, companions }) =>
      Object.values(companions).map((column) => [column, names[language]!]),
    ),
  )
  return {
    columns: table.headers.map((header, column) => {
      const conventions = formColumns[position.get(column) ?? -1]?.reader.conventions
      return {
        header,
        role: roles[column]!,
        segmented: conventions?.spaces === 'segments',
        ...withoutBlanks({ conventions, owner: owners.get(column) }),
      }
    }),
    rows: rows.map(({ row, cells }) =>
      row.cells.map((text, column) => {
        const words = cells[position.get(column) ?? -1]?.words ?? []
        const details = words.map(({ form, marks, sets }) => detailsOf(form, marks, sets))
        return {
          text,
          forms: words.map(({ form }) => [...form.segments]),
          ...(details.some(Boolean) && { details }),
        }
      }),
    ),
  }
}
