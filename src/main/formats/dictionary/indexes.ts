import { compareText, sortedByForm } from './alphabet.ts'
import { anchorOf, headwordOf } from './article.ts'
import { type Block, joined, type Run, type Section } from './document.ts'
import type { Entry } from './entries.ts'

/** Every gloss, of an entry or of one of its reflexes, with the headwords and numbers of its entries. */
export function glossIndex(entries: readonly Entry[]): Section {
  const mentions = entries.flatMap((entry) =>
    [entry.gloss, ...entry.reflexes.map(({ form }) => form.gloss)].flatMap((text) =>
      text ? { text, entry } : [],
    ),
  )
  const reference = (entry: Entry): Run[] => [
    ...headwordOf(entry),
    entry.proposed ? ' [unreviewed]' : '',
    entry.headword === null ? '' : '\u00A0',
    ...numberOf(entry),
  ]
  const blocks = gathered(mentions)
    .sort(([one], [other]) => compareText(one, other))
    .map(([gloss, found]) => line(`‘${gloss}’`, found.map(reference)))
  return { title: 'Index of glosses', columns: 3, blocks }
}

/** Each language's reflexes in alphabetical order, with the numbers of their entries. */
export function reflexIndex(entries: readonly Entry[]): Section {
  const mentions = entries.flatMap((entry) => entry.reflexes.map((reflex) => ({ ...reflex, entry })))
  const blocks = [...Map.groupBy(mentions, ({ form }) => form.language)]
    .sort(([one], [other]) => one - other)
    .flatMap(([, reflexes]): Block[] => [
      { kind: 'subheading', text: reflexes[0]?.language ?? '' },
      ...sortedByForm(gathered(reflexes), ([form]) => form).map(([form, found]) =>
        line(form, found.map(numberOf)),
      ),
    ])
  return { title: 'Index of reflexes', columns: 3, blocks }
}

function gathered(mentions: readonly { text: string; entry: Entry }[]): [string, Entry[]][] {
  const groups = Map.groupBy(mentions, ({ text }) => text.normalize())
  return [...groups].map(([text, group]) => [text, [...new Set(group.map(({ entry }) => entry))]])
}

function numberOf(entry: Entry): Run[] {
  return [{ text: String(entry.number), link: anchorOf(entry) }]
}

function line(term: string, references: readonly Run[][]): Block {
  return { kind: 'index', runs: [term, '\u2002', ...joined(references, ', ')] }
}
