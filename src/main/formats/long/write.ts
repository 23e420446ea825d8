import type { Dataset, DatasetMember } from '../../../core/lexicon/dataset.ts'
import { morphemes } from '../../../core/phonology/segments.ts'
import { isPartial, morphemeSpans, spansOf } from '../../../core/lexicon/extent.ts'
import type { Formatted } from '../format.ts'
import { countOf, describeOmissions } from '../omissions.ts'
import { stampHeader } from '../stamp.ts'
import { keptHeader } from '../table/headers.ts'
import { extraCell, extraHeaders, formatException, formatOrigin, withoutBlanks } from '../table/values.ts'
import { ownGloss, wordlistRows, type WordlistRow } from '../wordlist.ts'
import { type Annotation, detailsHeader, formatAnnotation } from './annotations.ts'
import { carriedHeaders } from './carried.ts'
import { longRoleOf } from './roles.ts'
import { originalId } from './row.ts'
import { formatSpans, spansHeader } from './spans.ts'

type Column = [header: string, cell: (row: WordlistRow, index: number) => string | false | undefined]
type Membership = WordlistRow['memberships'][number]

const lineBreaking = /[\t\r\n]+/g
const oneLine = (text: string): string => text.replace(lineBreaking, ' ').trim()

/** The codes themselves if they are distinct positive integers, as LingPy needs; else 1, 2, 3 and so on. */
function numbersFor(codes: readonly (string | undefined)[]): string[] {
  const usable = new Set(
    codes.filter((code) => code !== undefined).filter((code) => /^[1-9]\d{0,14}$/.test(code)),
  )
  return usable.size === codes.length ? [...usable] : codes.map((_, index) => String(index + 1))
}

/** The membership in each place of a row's cognate cell: one for the form, or one for each morpheme. */
function slotsOf({ form, memberships }: WordlistRow, partial: boolean): (Membership | undefined)[] {
  const whole = memberships.find(({ member }) => !isPartial(member))
  if (!partial) return [whole ?? memberships[0]]
  return morphemeSpans(form.segments).map(
    ([start, end], at) =>
      memberships.find(({ member }) => member.morpheme === at) ??
      whole ??
      memberships.find(
        ({ member }) =>
          member.spans && spansOf(form.segments, member)!.some(([from, to]) => from < end && start < to),
      ),
  )
}

/** That of spans does not spell its row or a morpheme, and is carried with them. */
const alignmentIn = (slot: Membership | undefined): DatasetMember['alignment'] =>
  slot?.member.spans ? undefined : slot?.member.alignment

function alignmentCell(row: WordlistRow, slots: readonly (Membership | undefined)[]): string {
  if (slots.every((slot) => !alignmentIn(slot))) return ''
  if (slots.length === 1) return slots[0]!.member.alignment!.join(' ')
  return morphemes(row.form.segments)
    .map((segments, at) => {
      const [alignment, morpheme] = [alignmentIn(slots[at]), slots[at]?.member.morpheme]
      return (alignment && morpheme === undefined ? morphemes(alignment)[at] : alignment) ?? segments
    })
    .map((tokens) => tokens.join(' '))
    .join(' + ')
}

