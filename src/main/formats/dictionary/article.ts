import { cached } from '../../../core/cache.ts'
import { isPartial } from '../../../core/lexicon/extent.ts'
import { affixLine } from './affixes.ts'
import type { Book } from './book.ts'
import { byLanguage, labelsOf, listed, spelled } from './citing.ts'
import { crossReferencesAmong } from './cross-references.ts'
import { bold, italic, joined, type Paragraph, type Run } from './document.ts'
import { type Citation, citationsOf, type Entry, isSetApart } from './entries.ts'
import { isSameGloss, quoted } from './glosses.ts'
import { anchorOf, headwordOf, referenceTo } from './headwords.ts'
import { sourcesBeyondKey } from './languages.ts'
import { derivationLines } from './laws.ts'
import { type Group, nested } from './nesting.ts'
import { cognacyLine } from './sources.ts'

/** A common affix or classifier would refer to a hundred entries. */
const mostReferences = 6

const crossReferencesIn = cached((entries: readonly Entry[]) => crossReferencesAmong(entries))

/** An entry as it is printed. */
export function article(book: Book, entry: Entry): Paragraph[] {
  const { settings, relations, dataset } = book
  const { subgroup, lower, reflexes } = entry
  const top = subgroup?.form.language ?? dataset.target
  const below = [...lower, ...reflexes].filter((cited) => cited !== subgroup)
  const {
    apart = [],
    rivals = [],
    inherited = [],
    outside = [],
  } = Object.groupBy(below, (cited) => {
    if (isSetApart(cited)) return 'apart'
    if (cited.form.language === top) return 'rivals'
    return subgroup && !relations.family.descends(cited.form.language, top!) ? 'outside' : 'inherited'
  })
  const { loans = [], doubtful = [] } = Object.groupBy(apart, ({ form }) =>
    form.loan ? 'loans' : 'doubtful',
  )
  const languages = (label: string, cited: readonly Citation[], said?: 'loan' | 'doubtful'): Run[] =>
    cited.length > 0 ? [`${label} `, ...byLanguage(book, cited, entry, said)] : []
  const forms = (label: string, cited: readonly Citation[]): Run[] =>
    cited.length > 0 ? [`${label} `, ...listed(book, cited, entry)] : []
  const details = (lines: readonly Run[][]): Paragraph[] =>
    lines.flatMap((runs) => (runs.length > 0 ? { kind: 'detail', runs } : []))
  return [
    {
      kind: 'entry',
      anchor: anchorOf(entry),
      guideWord: entry.headword ?? subgroup?.text ?? quoted(entry.gloss),
      runs: headLine(book, entry),
    },
    ...details([languages('From', entry.ancestral)]),
    ...nested(inherited, top, relations).map((group): Paragraph => ({
      kind: 'detail',
      depth: group.depth,
      runs: groupLine(book, group, entry),
    })),
    ...details([
      languages('Doubtful:', doubtful, 'doubtful'),
      languages(loans.length > 1 ? 'Loans:' : 'Loan:', loans, 'loan'),
      languages('Compare', [...outside, ...entry.compared]),
      affixLine(book, entry),
      forms('Also reconstructed as', [...entry.rivals, ...rivals]),
      forms(entry.protoform ? 'Supersedes' : 'Superseded:', entry.superseded),
      forms('Rejected:', entry.rejected),
      ...derivationLines(book, entry),
      ...(settings.fields.commentary ? paragraphsOf(entry.set.commentary).map((text) => [text]) : []),
      ...(settings.fields.crossReferences ? referenceLines(book, entry) : []),
      ...(settings.notes ? noteLines(book, entry) : []),
      ...(settings.fields.sources ? [sourcesBeyondKey(book, entry), cognacyLine(entry)] : []),
    ]),
  ]
}

export const paragraphsOf = (text = ''): string[] =>
  text.split(/[\r\n]+/).filter((line) => line.trim() !== '')

function headLine(book: Book, entry: Entry): Run[] {
  const { set, number, proposed, gloss } = entry
  const head = entry.protoform ?? entry.subgroup
  const model = set.proposal?.model
  const labels = [
    ...(head ? labelsOf(head) : []),
    ...(proposed ? [`unreviewed proposal${model ? ` by ${model}` : ''}`] : []),
    ...(set.deferred ? ['deferred'] : []),
  ]
  const headword = headwordOf(book, entry, bold)
  const own = book.settings.fields.glosses && head?.form.gloss
  const isNameless = headword.length === 0 && !gloss
  const pieces: Run[][] = [
    book.isExcerpt ? [] : [`${number}.`],
    [head?.doubtful ? '?' : '', ...headword],
    head && isPartial(head) ? ['(in ', ...spelled(head), ')'] : [],
    gloss ? [headword.length === 0 ? bold(quoted(gloss)) : quoted(gloss)] : [],
    own && !isSameGloss(own, gloss) ? [`(also ${quoted(own)})`] : [],
    labels.length > 0 ? [`[${labels.join('; ')}]`] : [],
    book.settings.fields.setIds || isNameless ? [`(set\u00A0${set.code})`] : [],
  ]
  return joined(
    pieces.filter((runs) => runs.some(Boolean)),
    ' ',
  )
}

function groupLine(book: Book, { node, protoforms, reflexes }: Group, entry: Entry): Run[] {
  const forms = byLanguage(book, reflexes, entry)
  if (node === null) return forms
  const name = book.nameOf(node)
  const head =
    protoforms.length > 0
      ? [bold(book.abbreviated(name)), '\u00A0', ...listed(book, protoforms, entry)]
      : [bold(subgroupName(name))]
  // After a form, a colon would read as a mark of length.
  return forms.length > 0 ? [...head, protoforms.length > 0 ? ' >\u00A0' : ': ', ...forms] : head
}

/** The languages that descend from Proto-Chuukic are Chuukic. */
const subgroupName = (name: string): string => name.replace(/^proto[- _]?(?=\S)/i, '')

function referenceLines(book: Book, entry: Entry): Run[][] {
  const { related, doublets } = crossReferencesIn(book.entries)(entry)
  const line = (label: string, others: readonly Entry[]): Run[] => {
    const shown = others.slice(0, mostReferences).sort((one, other) => one.number - other.number)
    const more = others.length > shown.length ? `, and ${others.length - shown.length} more` : ''
    const references = joined(
      shown.map((other) => referenceTo(book, other)),
      ', ',
    )
    return others.length > 0 ? [`${label} `, ...references, more] : []
  }
  return [
    line(doublets.length > 1 ? 'Possible doublets:' : 'Possible doublet:', doublets),
    line('See also', related),
  ]
}

/** The working notes on an entry's set and forms. */
function noteLines(book: Book, entry: Entry): Run[][] {
  return [
    ...paragraphsOf(entry.set.note).map((line, index) => [index === 0 ? 'Note: ' : '', line]),
    ...citationsOf(entry).flatMap(({ language, text, form }) =>
      form.note ? [['On ', italic(book.abbreviated(language)), ` ${text}: ${form.note}`]] : [],
    ),
  ]
}
