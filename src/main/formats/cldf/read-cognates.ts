import { isNoForm } from '../../../core/lexicon/cell.ts'
import type { Dataset, DatasetMember, DatasetSet, Notice } from '../../../core/lexicon/dataset.ts'
import { UserError } from '../../../core/errors.ts'
import { morphemes, segment } from '../../../core/phonology/segments.ts'
import { extraOf, flagOf, readPart, statusOf, withoutBlanks } from '../table/values.ts'
import { alignmentFits, glossOfSet } from '../wordlist.ts'
import { findColumn, foundIn, keptNames, recordsOf } from './records.ts'
import { chooseUnit, readSlice, type SliceUnit } from './slices.ts'
import type { CldfTable } from './tables.ts'

const setFinders = { gloss: /^gloss$/i, note: 'comment', part: /^split$/i, deferred: /^Deferred$/ }

/** What a CognatesetTable has a column for. */
export function setColumns(table: CldfTable | null): string[] {
  return [...foundIn(table, setFinders), ...keptNames(table)]
}

/** The sets of a dataset by their IDs, made on first mention. */
export class SetIndex {
  private readonly sets = new Map<string, DatasetSet>()
  private readonly glossed = new Set<DatasetSet>()

  get(id: string): DatasetSet {
    const set = this.sets.get(id) ?? { code: id, members: [] }
    this.sets.set(id, set)
    return set
  }

  /** Reads a CognatesetTable. Protoforms that it holds become forms of the language that `languageOf` gives. */
  describe(table: CldfTable | null, dataset: Dataset, languageOf: (id: string) => number): void {
    const finders = {
      id: 'id',
      code: /^Original_ID$/,
      ...setFinders,
      proposal: /^Unreviewed_Proposal$/,
      model: /^Proposed_By$/,
      protoform: findColumn(table, 'form') >= 0 ? 'form' : /^(proto_?form|reconstruction|root_?form)$/i,
      language:
        findColumn(table, 'languageReference') >= 0 ? 'languageReference' : /^(proto|root)_?language$/i,
    }
    for (const { fields, others, place } of recordsOf(table, finders, ['id'])) {
      const { code, gloss, note, protoform } = fields
      const details = {
        code,
        gloss,
        note,
        part: readPart(fields.part, place),
        deferred: flagOf(fields.deferred),
        extra: extraOf(others),
      }
      const set = Object.assign(this.get(fields.id), withoutBlanks(details))
      if (findColumn(table, finders.gloss) >= 0) this.glossed.add(set)
      if (isNoForm(protoform)) continue
      const form = {
        language: languageOf(fields.language || 'Proto-language'),
        text: protoform,
        segments: segment(protoform),
      }
      set.members.push({ form: dataset.forms.push(form) - 1 })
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
  status: /^Status$/,
}

/** What a CognateTable has a column for. */
export function memberColumns(table: CldfTable | null): string[] {
  const { slice, doubt, alignment, exception, status } = judgementFinders
  return foundIn(table, { morpheme: slice, doubtful: doubt, alignment, exception, status })
}

/** Reads a CognateTable into `sets`. `formIndex` gives the index of a form by its ID, or null if it was skipped. */
export function readCognates(
  table: CldfTable,
  dataset: Dataset,
  sets: SetIndex,
  formIndex: ReadonlyMap<string, number | null>,
  usualUnit: SliceUnit,
): Notice[] {
  const notices: Notice[] = []
  const judgements = recordsOf(table, judgementFinders, ['form', 'set']).flatMap((record) => {
    const { fields, place } = record
    const index = formIndex.get(fields.form)
    if (index === undefined) throw new UserError(`${place}: there is no form with the ID ${fields.form}.`)
    if (index === null) return []
    const alignment = fields.alignment === '' ? undefined : fields.alignment.split(/\s+/)
    return [{ ...record, index, alignment, slice: fields.slice, word: dataset.forms[index]!.segments }]
  })
  const sliced = judgements.filter(({ slice }) => slice !== '')
  const unit = chooseUnit(sliced, usualUnit)
  if (sliced.length > 0)
    notices.push({ kind: 'changed', message: `Segment_Slice was read as counting ${unit}.` })

  for (const { row, fields, others, index, alignment, slice, word } of judgements) {
    const form = dataset.forms[index]!
    const warn = (message: string): void =>
      void notices.push({ kind: 'warning', row: row.number, message: `Cognates, “${form.text}”: ${message}` })
    const covered = slice === '' ? null : readSlice(slice, word, unit)
    const parts = morphemes(word)
    const isWhole = slice === '' || covered?.length === parts.length
    const morpheme = !isWhole && covered?.length === 1 ? covered[0] : undefined
    const understood = isWhole || morpheme !== undefined
    if (!understood)
      warn(`The slice ${slice} is not one morpheme, so the whole form joined set ${fields.set}.`)
    else if (alignment && !alignmentFits(alignment, parts[morpheme ?? -1] ?? word))
      warn('The alignment does not fit the segments.')
    const status = statusOf(fields.status)
    const member: DatasetMember = {
      form: index,
      morpheme,
      alignment: understood ? alignment : undefined,
      doubtful: flagOf(fields.doubt),
      exception: fields.exception,
      status: status === 'accepted' ? undefined : status,
    }
    sets.get(fields.set).members.push(withoutBlanks(member))
    const unused = others
      .filter(([name]) => name !== 'Form')
      .map(([name, cell]) => [name.replace(/^(Cognate_)?/, 'Cognate_'), cell] as const)
    const extra = extraOf(unused)
    if (extra) form.extra = { ...extra, ...form.extra }
  }
  return notices
}
