import { parse } from 'node:path'
import { type Columns, conceptSpeller, type DatasetSet, type Notice } from '../../../core/lexicon/dataset.ts'
import { UserError } from '../../../core/errors.ts'
import { checkLimit } from '../../../core/limits.ts'
import type { ColumnRole, Question, ReadOptions, TablePreview } from '../../../shared/import/preview.ts'
import { choose, detailsOf, finishReading, previewRows, type Reading } from '../reading.ts'
import { columnOf, type Row, type Table } from '../table/grid.ts'
import { headerKey, keptColumns, withColumn } from '../table/headers.ts'
import { conventionQuestions } from '../table/questions.ts'
import { flagOf, joinNotes, readPart, statusOf, withoutBlanks } from '../table/values.ts'
import { glossOfSet } from '../wordlist.ts'
import { readAnnotations, withDetailsAsComments } from './annotations.ts'
import { restoreCarried } from './carried.ts'
import { isNumbered, isPartial, loansNameNoSet, readJudgements, restartsPerConcept } from './cognate-codes.ts'
import { askAboutSets, chooseCognates, findUnheadedCodes } from './cognate-column.ts'
import { withBlanksRepeated } from './filling.ts'
import { dropPadding, startDataset } from './own-export.ts'
import { addProtoforms } from './protoforms.ts'
import { longRoles } from './roles.ts'
import { createFormReader, placeMembers, type RowForm } from './row.ts'

