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

/** A sense of more words describes a reflex, and nobody would look it up. */
const catchword = /^[\p{L}\p{M}\p{N}'’-]+$/u

/** The senses of an entry and of its protoforms. A list such as `hand, and wrist` has no sense under `and`. */
function ownSenses({ gloss, protoform, lower }: Entry): string[] {
  return [gloss, ...[protoform ?? [], lower].flat().map(({ form }) => form.gloss ?? '')].flatMap((each) =>
    sensesOf(each).map((sense, at) => (at > 0 ? sense.replace(/^(?:and|or|also) /, '') : sense)),
  )
}

/** The first sense of each reflex, if that is one word but for what is in brackets. */
function reflexSenses({ reflexes }: Entry): string[] {
  return reflexes
    .flatMap(({ form }) => sensesOf(form.gloss ?? '').slice(0, 1))
    .map((sense) => sense.replace(/\([^()]*\)/g, '').trim())
    .filter((sense) => catchword.test(sense))
}

/** A finder list: each sense with the headwords that have it, and after `cf.` the entries in which only a reflex has. */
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
    const mentions = (senses: (entry: Entry) => string[]): Mention[] =>
      book.entries.flatMap((entry) => senses(entry).map((text) => ({ text, entry })))
    const own = mentions(ownSenses)
    const holders = Map.groupBy(own, ({ text }) => conceptKey(text))
    return gathered([...own, ...(book.settings.fields.glosses ? mentions(reflexSenses) : [])], conceptKey)
      .sort(([one], [other]) => compareGlosses(one, other))
      .map(([sense, found]) => {
        const count = new Set(holders.get(conceptKey(sense))?.map(({ entry }) => entry)).size
        return line(
          sense,
          found.map((entry, at) => [at === count ? 'cf.\u00A0' : '', ...reference(entry)]),
        )
      })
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
