import type { Word } from '../../../core/lexicon/cognates.ts'
import type { Dataset, DatasetMember, DatasetSet, Notice } from '../../../core/lexicon/dataset.ts'
import { UserError } from '../../../core/errors.ts'
import { morphemes } from '../../../core/phonology/segments.ts'
import { restated, tokensCovered, wholeForm } from '../../../core/lexicon/extent.ts'
import { readJudgements } from '../long/cognate-codes.ts'
import { extraOf, flagOf, readPart, judgementOriginOf, statusOf, withoutBlanks } from '../table/values.ts'
import { alignmentFits, glossOfSet } from '../wordlist.ts'
import type { Citations } from './bibliography.ts'
import type { FormRows } from './read-forms.ts'
import type { Root } from './read-roots.ts'
import {
  columnOf,
  findColumn,
  foundIn,
  itemsOf,
  keptNames,
  recordsOf,
  sourceOf,
  tokensOf,
} from './records.ts'
import { chooseUnit, readSlice, type SliceUnit } from './slices.ts'
import type { CldfTable } from './tables.ts'

const setFinders = {
  gloss: /^gloss$/i,
  note: 'comment',
  commentary: /^Commentary_For_Print$/,
  part: /^split$/i,
  deferred: /^Deferred$/,
}

/** What a CognatesetTable has a column for. */
export function setColumns(table: CldfTable | null): string[] {
  return [...foundIn(table, setFinders), ...keptNames(table)]
}

/** The sets of a dataset by their IDs, made on first mention. */
export class SetIndex {
  private readonly sets = new Map<string, DatasetSet>()
  private readonly glossed = new Set<DatasetSet>()
  /** The rows of the FormTable that the sets name as their own, which are usually their protoforms. */
  private readonly heads: { set: DatasetSet; id: string; doubtful?: boolean }[] = []

  get(id: string): DatasetSet {
    const set = this.sets.get(id) ?? { code: id, members: [] }
    this.sets.set(id, set)
    return set
  }

  /** Reads a CognatesetTable, and answers with the protoforms that it holds. */
  describe(table: CldfTable | null): Root[] {
    const firstOf = (...finders: (string | RegExp)[]): string | RegExp =>
      finders.find((finder) => findColumn(table, finder) >= 0) ?? finders[0]!
    const language = firstOf('languageReference', /^(proto|root)_?language(_?id)?$/i)
    const hasLanguage = findColumn(table, language) >= 0
    const finders = {
      id: 'id',
      code: /^Original_ID$/,
      ...setFinders,
      proposal: /^Unreviewed_Proposal$/,
      model: /^Proposed_By$/,
      protoform: firstOf(
        'form',
        /^(proto_?form|reconstruction|root_?form)$/i,
        ...(hasLanguage ? [/^(form|root)$/i] : []),
      ),
      language,
    }
    const hasGlosses = findColumn(table, finders.gloss) >= 0
    const heads = findColumn(table, 'formReference')
    const roots: Root[] = []
    for (const { row, fields, others, place } of recordsOf(table, finders, ['id'])) {
      const { code, gloss, note, commentary, protoform } = fields
      const details = {
        code,
        gloss,
        note,
        commentary,
        part: readPart(fields.part, place),
        deferred: flagOf(fields.deferred),
        extra: extraOf(others),
      }
      const set = Object.assign(this.get(fields.id), withoutBlanks(details))
      if (hasGlosses) this.glossed.add(set)
      if (protoform !== '') roots.push({ set, text: protoform, language: fields.language, place })
      const doubtful = flagOf(others.find(([name]) => judgementFinders.doubt.test(name))?.[1] ?? '')
      for (const id of itemsOf(row.cells[heads] ?? '', table?.columns[heads]))
        this.heads.push({ set, id, doubtful })
    }
    return roots
  }

  /** Adds the forms that the CognatesetTable names to their sets, where no judgement has done so. */
  joinHeads(formsById: FormRows['byId']): Notice[] {
    return this.heads.flatMap(({ set, id, doubtful }): Notice[] => {
      const forms = formsById.get(id)
      if (!forms)
        return [{ kind: 'warning', message: `Set ${set.code} names the form ${id}, which does not exist.` }]
      for (const form of forms)
        if (set.members.every((member) => member.form !== form))
          set.members.push(withoutBlanks({ form, doubtful }))
      return []
    })
  }

  /** Makes the memberships that a FormTable's own cognate codes give. */
  join(coded: FormRows['coded'], dataset: Dataset): void {
    for (const { forms, codes } of coded) {
      for (const { code, doubtful, loan } of codes.flatMap((each) => readJudgements(each, false))) {
        for (const form of forms) {
          this.get(code).members.push(withoutBlanks({ form, doubtful }))
          if (loan) dataset.forms[form]!.loan = true
        }
      }
    }
  }

  finish({ forms }: Dataset): DatasetSet[] {
    return [...this.sets.values()].map((set) =>
      this.glossed.has(set) ? set : withoutBlanks({ ...set, gloss: glossOfSet(set, forms) }),
    )
  }
}

