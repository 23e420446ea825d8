import { describe, expect, it } from 'vitest'
import { clustersOf } from '../../src/core/correspondences/clustering.ts'
import { holds, notationOf } from '../../src/core/correspondences/environments.ts'
import { conditionOf, Reflexes, standingOf } from '../../src/core/correspondences/reflexes.ts'
import { Contexts } from '../../src/core/laws/drafting/contexts.ts'
import { sitesOf } from '../../src/core/correspondences/sites.ts'
import { phonologyOf } from '../laws/support.ts'

/** `-` is a gap and `?` a language without a form. */
const sounds = (text: string) =>
  text.split(' ').map((sound) => (sound === '?' ? null : sound.replace('-', '')))
const clustered = (...columns: string[]) =>
  clustersOf(columns.map(sounds)).map((cluster) =>
    cluster.sounds.map((sound) => (sound === null ? '?' : sound || '-')).join(' '),
  )

describe('clusters', () => {
  it('merge columns where missing data allows', () => {
    expect(clustered('p f ?', 'p ? b', 'p p b')).toEqual(['p f ?', 'p p b', 'p p b'])
    expect(clustered('p f ?', 'p ? b')).toEqual(['p f b', 'p f b'])
  })

  it('never join on gaps or on missing data alone', () => {
    expect(clustered('h - ?', '? - r', '? ? k')).toEqual(['h - ?', '? - r', '? ? k'])
  })

  it('take in a rare near miss, but not one that recurs or that differs widely', () => {
    const usual = Array<string>(5).fill('t t t t')
    expect(clustered(...usual, 't t t d').at(-1)).toBe('t t t t')
    expect(clustered(...usual, 't t d d').at(-1)).toBe('t t d d')
    expect(clustered(...usual, 't t t d', 't t t d', 't t t d').at(-1)).toBe('t t t d')
  })

  it('gather stray sounds under one pattern of gaps', () => {
    expect(clustered('h - - -', '- - r -')).toEqual(['- - - -', '- - - -'])
  })
})

it('reads sites from regular forms, past tones and columns set aside', () => {
  const row = (language: number, text: string, regular = true) => ({
    member: language,
    language,
    regular,
    cells: text.split(' ').map((cell) => (cell === '-' ? [] : [cell])),
  })
  const rows = [row(1, 's k a ⁵⁵ n + i'), row(2, '- g a ³¹ n + e'), row(3, 'x x x x x x x', false)]
  const aside = [true, false, false, false, false, false, false]
  const sites = sitesOf({ set: 1, rows, protoform: null, aside, kept: true }, [1, 2, 3])
  expect(sites[0]?.sounds).toEqual(['k', 'g', null])
  expect(sites.map(({ preceding, following }) => `${preceding}_${following}`)).toEqual([
    '#_a',
    'k_n',
    'a_n',
    'a_#',
    '#_#',
  ])
  expect(sites.at(-1)?.boundary).toBe('+')
})

it('writes and tests conditions', () => {
  expect(notationOf({ side: 'following', contexts: ['i', 'e'] })).toBe('_{i, e}')
  expect(notationOf({ side: 'preceding', contexts: ['#'] })).toBe('#_')
  const nasal = { side: 'following', contexts: ['[nasal V]'] } as const
  expect(['ã', 'a', '#'].map((following) => holds(nasal, { preceding: 'ã', following }))).toEqual([
    true,
    false,
    false,
  ])
})

describe('outcomes', () => {
  const phonology = phonologyOf('')
  const contexts = new Contexts(phonology)
  /** Each word is a protoform with its *k written as the reflex, in capitals. */
  const outcomes = (text: string) =>
    new Reflexes(
      'k',
      text.split(' ').map((word, set) => {
        const place = word.search(/[A-Z]/)
        const around = contexts.around(phonology.phones([...word].with(place, 'k')), place, place + 1)
        return { set, sounds: [word[place]!.toLowerCase()], accepted: true, ...around }
      }),
    )
      .outcomes(0)
      .map((outcome) => [
        outcome.reflex,
        conditionOf(outcome),
        outcome.support.length,
        outcome.exceptions.length,
      ])

  it('have conditions on both sides, as laws do', () => {
    expect(outcomes('Ka Ki Ku aK iK uK anKa aKta aGa iGu uGi oGe')).toEqual([
      ['g', 'V_V', 4, 0],
      ['k', null, 8, 0],
    ])
  })

  it('stand as regular only with two sets and a majority', () => {
    const standings = [
      [1, 0],
      [2, 2],
      [2, 1],
    ].map(([count, exceptions]) => standingOf({ count: count!, exceptions: exceptions! }))
    expect(standings).toEqual(['stray', 'doubtful', 'regular'])
  })

  it('find the class that conditions a reflex', () => {
    expect(outcomes('Ka Ka Ko Ku Ku Si Se Si Xa')).toEqual([
      ['s', '_[front V]', 3, 0],
      ['k', null, 5, 1],
    ])
  })

  it('take the unchanged sound where the sets are evenly split', () => {
    expect(outcomes('Ma Ka Sa')).toEqual([['k', null, 1, 2]])
  })

  it('invent no condition for scattered exceptions', () => {
    expect(outcomes('Ka Ka Ki Ki Ku Ku Sa Si')).toEqual([['k', null, 6, 2]])
  })
})
