import { cached } from '../../../core/cache.ts'
import { narrowed } from '../../../core/lexicon/extent.ts'
import { highlighted } from '../../../core/lexicon/highlighting.ts'
import { spellAffix } from '../../../core/morphology/affixes.ts'
import type { Book, PrintedAffix } from './book.ts'
import { bold, italic, joined, type Run, type Table } from './document.ts'
import type { Citation, Entry } from './entries.ts'
import { quoted } from './glosses.ts'
import type { Chapter } from './parts.ts'

/** The affixes of each language, in the order given. Their notes are working notes. */
export function affixChapter({ affixes = [], settings }: Book): Chapter {
  const title = 'The affixes of each language'
  const table = (): Table => {
    const hasNotes = settings.notes && affixes.some(({ note }) => note !== '')
    const rows = affixes.map((affix, at) => [
      [affix.language === affixes[at - 1]?.language ? '' : italic(affix.language)],
      [affix.kind === 'reduplication' ? spellAffix(affix) : bold(spellAffix(affix))],
      [affix.gloss],
      ...(hasNotes ? [[affix.note]] : []),
    ])
    const header = ['Language', 'Affix', 'Gloss', ...(hasNotes ? ['Note'] : [])].map((name) => [name])
    return { kind: 'table', caption: [title], header, rows }
  }
  const parts = affixes.length > 0 ? [{ id: 'affixes', title, blocks: () => [table()] }] : []
  return { section: 'affixes', title: 'Affixes', parts }
}

const glossedIn = cached(({ affixes = [] }: Book) =>
  Map.groupBy(
    affixes.filter(({ gloss, kind }) => gloss !== '' && kind !== 'reduplication'),
    ({ language }) => language,
  ),
)

/** The listed affixes that a form has before, within and after its cognate part. */
function affixesOf(cited: Citation, listed: readonly PrintedAffix[]): PrintedAffix[] {
  const extent = narrowed(cited.form.segments, cited)
  const pieces = (extent && highlighted(cited.text, cited.form.segments, extent)) ?? []
  return pieces.flatMap(({ text, isCognate }, at) => {
    const kind = at === 0 ? 'prefix' : at === pieces.length - 1 ? 'suffix' : 'infix'
    const morphemes: string[] = isCognate ? [] : text.normalize().split(/[\s*+=<>\p{Pd}]+/u)
    return listed.filter(
      (affix) => affix.kind === kind && morphemes.includes(affix.segments.join('').normalize()),
    )
  })
}

/** The meaning of each listed affix that an entry's reflexes have. */
export function affixLine(book: Book, { lower, reflexes }: Entry): Run[] {
  const glossed = glossedIn(book)
  const found = [...lower, ...reflexes].flatMap((cited) =>
    glossed.has(cited.language) ? affixesOf(cited, glossed.get(cited.language)!) : [],
  )
  const languages = [...Map.groupBy(new Set(found), ({ language }) => language)].map(([language, own]) => [
    italic(book.abbreviated(language)),
    `\u00A0${own.map((affix) => `${spellAffix(affix)} ${quoted(affix.gloss)}`).join(', ')}`,
  ])
  return found.length > 0 ? ['Affixes: ', ...joined(languages, '; ')] : []
}
