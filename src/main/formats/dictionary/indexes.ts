import { conceptKey } from '../../../core/lexicon/dataset.ts'
import { Alphabet } from './alphabet.ts'
import type { Book } from './book.ts'
import { type Block, joined, type Run } from './document.ts'
import type { Citation, Entry } from './entries.ts'
import { compareGlosses, sensesOf } from './glosses.ts'
import { headwordOf, linkTo } from './headwords.ts'
import type { Chapter, Part } from './parts.ts'

interface Mention {
  text: string
  entry: Entry
}

/** A finder list: each sense of an entry or of its protoforms, with the headwords that have it. */
export function glossIndex(book: Book): Chapter {
  const title = 'Index of glosses'
  const reference = (entry: Entry): Run[] => {
    const headword = headwordOf(book, entry)
    return [
      ...headword,
      entry.proposed ? ' [unreviewed]' : '',
      headword.length > 0 ? '\u00A0' : '',
      '(',
      linkTo(entry),
      ')',
    ]
  }
  const blocks = (): Block[] => {
    const mentions = book.entries.flatMap((entry) =>
      [entry.gloss, ...[entry.protoform ?? [], entry.lower].flat().map(({ form }) => form.gloss ?? '')]
        .flatMap(sensesOf)
        .map((text) => ({ text, entry })),
    )
    return gathered(mentions, conceptKey)
      .sort(([one], [other]) => compareGlosses(one, other))
      .map(([sense, found]) => line(sense, found.map(reference)))
  }
  const parts = book.entries.some(({ gloss }) => gloss) ? [{ id: 'index:glosses', title, blocks }] : []
  return { section: 'glossIndex', title, columns: 2, parts }
}

/** The protoforms of the subgroups, and then the attested reflexes: each language's in alphabetical order. */
export function formIndexes(book: Book): Chapter[] {
  const index = (title: string, alphabet: Alphabet, formsOf: (entry: Entry) => Citation[]): Chapter => {
    const mentions = Map.groupBy(
      book.entries.flatMap((entry) => formsOf(entry).map(({ text, form }) => ({ text, entry, form }))),
      ({ form }) => form.language,
    )
    const parts = book.relations.descendants
      .filter((id) => mentions.has(id))
      .map((id): Part => {
        const heading = book.nameOf(id)
        const blocks = (): Block[] =>
          alphabet
            .sorted(
              gathered(mentions.get(id)!, (text) => text.normalize()),
              ([form]) => form,
            )
            .map(([form, found]) =>
              line(
                form,
                found.map((entry) => [linkTo(entry)]),
              ),
            )
        return { id: `index:forms:${heading}`, title: `Index of ${heading}`, heading, blocks }
      })
    return { section: 'reflexIndex', title, columns: 4, parts }
  }
  return [
    index('Index of lower protoforms', new Alphabet(book.settings.alphabet), ({ lower }) => lower),
    // The linguist's alphabet is that of the reconstructions, and need not have the letters of their reflexes.
    index('Index of reflexes', new Alphabet(), ({ reflexes }) => reflexes),
  ]
}

function gathered(mentions: readonly Mention[], keyOf: (text: string) => string): [string, Entry[]][] {
  return [...Map.groupBy(mentions, ({ text }) => keyOf(text)).values()].map((group) => [
    group[0]!.text,
    [...new Set(group.map(({ entry }) => entry))],
  ])
}

function line(term: string, references: readonly Run[][]): Block {
  return { kind: 'index', runs: [term, '\u2002', ...joined(references, ', ')] }
}
