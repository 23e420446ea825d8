import { weights } from '../../../core/family/innovations/innovation.ts'
import type { Book } from './book.ts'
import { italic, joined, type Run, type Table } from './document.ts'
import { referenceTo } from './headwords.ts'
import type { Chapter, Part } from './parts.ts'
import type { PrintedInnovation } from './sound-history.ts'

const mostRows = 15
const exampleCount = 2

/** An innovation, with the languages that the table has to name for it. */
interface Row {
  innovation: PrintedInnovation
  languages: string[]
}

const isOfOneWord = ({ kind }: PrintedInnovation): boolean => kind === 'word' || kind === 'sporadic'

/** What sets each subgroup apart. Where the tree has no subgroups, what any languages share. */
export function innovationChapter(book: Book): Chapter {
  const { relations, dataset } = book
  const all = (book.sounds?.innovations ?? [])
    .filter(({ frequency, lacking }) => frequency !== 'slight' && lacking.length > 0)
    .sort(
      (one, other) =>
        Number(isOfOneWord(one)) - Number(isOfOneWord(other)) ||
        weights[other.frequency] - weights[one.frequency],
    )
  const below = (node: number | null): string[] =>
    relations.childrenOf(node).flatMap((id) => [book.nameOf(id), ...below(id)])
  const part = (id: string, title: string, rows: Row[], column: string, members: string[]): Part[] =>
    rows.length > 0 ? [{ id, title, blocks: () => [table(book, rows, title, column, members)] }] : []
  const subgroups = relations.descendants.filter((id) => relations.childrenOf(id).length > 1)
  const parts =
    subgroups.length > 0
      ? subgroups.flatMap((node) => {
          const [name, members] = [book.nameOf(node), below(node)]
          const rows = marking(
            all.flatMap((each) => worded(book, each, node)),
            members,
            relations.childrenOf(node).map((id) => [book.nameOf(id), ...below(id)]),
            below(relations.family.parentOf(node)),
          )
          return part(`innovations:${name}`, `Innovations of ${name}`, rows, 'Also in', members)
        })
      : part(
          'innovations',
          'Innovations that several languages share',
          all.flatMap((innovation) =>
            innovation.kind === 'word' ? [] : { innovation, languages: innovation.having },
          ),
          'Languages',
          below(dataset.target),
        )
  const preface = [
    'These follow from the cognate sets, their protoforms and the sound laws. The sign = joins sounds that have fallen together, and what follows > is in phonetic transcription.',
    subgroups.length > 0
      ? 'A subgroup has an innovation if two of its branches show it and none of its languages is known to lack it, while most of their nearest relatives do. Languages outside it that have the same are named.'
      : 'Regular changes come first, and among them the rarer kinds.',
  ]
  return { section: 'innovations', title: 'Shared innovations', preface: preface.join(' '), parts }
}

/** A new word is printed only where the linguist has reconstructed it for the subgroup, and then by that protoform. */
function worded(book: Book, innovation: PrintedInnovation, node: number): PrintedInnovation[] {
  if (innovation.kind !== 'word') return [innovation]
  const head = book.entryOf(innovation.sets[0]![0])?.subgroup
  if (head?.form.language !== node) return []
  return [
    { ...innovation, label: head.text + innovation.label.slice(innovation.label.indexOf(' replaces ')) },
  ]
}

/** The innovations that arose on the branch to a subgroup, those that it has to itself first. `kin` descend from its parent. */
function marking(
  innovations: readonly PrintedInnovation[],
  members: readonly string[],
  branches: readonly string[][],
  kin: readonly string[],
): Row[] {
  const nearest = (languages: readonly string[]): number =>
    languages.filter((name) => kin.includes(name) && !members.includes(name)).length
  return innovations
    .filter(
      ({ having, lacking }) =>
        branches.filter((branch) => branch.some((name) => having.includes(name))).length > 1 &&
        !lacking.some((name) => members.includes(name)) &&
        nearest(lacking) > nearest(having),
    )
    .map((innovation) => ({
      innovation,
      languages: innovation.having.filter((name) => !members.includes(name)),
    }))
    .filter(({ innovation, languages }) => languages.length === 0 || !isOfOneWord(innovation))
    .sort((one, other) => Number(one.languages.length > 0) - Number(other.languages.length > 0))
}

function table(
  book: Book,
  all: readonly Row[],
  title: string,
  column: string,
  members: readonly string[],
): Table {
  const shown = all.slice(0, mostRows)
  const hasLanguages = shown.some(({ languages }) => languages.length > 0)
  const examplesOf = ({ sets }: PrintedInnovation): Run[] => {
    const ranked = sets
      .map(([code, languages]) => ({
        entry: book.entryOf(code),
        count: languages.filter((name) => members.includes(name)).length,
      }))
      .sort((one, other) => other.count - one.count)
      .flatMap(({ entry, count }) => (entry && count > 0 ? entry : []))
    return joined(
      ranked.slice(0, exampleCount).map((entry) => referenceTo(book, entry)),
      ', ',
    )
  }
  return {
    kind: 'table',
    caption: [all.length > shown.length ? `${title}: the first ${shown.length} of ${all.length}` : title],
    shares: hasLanguages ? [0.3, 0.35, 0.35] : [0.5, 0.5],
    header: ['Innovation', ...(hasLanguages ? [column] : []), 'Examples'].map((name) => [name]),
    rows: shown.map(({ innovation, languages }) => [
      [innovation.label],
      ...(hasLanguages
        ? [
            joined(
              languages.map((name) => [italic(book.abbreviated(name))]),
              ', ',
            ),
          ]
        : []),
      examplesOf(innovation),
    ]),
  }
}
