// What all dictionaries share: from their entries to forms in no set.
import { parse } from 'node:path'
import { affixKindOf, entryColumns, homonymId } from '../../../core/entries/entry.ts'
import { glossOfSenses, partsOfSpeech, type Sense } from '../../../core/entries/senses.ts'
import { UserError } from '../../../core/errors.ts'
import type { Dataset, DatasetForm, Extra, Notice } from '../../../core/lexicon/dataset.ts'
import type { Question, ReadOptions, TablePreview } from '../../../shared/import/preview.ts'
import { choose, finishReading, type Reading } from '../reading.ts'
import { columnReader } from '../table/column.ts'
import { conventionQuestions } from '../table/questions.ts'
import { joinNotes, withoutBlanks } from '../table/values.ts'

/** An entry as its file has it. */
export interface Entry {
  /** The line or row at which it begins. */
  at: number
  headword: string
  senses: Sense[]
  /** Spaced, where the file gives them. */
  segments?: string
  concept?: string
  id?: string
  /** What it is filed under, whichever field gives the `headword`. */
  lexeme?: string
  homonym?: string
  morphType?: string
  note?: string
  source?: string
  extra?: Extra
}

export interface Dictionary {
  /** What messages call it. */
  name: string
  /** What `Entry.at` counts. */
  unit: 'line' | 'row'
  entries: readonly Entry[]
  notices: readonly Notice[]
  /** Its rows are the first entries, without their segments. One column has the role `form`. */
  preview: TablePreview
  /** Whether a headword stays as typed, whatever it holds. Otherwise its variants and remarks become a note. */
  isLiteral?: boolean
  progress?: (fraction: number) => void
}

export const onLine = (line: number, notice: Omit<Notice, 'row'>): Notice => ({
  kind: notice.kind,
  message: `Line ${line}: ${notice.message}`,
})

export function readEntries(dictionary: Dictionary, options: ReadOptions): Reading {
  const { name, unit, entries, preview, isLiteral, progress } = dictionary
  const column = preview.columns.findIndex(({ role }) => role === 'form')
  const { header } = preview.columns[column]!
  const headwords = entries.map(({ headword }) => headword)
  const reader = columnReader(headwords, options.conventions?.[column] ?? {}, 'long')
  const { language, questions } = languageOf(name, options)
  const dataset: Dataset = { languages: [{ name: language }], target: null, forms: [], sets: [] }
  const affixes: Dataset['affixes'] = []
  const notices = [...dictionary.notices]
  const ids = new Set<string>()
  const homonyms = new Map<string, number>()

  for (const [index, entry] of entries.entries()) {
    if (index % 4096 === 0) progress?.(index / entries.length)
    const { at, headword, senses, id, morphType = '' } = entry
    const report = (notice: Omit<Notice, 'row'>): void =>
      void notices.push(unit === 'line' ? onLine(at, notice) : { ...notice, row: at })
    const { forms, remarks } = reader.read(headword, entry.segments ?? '', () => `${name}, ${unit} ${at}`)
    const [first, ...variants] = forms
    const gloss = glossOfSenses(senses) || first?.gloss || entry.concept
    if (!first) {
      const which = headword ? `“${headword}”` : gloss && `for ‘${gloss}’`
      report({
        kind: 'skipped',
        message: `The entry ${which ? `${which} ` : ''}has no form under ${header}.`,
      })
      continue
    }
    remarks.forEach(report)
    const shown = preview.rows[index]?.[column]
    if (shown) shown.forms = [[...first.segments]]
    if (id && ids.has(id))
      report({ kind: 'warning', message: `The ID ${id} is used twice. Both entries were kept.` })
    if (id) ids.add(id)
    const text = isLiteral ? headword : first.text
    const lexeme = entry.lexeme || text
    const homonym = (homonyms.get(lexeme) ?? 0) + 1
    homonyms.set(lexeme, homonym)
    const also = variants.length > 0 ? `also ${variants.map((variant) => variant.text).join(', ')}` : ''
    const extra = { ...entry.extra, ...(morphType && { [entryColumns.morphType]: morphType }) }
    const form: DatasetForm = {
      language: 0,
      text,
      segments: first.segments,
      senses,
      code: id || homonymId(lexeme, entry.homonym || String(homonym)),
      ...withoutBlanks({
        gloss,
        concept: entry.concept,
        note: isLiteral ? entry.note : joinNotes(joinNotes(entry.note, first.note), also),
        // A source can have an orthography profile of its own.
        source: entry.source || `${language} dictionary`,
        extra: Object.keys(extra).length > 0 ? extra : undefined,
      }),
    }
    const kind = affixKindOf(text, morphType, partsOfSpeech(senses))
    if (kind) affixes.push({ form: dataset.forms.length, kind })
    dataset.forms.push(form)
  }
  if (dataset.forms.length === 0 && entries[0])
    throw new UserError(
      `${name}, ${unit} ${entries[0].at}: neither this entry nor any other has a form under ${header}.`,
    )
  if (affixes.length > 0) dataset.affixes = affixes
  if (options.proto !== undefined) dataset.target = choose([language], options.proto, 'language', name)

  const { conventions } = reader
  const given = (['concept', 'note', 'source', 'segments'] as const).filter((role) =>
    preview.columns.some((each) => each.role === role),
  )
  const kept = new Set(dataset.forms.flatMap(({ extra }) => Object.keys(extra ?? {})))
  const reading = finishReading(name, {
    dataset,
    notices,
    questions: [...questions, ...conventionQuestions([reader], header, column)],
    preview: {
      ...preview,
      layout: 'entries',
      language,
      columns: preview.columns.with(column, {
        header,
        role: 'form',
        segmented: conventions.spaces === 'segments',
        conventions,
      }),
    },
    columns: { sets: [], forms: ['code', 'gloss', 'senses', ...given, ...kept], members: [] },
    isExport: false,
  })
  // A dictionary of Old Irish is no reason to reconstruct Old Irish.
  return { ...reading, likelyProto: dataset.target === null ? null : language }
}

function languageOf(path: string, options: ReadOptions): { language: string; questions: Question[] } {
  if (options.language?.trim()) return { language: options.language.trim(), questions: [] }
  const stem = parse(path).name
  const language = stem.charAt(0).toUpperCase() + stem.slice(1)
  const question = {
    id: 'only language',
    message: `The file does not name its language, so it was called ${language}, after the file.`,
    answers: [{ label: `Call it ${language}`, options: { language } }],
    advice: 'Name it with --language NAME.',
  }
  return { language, questions: [question] }
}
