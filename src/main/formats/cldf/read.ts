import { isNoForm } from '../../../core/lexicon/cell.ts'
import type { Dataset, DatasetForm, Notice } from '../../../core/lexicon/dataset.ts'
import { UserError } from '../../../core/errors.ts'
import { checkLimit } from '../../../core/limits.ts'
import type { ColumnRole, ReadOptions, TablePreview } from '../../../shared/import/preview.ts'
import { readJudgements } from '../long/cognate-codes.ts'
import { choose, findName, finishReading, previewRows, type Reading } from '../reading.ts'
import { createSegmenter, readTokens } from '../table/segmenting.ts'
import { extraOf, flagOf, originOf, withoutBlanks } from '../table/values.ts'
import { parseBibliography } from './bibliography.ts'
import { memberColumns, readCognates, setColumns, SetIndex } from './read-cognates.ts'
import { findColumn, foundIn, identifiers, keptNames, recordsOf } from './records.ts'
import { type CldfTable, openCldf } from './tables.ts'
import { readTrees } from './trees.ts'
import { unwrapUnknownGraphemes } from './unknown-graphemes.ts'

const formFinders = {
  id: 'id',
  languageName: 'languageReference',
  gloss: 'parameterReference',
  form: 'form',
  segments: 'segments',
  cognates: 'cognatesetReference',
  note: 'comment',
  source: 'source',
  loan: /^loan$/i,
  origin: /^Form_Origin$/,
} satisfies Partial<Record<ColumnRole, unknown>>

/** Reads a CLDF Wordlist (Forkel et al. 2018) from its metadata file. */
export function readCldf(path: string, options: ReadOptions): Reading {
  const files = openCldf(path)
  const { open, bibtex, isExport, version } = files
  const formTable = open('FormTable')
  if (!formTable) throw new UserError(`${path} is not a CLDF Wordlist: it has no FormTable.`)
  const notices: Notice[] = []
  const dataset: Dataset = { languages: [], target: null, forms: [], sets: [] }
  const languageIds = readLanguages(open('LanguageTable'), dataset)
  const languageOf = (id: string): number => {
    if (!languageIds.has(id)) languageIds.set(id, dataset.languages.push({ name: id }) - 1)
    checkLimit('languages', languageIds.size, path)
    return languageIds.get(id)!
  }
  const conceptTable = open('ParameterTable')
  const concepts = new Map(
    recordsOf(conceptTable, { id: 'id', name: 'name' }, ['id']).map((concept) => [
      concept.fields.id,
      concept,
    ]),
  )
  const named = findColumn(conceptTable, 'name') >= 0
  const separatorOf = (term: string): string | undefined =>
    formTable.columns[findColumn(formTable, term)]?.separator ?? undefined
  const [conceptSeparator, segmentSeparator = ' '] = [
    separatorOf('parameterReference'),
    separatorOf('segments'),
  ]
  const countsMorphemes = segmentSeparator.includes('+')

  const chosen =
    options.cognates === undefined
      ? -1
      : choose(
          formTable.columns.map(({ name }) => name),
          options.cognates,
          'column',
          formTable.path,
        )
  const cognateTable = chosen < 0 ? open('CognateTable') : null
  const cognateColumn = chosen >= 0 || cognateTable ? chosen : findColumn(formTable, 'cognatesetReference')
  const sets = new SetIndex()
  const setTable = chosen < 0 ? open('CognatesetTable') : null
  sets.describe(setTable, dataset, languageOf)

  const segmenter = createSegmenter()
  const formIndex = new Map<string, number | null>()
  const previewForms: (DatasetForm | null)[] = []
  const finders = { ...formFinders, code: /^Original_ID$/, citation: /^Source_Citation$/ }
  const hasCodes = findColumn(formTable, finders.code) >= 0
  for (const { row, place, fields, others } of recordsOf(formTable, finders, ['id', 'languageName'])) {
    const report = (kind: Notice['kind'], message: string): void =>
      void notices.push({ kind, row: row.number, message })
    const tokens = countsMorphemes
      ? fields.segments.replaceAll('+', ' + ')
      : fields.segments.replaceAll(segmentSeparator, ' ')
    const text = fields.form || tokens
    checkLimit('formLength', Math.max(text.length, tokens.length / 10), place)
    const { segments, warnings } = tokens ? readTokens(tokens) : segmenter(isNoForm(text) ? '' : text, false)
    for (const warning of warnings) report('warning', `“${text}”: ${warning}`)
    const meanings = conceptSeparator
      ? fields.gloss.split(conceptSeparator).map((id) => id.trim())
      : [fields.gloss]
    const judgements = readJudgements(row.cells[cognateColumn] ?? '', false)
    const form: DatasetForm | null =
      segments.length === 0
        ? null
        : withoutBlanks({
            language: languageOf(fields.languageName),
            text,
            segments,
            code: hasCodes ? fields.code : fields.id,
            gloss: meanings.map((id) => (named ? (concepts.get(id)?.fields.name ?? id) : id)).join('; '),
            source: fields.source || fields.citation,
            note: fields.note,
            loan: flagOf(fields.loan) || judgements.some((judgement) => judgement.loan),
            ...originOf(fields.origin),
            extra: extraOf([...(concepts.get(meanings[0]!)?.others ?? []), ...others]),
          })
    if (previewForms.length < previewRows) previewForms.push(form)
    const index = form && dataset.forms.push(form) - 1
    if (formIndex.has(fields.id))
      report(
        'warning',
        `The ID ${fields.id} is used twice. Both rows were kept; its cognates go to the first.`,
      )
    else formIndex.set(fields.id, index)
    if (index === null) report('skipped', 'This row has no form.')
    else
      for (const { code, doubtful } of judgements)
        sets.get(code).members.push(withoutBlanks({ form: index, doubtful }))
  }
  const cognateNotices = cognateTable
    ? readCognates(cognateTable, dataset, sets, formIndex, countsMorphemes ? 'morphemes' : 'segments')
    : []
  dataset.sets = sets.finish(dataset)
  notices.push(...unwrapUnknownGraphemes(dataset))
  if (dataset.sets.length === 0)
    notices.push({ kind: 'warning', message: 'The dataset has no cognate sets.' })

  try {
    const bibliography = parseBibliography(bibtex())
    if (bibliography.length > 0) dataset.bibliography = bibliography
  } catch (error) {
    if (!(error instanceof UserError)) throw error
    notices.push({ kind: 'skipped', message: `The bibliography was left out. ${error.message}` })
  }

  if (options.proto !== undefined) {
    const names = dataset.languages.map((language) => language.name)
    const byId = findName(names, options.proto) < 0 ? findName([...languageIds.keys()], options.proto) : -1
    dataset.target = byId >= 0 ? byId : choose(names, options.proto, 'language', path)
  }
  const trees = readTrees(
    files,
    new Map([...languageIds].map(([id, index]) => [id, dataset.languages[index]!.name])),
    notices,
  )
  return finishReading(path, {
    dataset,
    trees,
    notices: notices.concat(cognateNotices),
    preview: previewOf(formTable, previewForms),
    columns: {
      sets: setColumns(setTable),
      forms: [...foundIn(formTable, formFinders), ...keptNames(formTable), ...keptNames(conceptTable)],
      members: [...memberColumns(cognateTable), ...(cognateTable || cognateColumn >= 0 ? ['set'] : [])],
    },
    isExport,
    version,
  })
}