/** A wordlist for LingPy and EDICTOR (List et al. 2018), with a row for each form, and what it cannot hold. */
export function formatLingpy(dataset: Dataset, _path?: string, stamp?: string): Formatted {
  const { languages, target, sets, concepts = [] } = dataset
  const { rows, rejected } = wordlistRows(dataset)
  const partial = sets.some((set) => set.members.some((member) => member.morpheme !== undefined))
  const cognates = partial ? 'COGIDS' : 'COGID'
  const setNumbers = numbersFor(sets.map((set) => set.code))
  const formNumbers = numbersFor(rows.map((row) => row.form.code))
  const slots = rows.map((row) => slotsOf(row, partial))
  const members = slots.map((places) => [...new Set(places)].flatMap((slot) => (slot ? [slot.member] : [])))
  const marks = ['doubtful', 'exception', 'status', 'source', 'preform'] as const
  const agree = (index: number, mark: keyof DatasetMember): boolean =>
    members[index]!.every((member) => member[mark] === members[index]![0]![mark])
  const shared = <Mark extends keyof DatasetMember>(
    index: number,
    mark: Mark,
  ): DatasetMember[Mark] | undefined => (agree(index, mark) ? members[index]![0]?.[mark] : undefined)

  const inAlignmentCells = new Set(
    slots.filter((places) => places.some(alignmentIn)).flatMap((places) => places.map((slot) => slot?.set)),
  )
  const isUnaligned = (set: number): boolean =>
    inAlignmentCells.has(set) && !sets[set]!.members.some((member) => member.alignment)

  const renumbered = rows.some((row, index) => row.form.code !== formNumbers[index])
  const concepticonIds = new Map(concepts.map(({ name, concepticon }) => [name, concepticon]))
  const optional: Column[] = [
    ['ALIGNMENT', (row, index) => alignmentCell(row, slots[index]!)],
    ['GLOSS', ownGloss],
    [carriedHeaders.concepticon, ({ concept }) => concepticonIds.get(concept)],
    ['NOTE', ({ form }) => form.note],
    ['SOURCE', ({ form }) => form.source],
    ['LOAN', ({ form }) => form.loan && 'true'],
    ['LOAN_DONOR', ({ form }) => form.donor],
    ['LOAN_SOURCE_FORM', ({ form }) => form.sourceForm],
    ['LOAN_STRATUM', ({ form }) => form.stratum],
    ['DOUBT', (_, index) => shared(index, 'doubtful') && 'true'],
    [carriedHeaders.source, (_, index) => shared(index, 'source')],
    [carriedHeaders.preform, (_, index) => shared(index, 'preform')],
    [carriedHeaders.origin, (_, index) => shared(index, 'origin')],
    [
      spansHeader,
      ({ memberships }, index) =>
        formatSpans(
          memberships
            .filter(({ member }) => member.spans)
            .map((each) => ({
              member: each.member,
              set: Number(setNumbers[each.set]),
              places: slots[index]!.flatMap((slot, at) => (slot === each ? at : [])),
            })),
        ),
    ],
    ['EXCEPTION', (_, index) => formatException(shared(index, 'exception'))],
    [
      'STATUS',
      ({ form }, index) =>
        form.language === target &&
        members[index]!.length > 0 &&
        (agree(index, 'status') ? (shared(index, 'status') ?? 'accepted') : 'draft'),
    ],
    [
      'ORIGIN',
      ({ form }) => (form.language === target || formatOrigin(form) !== 'imported') && formatOrigin(form),
    ],
  ]
  const columns: Column[] = [
    ['ID', (_, index) => formNumbers[index]],
    ['DOCULECT', ({ form }) => languages[form.language]!.name],
    ['CONCEPT', ({ concept }) => concept],
    ['FORM', ({ form }) => form.text],
    ['TOKENS', ({ form }) => form.segments.join(' ')],
    [
      cognates,
      (_, index) => slots[index]!.map((slot) => (slot ? setNumbers[slot.set] : '0')).join(' ') || '0',
    ],
    ...optional.filter(([, cell]) => rows.some(cell)),
  ]
  if (renumbered) columns.push([originalId, ({ form }) => form.code])
  const ofLanguages = languages.map(({ name, extra, parent, reconstructed, excluded }, index): Annotation =>
    withoutBlanks({
      about: 'language',
      name: oneLine(name),
      target: index === target,
      parent: oneLine(languages[parent ?? -1]?.name ?? ''),
      reconstructed,
      excluded,
      extra,
    }),
  )
  const ofSets = sets.map(({ code, gloss, note, commentary, part, deferred, extra }, index): Annotation => ({
    about: 'set',
    number: Number(setNumbers[index]),
    ...{ code, gloss, note, commentary, part, deferred, unaligned: isUnaligned(index) || undefined, extra },
  }))
  const firstRows = new Map(rows.toReversed().map((row) => [row.form.language, row]))
  // Long texts stand only in a set's first and last row, so that the file stays small and either row can be deleted.
  const rowsOfSets = Map.groupBy(
    rows.flatMap((row) => row.memberships.map(({ set }) => ({ row, set }))),
    ({ set }) => set,
  )
  const isAtEnd = (row: WordlistRow, set: number): boolean =>
    [0, -1].some((end) => rowsOfSets.get(set)!.at(end)!.row === row)
  const details = (row: WordlistRow): string =>
    [
      ...(firstRows.get(row.form.language) === row ? [ofLanguages[row.form.language]] : []),
      ...row.memberships.map(({ set }) => ({
        ...ofSets[set],
        ...(!isAtEnd(row, set) && { note: undefined, commentary: undefined, extra: undefined }),
      })),
    ]
      .map((each) => JSON.stringify(each))
      .join(' ')
  const last: Column[] = [[detailsHeader(cognates), details]]
  if (stamp) last.push([stampHeader, () => stamp])
  for (const header of extraHeaders(dataset.forms)) {
    const taken =
      header === originalId ||
      [...columns, ...last].some(([other]) => other.toUpperCase() === header.toUpperCase())
    const isSpare = !taken && ['extra', 'form', 'cognates'].includes(longRoleOf(header))
    columns.push([keptHeader(oneLine(header), isSpare), ({ form }) => extraCell(form, header)])
  }
  columns.push(...last)

  const cells = rows.map((row, index) => columns.map(([, cell]) => cell(row, index) || ''))
  const lines = [
    columns.map(([header]) => header).join('\t'),
    ...cells.map((row) => row.map(oneLine).join('\t')),
    `#@${partial ? 'root_formatter' : 'formatter'}=${cognates}`,
    ...(partial ? ['#@_morphology_mode=partial'] : []),
    formatAnnotation({ about: 'wordlist', cognates }),
    ...[...ofLanguages, ...ofSets].map(formatAnnotation),
  ]
  const omitted = describeOmissions([
    ['rejected protoforms', rejected],
    ['the entries of the bibliography', dataset.bibliography?.length ?? 0],
    ['the details of concepts other than their Concepticon IDs', countOf(concepts, ({ extra }) => extra)],
    ['unreviewed proposals', countOf(sets, (set) => set.proposal)],
    [
      'tabs and line breaks in cells, which become spaces',
      countOf(cells.flat(), (cell) => cell.search(lineBreaking) >= 0),
    ],
    [
      'the further sets of a form or morpheme that is in several',
      rows.reduce(
        (sum, row, index) =>
          sum + countOf(row.memberships, ({ member }) => !member.spans && !members[index]!.includes(member)),
        0,
      ),
    ],
    [
      'the cognacy of compounds as wholes; each of their morphemes gets the set’s number',
      countOf(slots, (places) => places.length > 1 && places.some((slot) => slot && !isPartial(slot.member))),
    ],
    [
      'doubts, exceptions, statuses and sources of judgements that hold for only some of a form’s sets',
      countOf([...rows.keys()], (index) => !marks.every((mark) => agree(index, mark))),
    ],
  ])
  return { content: `${lines.join('\n')}\n`, omitted }
}
