import { describe, expect, it } from 'vitest'
import { suggestAbbreviations } from '../../src/core/family/abbreviations.ts'
import type { GridColumn } from '../../src/renderer/lexicon/columns.ts'
import { listedCells, stepAlong } from '../../src/renderer/lexicon/grid/listing.ts'
import { reflexRows } from '../../src/renderer/review/reflexes.ts'
import { changedSegments, summarise } from '../../src/renderer/review/summary.ts'
import type { LanguageView, SetView } from '../../src/shared/lexicon/contract.ts'

/** A set with a form for each `[language, text]`, in which every letter is a segment. */
function setOf(...forms: [language: number, text: string, isLoan?: boolean][]): SetView {
  const members = forms.map(([language, text, loan = false], id) => ({
    ...{ id, status: 'accepted', doubtful: false, exception: null, morpheme: null, spans: null },
    form: { id, language, text, segments: [...text], loan, transcript: 'own' },
  }))
  return { code: '1', gloss: 'sky', note: '', members } as unknown as SetView
}

describe('short names', () => {
  const labels = (...names: string[]) => names.map((name) => suggestAbbreviations(names).get(name) ?? name)

  it('keep a number, and mark a proto-language', () => {
    expect(
      labels('Hawaiian', 'Emae', 'Proto-Chuukic', 'Hong Kong', 'EastFutuna', 'Island_12', 'OLD_NORSE'),
    ).toEqual(['Haw', 'Emae', 'PChu', 'HoKo', 'EaFu', 'Is12', 'OLNO'])
  })

  it('grow until they differ, and end at the name itself', () => {
    expect(labels('Xian', 'Xiamen', 'Xiangtan', 'Xining')).toEqual(['Xian', 'Xiam', 'Xiang', 'Xin'])
    expect(labels('A-B', 'A B', '?', '北京')).toEqual(['A-B', 'A B', '?', '北京'])
  })
})

describe('the compact view', () => {
  const listed = (key: number, folded?: number[]) => ({ key, folded, isListed: true, isOutside: false })
  const columns = [
    { key: 'gloss' },
    listed(1),
    listed(2),
    listed(3),
    listed(4),
    listed(5),
    listed(6, [7]),
  ] as GridColumn[]
  const set = setOf([1, 'rani'], [3, 'lani'], [4, 'rani'], [5, 'rani', true], [7, 'ani'])

  it('joins equal forms unless one is marked, and keeps a subgroup that only has folded forms', () => {
    expect(listedCells(set, columns)).toEqual([[1, 4], [3], [5], [6]])
  })

  it('steps through the cells as they are shown, and out of an empty one', () => {
    expect([0, 1, 4, 6].map((from) => stepAlong(set, columns, from, 1))).toEqual([1, 4, 3, 6])
    expect([-1, -Infinity, 1].map((steps) => stepAlong(set, columns, 2, steps))).toEqual([6, 0, 2])
  })
})

describe('the summary of a candidate', () => {
  it('puts failures first, says who derives what, and joins what is alike', () => {
    const said: Record<number, [model: string, laws?: string]> = {
      1: ['rani'],
      2: ['rani', 'rani'],
      3: ['lani', 'rani'],
      4: ['rani', 'lani'],
      5: ['rani'],
      6: ['ani'],
      7: ['rani'],
    }
    const set = setOf(
      [1, 'rani'],
      [1, 'tarani'],
      [2, 'rani'],
      [3, 'lani'],
      [4, 'lani'],
      [5, 'lani'],
      [6, 'lani'],
      [7, 'sky', true],
    )
    const languages = Object.keys(said).map(
      (id) => ({ id: Number(id), reconstructed: false }) as LanguageView,
    )
    const parts = summarise(reflexRows(set, languages), ({ language }) => {
      const [model, laws] = said[language.id]!.map((text) => [...text!])
      return { model, laws }
    })
    expect(
      parts.map(({ verdict, entries }) => [
        verdict,
        ...entries.map(({ rows }) => rows.map(({ language }) => language.id)),
      ]),
    ).toEqual([
      ['neither', [5], [6]],
      ['onlyModel', [3]],
      ['onlyLaws', [4]],
      ['derived', [1, 2]],
      ['variant', [1]],
      ['aside', [7]],
    ])
  })

  it('marks changed and added sounds, but no tone or boundary', () => {
    const changed = (protoform: string, reflex: string) => {
      const marks = changedSegments(protoform.split(' '), reflex.split(' '))
      return reflex.split(' ').filter((_, at) => marks[at])
    }
    expect(changed('l a ŋ i', 'r a i + k o')).toEqual(['r', 'k', 'o'])
    expect(changed('k a ¹', 'k a ⁵⁵')).toEqual([])
  })
})