/** Adds the languages, each under its name unless that is missing or shared, and returns their indexes by ID. */
function readLanguages(table: CldfTable | null, dataset: Dataset): Map<string, number> {
  const records = recordsOf(
    table,
    {
      id: 'id',
      name: 'name',
      target: /^Reconstruction_Target$/,
      proto: /^is_?proto$/i,
      excluded: /^Left_Out$/,
    },
    ['id'],
  )
  checkLimit('languages', records.length, table?.path ?? '')
  const byName = Map.groupBy(records, (record) => record.fields.name)
  const names = records.map(({ fields }) =>
    fields.name !== '' && byName.get(fields.name)!.length === 1 ? fields.name : fields.id,
  )
  const derivedIds = identifiers(names)
  const indexes = new Map<string, number>()
  for (const [index, { fields, others, place }] of records.entries()) {
    if (indexes.has(fields.id)) throw new UserError(`${place}: the language ID ${fields.id} is used twice.`)
    indexes.set(fields.id, index)
    if (flagOf(fields.target)) dataset.target = index
    const extra = extraOf([['ID', fields.id === derivedIds[index] ? '' : fields.id], ...others])
    dataset.languages.push({
      ...withoutBlanks({ name: names[index]!, extra, excluded: flagOf(fields.excluded) }),
      ...(fields.proto && { reconstructed: flagOf(fields.proto) }),
    })
  }
  return indexes
}

function previewOf(table: CldfTable, forms: readonly (DatasetForm | null)[]): TablePreview {
  const roles = new Map(
    Object.entries(formFinders).map(([role, finder]) => [findColumn(table, finder), role as ColumnRole]),
  )
  return {
    layout: 'long',
    declared: true,
    columns: table.columns.map(({ name }, at) => ({
      header: name,
      role: roles.get(at) ?? 'extra',
      segmented: roles.get(at) === 'segments',
    })),
    rows: forms.map((form, index) =>
      table.rows[index]!.cells.map((text, at) => ({
        text,
        forms: form && roles.get(at) === 'form' ? [[...form.segments]] : [],
      })),
    ),
  }
}