const judgementFinders = {
  id: 'id',
  form: 'formReference',
  set: 'cognatesetReference',
  slice: 'segmentSlice',
  alignment: 'alignment',
  doubt: /^doubt$/i,
  exception: /^Exception$/,
  preform: /^Own_Preform$/,
  status: /^Status$/,
  origin: /^Judgement_Origin$/,
  source: 'source',
  wording: /^Source_Citation$/,
}

/** What a CognateTable has a column for. */
export function memberColumns(table: CldfTable | null): string[] {
  const { slice, doubt, alignment, exception, preform, status, source } = judgementFinders
  return foundIn(table, { morpheme: slice, doubtful: doubt, alignment, exception, preform, status, source })
}

/** Reads a CognateTable into `sets`. */
export function readCognates(
  table: CldfTable,
  dataset: Dataset,
  sets: SetIndex,
  formsById: FormRows['byId'],
  citations: Citations,
  units: readonly SliceUnit[],
): Notice[] {
  const notices: Notice[] = []
  const [ofForms, ofSets, ofSlices, ofAlignments, ofSources] = (
    ['form', 'set', 'slice', 'alignment', 'source'] as const
  ).map((field) => columnOf(table, judgementFinders[field]))
  const judgements = recordsOf(table, judgementFinders, ['form', 'set']).flatMap(
    ({ row, fields, others, place }) =>
      itemsOf(fields.form, ofForms).flatMap((id) => {
        const indexes = formsById.get(id)
        if (!indexes) throw new UserError(`${place}: there is no form with the ID ${id}.`)
        const given = tokensOf(fields.alignment, ofAlignments).match(/\S+/g) ?? undefined
        const slice = itemsOf(fields.slice, ofSlices).join(' ')
        return indexes.map((index) => {
          const word = dataset.forms[index]!.segments
          // Of the variants in one row, an alignment spells only one.
          const alignment = given && (indexes.length === 1 || alignmentFits(given, word)) ? given : undefined
          return { row, fields, others, index, alignment, slice, word }
        })
      }),
  )
  const sliced = judgements.filter(({ slice }) => slice !== '')
  const unit = chooseUnit(sliced, units)
  if (sliced.length > 0)
    notices.push({ kind: 'changed', message: `Segment_Slice was read as counting ${unit}.` })

  for (const { row, fields, others, index, alignment, slice, word } of judgements) {
    const form = dataset.forms[index]!
    const warn = (message: string): void =>
      void notices.push({ kind: 'warning', row: row.number, message: `Cognates, “${form.text}”: ${message}` })
    const extent = slice === '' ? wholeForm : readSlice(slice, word, unit)
    if (!extent) warn(`The form has no slice ${slice}, so all of it joined set ${fields.set}.`)
    else if (
      alignment &&
      ![tokensCovered(word, extent), ...(extent.spans ? [word] : [])].some((part) =>
        alignmentFits(alignment, part),
      )
    )
      warn('The alignment does not fit the segments.')
    const status = fields.status === '' ? undefined : statusOf(fields.status)
    const doubtful = flagOf(fields.doubt)
    if (doubtful === undefined) warn(`Its doubt, “${fields.doubt}”, says neither yes nor no.`)
    const member: DatasetMember = {
      form: index,
      ...restated(word, extent ?? wholeForm),
      alignment: extent ? alignment : undefined,
      origin: judgementOriginOf(fields.origin),
      doubtful,
      exception: fields.exception,
      preform: fields.preform,
      status: status === 'accepted' ? undefined : status,
      source: citations.sourceFrom(sourceOf(fields.source, ofSources), fields.wording),
    }
    for (const set of itemsOf(fields.set, ofSets)) sets.get(set).members.push(withoutBlanks(member))
    const unused = others
      .filter(([name, cell]) => cell !== '' && name !== 'Form')
      .map(([name, cell]) => [name.replace(/^(Cognate_)?/, 'Cognate_'), cell] as const)
    const extra = extraOf(unused)
    if (extra) form.extra = { ...extra, ...form.extra }
  }
  return notices
}

/**
 * Gives the members what their rows of the FormTable say of them. An alignment that no member can take is kept
 * under `alignmentHeader`.
 */
export function applyMarks(
  { forms, sets }: Dataset,
  marks: FormRows['marks'],
  alignmentHeader: string,
): void {
  const aligned = new Set<number>()
  for (const set of marks.size > 0 ? sets : []) {
    for (const member of set.members) {
      const { alignment, part, status, ...others } = marks.get(member.form) ?? {}
      Object.assign(member, others, status && status !== 'accepted' && { status })
      if (part) set.part ??= part
      if (!alignment) continue
      const [tokens, { morpheme }] = [alignment.split(/\s+/), member]
      const partOf = (word: Word): Word =>
        morpheme === undefined ? word : (morphemes(word)[morpheme] ?? word)
      if (alignmentFits(partOf(tokens), partOf(forms[member.form]!.segments)))
        member.alignment ??= partOf(tokens)
      if (member.alignment?.join(' ') === partOf(tokens).join(' ')) aligned.add(member.form)
    }
  }
  for (const [index, { alignment }] of marks) {
    if (alignment && !aligned.has(index))
      forms[index]!.extra = { ...forms[index]!.extra, [alignmentHeader]: alignment }
  }
}
