import { detailFits, formatCell, noteFits, reasonFits } from '../../../core/lexicon/cell.ts'
import {
  cutDown,
  type Dataset,
  type DatasetForm,
  type DatasetMember,
  type DatasetSet,
  isStanding,
  recordStatuses,
  proposalText,
} from '../../../core/lexicon/dataset.ts'
import { sameWord } from '../../../core/lexicon/evidence.ts'
import { guessConventions, isSegmented } from '../../../core/lexicon/guessing.ts'
import { isPartial } from '../../../core/lexicon/extent.ts'
import { roleLabels } from '../../../shared/import/preview.ts'
import { countOf, describeOmissions } from '../omissions.ts'
import { keptHeader, proposalHeaders } from '../table/headers.ts'
import { createSegmenter } from '../table/segmenting.ts'
import { extraCell, extraHeaders } from '../table/values.ts'
import { formatOrigins, formatStatus } from './decisions.ts'
import { languageHeader, roleOfHeader, statusHeader } from './roles.ts'
import { loanDetails } from '../../../core/loans/details.ts'

/** A header, then a cell for each set. */
type Column = string[]
type Spaces = 'words' | 'segments'

/** The lexicon with a row for each set, header first, and what such a table cannot hold of it. */
export function wideTable(dataset: Dataset): { rows: string[][]; omitted: string[] } {
  const { languages, target, forms, sets } = dataset
  const standing = sets.map((set) =>
    Map.groupBy(set.members.filter(isStanding), (member) => forms[member.form]!.language),
  )
  const records = recordStatuses.map((status) => ({
    header: roleLabels[status],
    members: sets.map((set) =>
      set.members.filter((member) => member.status === status && forms[member.form]!.language === target),
    ),
  }))
  const protoforms = sets.map((_, index) => [
    ...(standing[index]!.get(target ?? -1) ?? []),
    ...records.flatMap(({ members }) => members[index]!),
  ])
  const column = (header: string, cell: (set: DatasetSet, index: number) => string | undefined): Column => [
    header,
    ...sets.map((set, index) => cell(set, index) ?? ''),
  ]
  const ifUsed = (columns: Column[]): Column[] =>
    columns[0]!.some((cell, row) => row > 0 && cell !== '') ? columns : []
  let lostNotes = 0

  /** A column of forms as typed and, if reading it back would cut them differently, one of their segments. */
  function formColumns(
    header: (cells: string[]) => string,
    members: readonly (readonly DatasetMember[])[],
  ): Column[] {
    const written = members.map((cell) =>
      cell.map((member) => ({
        ...cutDown(forms[member.form]!, member),
        doubtful: member.doubtful,
        exception: member.exception,
        preform: member.preform,
      })),
    )
    const cellsFor = (readings: Spaces[]): string[] => written.map((cell) => formatCell(cell, readings))
    const spacesIn = (cells: string[]): Spaces => (isSegmented(cells) ? 'segments' : 'words')
    const spaces = spacesIn(cellsFor(['segments']))
    const readings: Spaces[] = spaces === spacesIn(cellsFor([spaces])) ? [spaces] : ['words', 'segments']
    const cells = cellsFor(readings)
    const { conventions } = guessConventions(cells)
    // Without its stamp, the table is read as plain, like the exports of earlier releases.
    const segmenters = [createSegmenter(conventions), createSegmenter({ notation: 'plain' })]
    const comesBack = ({ text, segments }: DatasetForm): boolean =>
      segmenters.every((cut) => sameWord(cut(text, conventions.spaces === 'segments').segments, segments))
    lostNotes += countOf(written.flat(), ({ note }) => note && !noteFits(note, readings))
    const segments = written.map((cell) =>
      cell.every(comesBack)
        ? ''
        : formatCell(
            cell.map((form) => ({ text: form.segments.join(' ') })),
            ['segments'],
          ),
    )
    const title = header(cells)
    return [[title, ...cells], ...ifUsed([[`${title} (segments)`, ...segments]])]
  }

  const order = [...languages.keys()].sort((one, other) => Number(other === target) - Number(one === target))
  const columns: Column[] = [
    column('ID', (set) => set.code),
    ...ifUsed([column('Split', (set) => set.part)]),
    column('Gloss', (set) => set.gloss),
    ...order.flatMap((language) =>
      formColumns(
        (cells) => languageHeader(languages[language]!.name, cells),
        standing.map((members) => members.get(language) ?? []),
      ),
    ),
    column(target === null ? 'Status' : statusHeader(languages[target]!.name), (set, index) =>
      formatStatus(set, protoforms[index]!),
    ),
    column('Origin', (_, index) => formatOrigins(protoforms[index]!, forms)),
    column('Notes', (set) => set.note),
    ...ifUsed([column(roleLabels.commentary, (set) => set.commentary)]),
    ...ifUsed([
      column(proposalHeaders.form, proposalText),
      column(proposalHeaders.model, (set) => set.proposal?.model),
    ]),
    ...records.flatMap(({ header, members }) => ifUsed(formColumns(() => header, members))),
    ...extraHeaders(sets).map((header) =>
      column(keptHeader(header, roleOfHeader(header) === 'extra'), (set) => extraCell(set, header)),
    ),
  ]
  const rows = columns[0]!.map((_, row) => columns.map((cells) => cells[row]!))
  return { rows, omitted: omissions(dataset, lostNotes) }
}

function omissions(
  { languages, target, forms, sets, bibliography = [], concepts = [] }: Dataset,
  lostNotes: number,
): string[] {
  const members = sets.flatMap((set) => set.members)
  const ownGloss = sets.flatMap((set) =>
    set.members.filter(({ form }) => (forms[form]!.gloss ?? set.gloss) !== set.gloss),
  )
  return describeOmissions([
    ['forms that are in no set', forms.length - new Set(members.map((member) => member.form)).size],
    ['the rest of words of which only a part is cognate', countOf(members, isPartial)],
    ['alignments', countOf(members, (member) => member.alignment)],
    [
      'reasons for exceptions that do not fit in braces',
      countOf(members, ({ exception }) => exception && !reasonFits(exception)),
    ],
    [
      'details of loans that do not fit in braces',
      countOf(forms, (form) => !loanDetails.every((detail) => detailFits(form[detail]))),
    ],
    ['pre-forms that do not fit in braces', countOf(members, ({ preform }) => !detailFits(preform))],
    ['the sources of forms', countOf(forms, (form) => form.source)],
    ['the entries of the bibliography', bibliography.length],
    ['the Concepticon IDs and other details of concepts', concepts.length],
    ['the sources of cognate judgements', countOf(members, (member) => member.source)],
    [
      'concepts of forms that differ from their set’s gloss',
      sets.flatMap((set) =>
        set.members.filter(({ form }) => (forms[form]!.concept ?? set.gloss) !== set.gloss),
      ).length,
    ],
    ['the IDs of forms', countOf(forms, (form) => form.code)],
    ['glosses of forms that differ from their set’s', ownGloss.length],
    ['notes on forms that do not fit in brackets', lostNotes],
    [
      'forms rejected or superseded in a language that is not the proto-language',
      countOf(members, (member) => !isStanding(member) && forms[member.form]!.language !== target),
    ],
    [
      'the origins of reflexes',
      countOf(forms, (form) => form.language !== target && (form.origin ?? 'imported') !== 'imported'),
    ],
    ['the places of languages in the tree', countOf(languages, ({ parent }) => parent !== undefined)],
    ['kept columns about forms', extraHeaders(forms).length],
    ['kept columns about languages', extraHeaders(languages).length],
  ])
}