/** Reads a table with a row for each form, such as a LingPy or EDICTOR wordlist. */
export function readLong(given: Table, options: ReadOptions): Reading {
  const asGiven = withDetailsAsComments(given)
  const annotations = readAnnotations(asGiven.comments, asGiven.name)
  const ownColumn = annotations.find((line) => line.about === 'wordlist')?.cognates
  const isExport = ownColumn !== undefined
  const roles = longRoles(asGiven, options, isExport)
  const unheaded = isExport ? undefined : findUnheadedCodes(asGiven, roles, options)
  if (unheaded) roles[unheaded.column] = 'cognates'
  const notices: Notice[] = []
  const { column: cognates, offered } = chooseCognates(asGiven, roles, options, ownColumn, notices)
  const table = isExport ? asGiven : withBlanksRepeated(asGiven, roles, cognates)
  const { name, headers, rows } = table
  notices.unshift(...table.notices)
  const { name: only, questions } = onlyLanguage(table, roles, options)
  if (unheaded) questions.push(unheaded.question)
  if (cognates < 0 && only === undefined) {
    const message =
      'No column gives cognate sets, so the forms are in none. Urform can suggest the sets afterwards. If each meaning is one set, choose the gloss as the cognate column.'
    notices.push({ kind: 'warning', message })
  }

  const cell = (row: Row, role: ColumnRole): string => row.cells[roles.indexOf(role)] ?? ''
  const partial = cognates >= 0 && isPartial(headers[cognates]!, columnOf(table, cognates))
  const zeroIsCode = options.zeroIsCode ?? false
  const spelled = conceptSpeller()
  const judged = rows.map((row) => ({
    row,
    language: (only ?? cell(row, 'languageName')).normalize('NFC'),
    gloss: spelled(cell(row, 'concept') || cell(row, 'gloss')),
    judgements: readJudgements(row.cells[cognates] ?? '', partial, zeroIsCode),
  }))
  const loans = new Set(
    judged.flatMap(({ row, judgements }) => (judgements.some(({ loan }) => loan) ? row : [])),
  )
  if (!isExport && !partial && loansNameNoSet(judged)) {
    for (const each of judged) each.judgements = each.judgements.filter(({ loan }) => !loan)
    notices.push({
      kind: 'changed',
      message: 'The same negative codes stand under many concepts, so their forms are loans in no set.',
    })
  }
  const numbered = isNumbered(judged.flatMap(({ judgements }) => judgements))
  const isOwn = isExport && ownColumn === headers[cognates]
  const perConcept = options.cognatesPerConcept ?? (!isOwn && restartsPerConcept(judged, partial))
  if (perConcept) {
    notices.push({
      kind: 'changed',
      message: `${headers[cognates] || 'The code'} starts again for each concept, so each concept has its own sets.`,
    })
  }

  const { dataset, languages, sets } = startDataset(annotations, isOwn)
  const statusFor = dataset.languages[dataset.target ?? -1]?.name
  const annotated = new Set(sets.values())
  const formReader = createFormReader(table, roles, options)
  const codes = new Set<string>()
  const spellings = new Map<string, string>()
  const previewForms: RowForm[][] = []
  const protoColumn = roles.indexOf('protoform')
  const rowsOf = new Map<DatasetSet, Row[]>()
  for (const [at, { row, language, gloss, judgements }] of judged.entries()) {
    if (at % 4096 === 0) table.progress?.(at / judged.length)
    const place = `${name}, row ${row.number}`
    const report = (kind: Notice['kind'], message: string): void =>
      void notices.push({ kind, row: row.number, message })
    const forms = formReader.read(row, languages.get(language) ?? languages.size, report)
    if (previewForms.length < previewRows) previewForms.push(forms)
    if (forms.length === 0) {
      report('skipped', 'This row has no form.')
      continue
    }
    if (language === '') throw new UserError(`${place}: the form “${forms[0]!.form.text}” has no language.`)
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
    for (const { form, doubtful, exception } of forms) {
      if (judgements.length === 0 && doubtful) form.note = joinNotes(form.note, 'doubtful')
      if (judgements.length === 0 && row.cells[protoColumn])
        form.extra = { ...form.extra, [headers[protoColumn]!]: row.cells[protoColumn] }
      if (loans.has(row)) form.loan = true
      if (loans.has(row) && row.cells[cognates]!.startsWith('<'))
        form.note = joinNotes(form.note, row.cells[cognates]!.replace(/\s*-\d+$/, ''))
      const index = dataset.forms.push(form) - 1
      const cells = {
        codes: partial ? row.cells[cognates]! : null,
        alignment: forms.length === 1 ? cell(row, 'alignment') : '',
      }
      for (const placed of placeMembers(form, judgements, cells, report)) {
        const key = perConcept ? `${gloss}-${placed.code}` : placed.code
        const set = sets.get(key) ?? { code: key, members: [] }
        sets.set(key, set)
        if (row.cells[protoColumn]) rowsOf.set(set, [...(rowsOf.get(set) ?? []), row])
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
            doubtful: placed.doubtful || doubtful || flagOf(cell(row, 'doubt')),
            exception: cell(row, 'exception') || exception,
            status: status === 'accepted' ? undefined : status,
          }),
        )
      }
    }
  }
  for (const line of annotations) {
    if (isOwn && line.about === 'set' && line.unaligned) dropPadding(sets.get(String(line.number))!)
  }
  for (const set of sets.values()) {
    const gloss = annotated.has(set) ? undefined : glossOfSet(set, dataset.forms)
    if (gloss) set.gloss = gloss
    dataset.sets.push(set)
  }
  const cognateColumns = offered.map((column) => headers[column]!)
  if (!isExport) {
    const isChosen = options.cognates !== undefined || options.roles?.[cognates] === 'cognates'
    if (!isChosen)
      questions.push(
        ...askAboutSets(
          dataset,
          headers[cognates]!,
          cognateColumns.filter((header) => header !== headers[cognates]),
        ),
      )
    questions.push(
      ...conventionQuestions(formReader.readers, headers[roles.indexOf('form')] ?? '', roles.indexOf('form')),
    )
  }
  if (protoColumn >= 0) addProtoforms(dataset, table, protoColumn, rowsOf, options, notices)
  else if (options.proto !== undefined)
    dataset.target = choose([...languages.keys()], options.proto, 'language', name)

  const shown = roles.includes('form') ? 'form' : 'segments'
  const conventions = formReader.readers[0]!.conventions
  const preview: TablePreview = {
    layout: 'long',
    columns: headers.map((header, column) => ({
      header,
      role: roles[column]!,
      segmented:
        roles[column] === 'segments' || (roles[column] === 'form' && conventions.spaces === 'segments'),
      ...(roles[column] === 'form' && { conventions }),
    })),
    rows: previewForms.map((forms, index) =>
      rows[index]!.cells.map((text, column) => {
        if (roles[column] !== shown) return { text, forms: [] }
        const details = forms.map(({ form, doubtful }) =>
          detailsOf(
            {
              gloss: text.includes(form.gloss ?? '\n') ? form.concept && form.gloss : '',
              note: text.includes(form.note ?? '\n') ? form.note : '',
            },
            { doubtful },
          ),
        )
        return {
          text,
          forms: forms.map(({ form }) => [...form.segments]),
          ...(details.some(Boolean) && { details }),
        }
      }),
    ),
    cognateColumns,
    ...withoutBlanks({ cognates: headers[cognates], language: only }),
    ...(cognates >= 0 && { cognatesPerConcept: perConcept, zeroIsCode }),
  }
  const columns: Columns = {
    ...(statusFor && { statusOf: statusFor }),
    sets: [
      ...withColumn(roles, { gloss: 'gloss', part: 'split' }),
      ...(annotated.size > 0 ? ['note', 'commentary', 'deferred'] : []),
    ],
    forms: [
      ...withColumn(roles, {
        code: 'id',
        gloss: 'gloss',
        concept: 'concept',
        source: 'source',
        note: 'note',
        loan: 'loan',
        donor: 'donor',
        sourceForm: 'sourceForm',
        stratum: 'stratum',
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
  if (isExport) restoreCarried({ dataset, columns }, sets)
  return finishReading(name, { dataset, notices, questions, preview, columns, isExport })
}

/** The name of a list's only language, where no column gives it. Unless the user has, the file's name does. */
function onlyLanguage(
  table: Table,
  roles: readonly ColumnRole[],
  { language }: ReadOptions,
): { name?: string; questions: Question[] } {
  const lack = (what: string): UserError =>
    new UserError(`${table.name}, row ${table.headerRow}: no column ${what}.`)
  const hasForms = roles.includes('form') || roles.includes('segments')
  if (!roles.includes('languageName') && !language?.trim() && (!hasForms || roles.includes('cognates')))
    throw lack('names the language of each form. If all are of one, name it in the dialog or with --language')
  if (!hasForms) throw lack('holds the forms')
  if (roles.includes('languageName')) return { questions: [] }
  if (language?.trim()) return { name: language.trim(), questions: [] }
  const stem = parse(table.name).name
  const name = stem.charAt(0).toUpperCase() + stem.slice(1)
  const question = {
    id: 'only language',
    message: `No column names the language, so it was called ${name}, after the file.`,
    answers: [{ label: `Call it ${name}`, options: { language: name } }],
    advice: 'Name it with --language NAME.',
  }
  return { name, questions: [question] }
}
