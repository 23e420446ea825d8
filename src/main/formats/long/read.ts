import type { Columns, Dataset, DatasetForm, DatasetSet, Notice } from '../../../core/lexicon/dataset.ts'
import { UserError } from '../../../core/errors.ts'
import { checkLimit } from '../../../core/limits.ts'
import type { ColumnRole, ReadOptions, TablePreview } from '../../../shared/import/preview.ts'
import { choose, findName, finishReading, previewRows, type Reading } from '../reading.ts'
import { columnOf, type Row, type Table } from '../table/grid.ts'
import { headerKey, keptColumns, withColumn } from '../table/headers.ts'
import { flagOf, readPart, statusOf, withoutBlanks } from '../table/values.ts'
import { glossOfSet } from '../wordlist.ts'
import { type Annotation, edictorSetting, readAnnotations, withDetailsAsComments } from './annotations.ts'
import { isNumbered, isPartial, readJudgements, restartsPerConcept } from './cognate-codes.ts'
import { candidates, longRoles } from './roles.ts'
import { createFormReader, placeMembers } from './row.ts'

/** Reads a table with a row for each form, such as a LingPy or EDICTOR wordlist. */
export function readLong(given: Table, options: ReadOptions): Reading {
  const table = withDetailsAsComments(given)
  const { name, headers, rows } = table
  const notices = [...table.notices]
  const annotations = readAnnotations(table.comments, name)
  const ownColumn = annotations.find((line) => line.about === 'wordlist')?.cognates
  const roles = longRoles(table, options.roles)
  const offered = new Set([...candidates(headers, 'cognates'), roles.indexOf('cognates')])
  const isPartialMode = edictorSetting(table.comments, '_morphology_mode') === 'partial'
  const cognates = chooseCognates(
    table,
    roles,
    options,
    ownColumn ?? edictorSetting(table.comments, isPartialMode ? 'root_formatter' : 'formatter'),
  )
  requireColumns(table, roles)
  if (cognates < 0) {
    const message =
      'No column gives cognate sets, so the forms are in none. To group them by meaning, choose the gloss as the cognate column.'
    notices.push({ kind: 'warning', message })
  }
  if (cognates < 0 || roles[cognates] === 'gloss') offered.add(roles.indexOf('gloss'))

  const cell = (row: Row, role: ColumnRole): string => row.cells[roles.indexOf(role)] ?? ''
  const partial = cognates >= 0 && isPartial(headers[cognates]!, columnOf(table, cognates))
  const judged = rows.map((row) => ({
    row,
    language: cell(row, 'languageName').normalize('NFC'),
    gloss: cell(row, 'gloss'),
    judgements: readJudgements(row.cells[cognates] ?? '', partial),
  }))
  const numbered = isNumbered(judged.flatMap(({ judgements }) => judgements))
  const isOwn = ownColumn !== undefined && ownColumn === headers[cognates]
  const perConcept = options.cognatesPerConcept ?? (!isOwn && restartsPerConcept(judged))
  if (perConcept) {
    notices.push({
      kind: 'changed',
      message: `${headers[cognates]} starts again for each concept, so each concept has its own sets.`,
    })
  }

  const { dataset, languages, sets } = startDataset(annotations, isOwn)
  const statusFor = dataset.languages[dataset.target ?? -1]?.name
  const annotated = new Set(sets.values())
  const readForms = createFormReader(table, roles)
  const codes = new Set<string>()
  const spellings = new Map<string, string>()
  const previewForms: DatasetForm[][] = []
  for (const { row, language, gloss, judgements } of judged) {
    const place = `${name}, row ${row.number}`
    const report = (kind: Notice['kind'], message: string): void =>
      void notices.push({ kind, row: row.number, message })
    const forms = readForms(row, languages.get(language) ?? languages.size, report)
    if (previewForms.length < previewRows) previewForms.push(forms)
    if (forms.length === 0) {
      report('skipped', 'This row has no form.')
      continue
    }
    if (language === '') throw new UserError(`${place}: the form “${forms[0]!.text}” has no language.`)
    if (!languages.has(language)) {
      const twin = spellings.get(headerKey(language))
      if (twin) report('warning', `“${language}” looks like “${twin}”, but was read as another language.`)
      else spellings.set(headerKey(language), language)
      languages.set(language, dataset.languages.push({ name: language }) - 1)
    }
    checkLimit('languages', languages.size, place)
    const code = cell(row, 'id')
    if (code !== '' && codes.has(code))
      report('warning', `The ID ${code} is used twice. Both rows were kept.`)
    codes.add(code)

    const odd = numbered && judgements.find((judgement) => !/^\d+$/.test(judgement.code))
    if (odd)
      report(
        'warning',
        `The cognate code “${odd.code}” is not a number like the others. It names a set of its own.`,
      )

    const part = readPart(cell(row, 'split'), place)
    const status = statusOf(cell(row, 'status'))
    for (const form of forms) {
      if (judgements.some((judgement) => judgement.loan)) form.loan = true
      const index = dataset.forms.push(form) - 1
      const cells = {
        codes: partial ? row.cells[cognates]! : null,
        alignment: forms.length === 1 ? cell(row, 'alignment') : '',
      }
      for (const placed of placeMembers(form, judgements, cells, report)) {
        const key = perConcept ? `${gloss}-${placed.code}` : placed.code
        const set = sets.get(key) ?? { code: key, members: [] }
        sets.set(key, set)
        if (part && (set.part ??= part) !== part) {
          throw new UserError(
            `${place}: the split is ${part}, but an earlier row puts set ${key} in ${set.part}.`,
          )
        }
        set.members.push(
          withoutBlanks({
            form: index,
            morpheme: placed.morpheme,
            alignment: placed.alignment,
            doubtful: placed.doubtful || flagOf(cell(row, 'doubt')),
            exception: cell(row, 'exception'),
            status: status === 'accepted' ? undefined : status,
          }),
        )
      }
    }
  }
  for (const line of annotations) {
    if (isOwn && line.about === 'set' && line.unaligned) dropPadding(sets.get(String(line.number))!)
  }
  dataset.sets = [...sets.values()].map((set) =>
    annotated.has(set) ? set : withoutBlanks({ ...set, gloss: glossOfSet(set, dataset.forms) }),
  )
  if (options.proto !== undefined)
    dataset.target = choose([...languages.keys()], options.proto, 'language', name)

  const shown = roles.includes('form') ? 'form' : 'segments'
  const preview: TablePreview = {
    layout: 'long',
    columns: headers.map((header, column) => ({
      header,
      role: roles[column]!,
      segmented: roles[column] === 'segments',
    })),
    rows: previewForms.map((forms, index) =>
      rows[index]!.cells.map((text, column) => ({
        text,
        forms: roles[column] === shown ? forms.map((form) => [...form.segments]) : [],
      })),
    ),
    cognateColumns: [...offered.add(cognates)]
      .filter((column) => column >= 0)
      .map((column) => headers[column]!),
    ...withoutBlanks({ cognates: headers[cognates] }),
    cognatesPerConcept: perConcept,
  }
  const columns: Columns = {
    ...(statusFor && { statusOf: statusFor }),
    sets: [
      ...withColumn(roles, { gloss: 'gloss', part: 'split' }),
      ...(annotated.size > 0 ? ['note', 'deferred'] : []),
    ],
    forms: [
      ...withColumn(roles, {
        code: 'id',
        gloss: 'gloss',
        source: 'source',
        note: 'note',
        loan: 'loan',
        segments: 'segments',
      }),
      ...keptColumns(headers, roles).map(({ header }) => header),
    ],
    members: [
      ...withColumn(roles, {
        doubtful: 'doubt',
        exception: 'exception',
        status: 'status',
        alignment: 'alignment',
      }),
      ...(cognates >= 0 ? ['set'] : []),
      ...(partial ? ['morpheme'] : []),
    ],
  }
  return finishReading(name, { dataset, notices, preview, columns, isExport: ownColumn !== undefined })
}

