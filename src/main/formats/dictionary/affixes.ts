import { type ListedAffix, spellAffix } from '../../../core/morphology/affixes.ts'
import { bold, italic, type Section } from './document.ts'

export type PrintedAffix = Omit<ListedAffix, 'id' | 'language'> & { language: string }

/** The affixes of each language, in the order given. Their notes are working notes. */
export function affixSection(affixes: readonly PrintedAffix[], notes = false): Section {
  const hasNotes = notes && affixes.some(({ note }) => note !== '')
  const rows = affixes.map((affix, at) => [
    [affix.language === affixes[at - 1]?.language ? '' : italic(affix.language)],
    [affix.kind === 'reduplication' ? spellAffix(affix) : bold(spellAffix(affix))],
    [affix.gloss],
    ...(hasNotes ? [[affix.note]] : []),
  ])
  const header = ['Language', 'Affix', 'Gloss', ...(hasNotes ? ['Note'] : [])].map((title) => [title])
  return { title: 'Affixes', blocks: rows.length > 0 ? [{ kind: 'table', header, rows }] : [] }
}