/** The column that groups forms into sets, or -1. It takes that role in `roles`, unless it has another. */
function chooseCognates(table: Table, roles: ColumnRole[], options: ReadOptions, declared = ''): number {
  const guessed = roles.indexOf('cognates')
  const byFile = declared === '' ? -1 : findName(table.headers, declared)
  let column = guessed
  if (options.cognates !== undefined) column = choose(table.headers, options.cognates, 'column', table.name)
  else if (byFile >= 0 && !options.roles?.[byFile] && options.roles?.[guessed] !== 'cognates') column = byFile
  if (column !== guessed && guessed >= 0) roles[guessed] = 'extra'
  if (roles[column] === 'extra' || roles[column] === 'ignore') roles[column] = 'cognates'
  return column
}

function requireColumns({ name, headerRow }: Table, roles: readonly ColumnRole[]): void {
  const lack = (what: string): UserError => new UserError(`${name}, row ${headerRow}: no column ${what}.`)
  if (!roles.includes('languageName')) throw lack('names the language of each form')
  if (!roles.includes('form') && !roles.includes('segments')) throw lack('holds the forms')
}

/** The languages, and with `withSets` the sets, that our own export listed, ready for their forms. */
function startDataset(
  annotations: readonly Annotation[],
  withSets: boolean,
): { dataset: Dataset; languages: Map<string, number>; sets: Map<string, DatasetSet> } {
  const dataset: Dataset = { languages: [], target: null, forms: [], sets: [] }
  const languages = new Map<string, number>()
  const sets = new Map<string, DatasetSet>()
  for (const line of annotations) {
    if (line.about === 'language' && !languages.has(line.name.normalize('NFC'))) {
      if (line.target) dataset.target = languages.size
      languages.set(line.name.normalize('NFC'), languages.size)
      const { name, extra, excluded, reconstructed } = line
      dataset.languages.push({
        ...withoutBlanks({ name, extra, excluded }),
        ...(reconstructed !== undefined && { reconstructed }),
      })
    } else if (line.about === 'set' && withSets) {
      const { code, gloss, note, part, deferred, extra } = line
      const details = withoutBlanks({ code, gloss, note, part, deferred, extra, members: [] })
      sets.set(String(line.number), { ...sets.get(String(line.number)), ...details })
    }
  }
  for (const line of annotations) {
    if (line.about !== 'language') continue
    const parent = languages.get(line.parent?.normalize('NFC') ?? '')
    if (parent !== undefined) dataset.languages[languages.get(line.name.normalize('NFC'))!]!.parent = parent
  }
  return { dataset, languages, sets }
}

/** Bare segments that only filled out a cell are no alignment. A gap, a group or a bracket shows that one was made since. */
function dropPadding({ members }: DatasetSet): void {
  if (members.some(({ alignment }) => alignment?.some((token) => /^[-()]$|.\../u.test(token)))) return
  for (const member of members) delete member.alignment
}
