import { describe, expect, it } from 'vitest'
import { ComparativeReconstructor, type Groundwork } from '../../src/core/comparative/reconstructor.ts'
import { placeSites } from '../../src/core/correspondences/postulates.ts'
import { clustersOf } from '../../src/core/correspondences/clustering.ts'
import { sitesOf } from '../../src/core/correspondences/sites.ts'
import { Suggester } from '../../src/core/correspondences/suggesting.ts'
import type { CognateSet, Reflex } from '../../src/core/lexicon/cognates.ts'
import { Random } from '../../src/core/math/random.ts'
import { segment } from '../../src/core/phonology/segments.ts'
import { withAlternatives } from '../../src/core/review/alternatives.ts'

const reflexesOf = (words: readonly string[]): Reflex[] =>
  words.map((word, language) => ({ language, segments: segment(word) }))

/** Words of two open syllables. A hyphen among the consonants is none. */
function roots(consonants: string, count = 80): string[] {
  const random = new Random(1)
  const pick = (sounds: string): string => sounds[random.int(sounds.length)]!.replace('-', '')
  return Array.from({ length: count }, () => [consonants, 'aeiou', consonants, 'aeiou'].map(pick).join(''))
}

type Law = (word: string) => string
/** Such as `p>f k>`, all at once. */
const laws = (changes = ''): Law => {
  const table = new Map(changes.split(' ').map((change) => change.split('>') as [string, string]))
  return (word) => [...word].map((sound) => table.get(sound) ?? sound).join('')
}

function familyOf(
  protoforms: readonly string[],
  daughters: readonly Law[],
  known: string[] = [],
  more?: Groundwork,
) {
  const reflect = (word: string): Reflex[] => reflexesOf(daughters.map((law) => law(word)))
  const sets: CognateSet[] = protoforms.map((word, row) => ({
    reflexes: reflect(word),
    protoform: known[row] ? known[row].split(' ') : null,
  }))
  const model = new ComparativeReconstructor(sets, more)
  const best = (reflexes: Reflex[]): string => model.read(reflexes).candidates(1)[0]!.segments.join('')
  return { model, reflect, best, from: (word: string) => best(reflect(word)) }
}

const plain = roots('ptkmnŋsl')

describe('with no protoform', () => {
  it.each([
    ['lenition', ['', 'p>f', 'p>f'], 'pika'],
    ['debuccalisation', ['s>h', '', 's>h'], 'sima'],
    ['voicing', ['t>d', 't>d', ''], 'mata'],
    ['the loss of a consonant', ['k>', '', 'k>'], 'maku'],
    ['a nasal that few keep', ['', 'ŋ>ʔ', 'ŋ>g', '', 'ŋ>n', 'ŋ>n', 'ŋ>ʔ', '', 'ŋ>ʔ', 'ŋ>n'], 'taŋata'],
  ])('undoes %s, against the majority', (_, changes, word) => {
    expect(familyOf(plain, changes.map(laws)).from(word)).toBe(word)
  })

  const others = ['', 'l>r', 'k>g', 'ŋ>n', 's>h', 'p>f'].map((changes) => laws(`ʔ> ${changes}`))

  it.each(['ʔ', 'h'])('takes %s in one language for old, where no environment explains it', (sound) => {
    const { from } = familyOf(roots('ptkmnŋslʔ--', 150), [laws(`ʔ>${sound}`), ...others])
    expect(['ʔate', 'maʔi', 'ate', 'mai'].map(from)).toEqual([`${sound}ate`, `ma${sound}i`, 'ate', 'mai'])
  })

  it('takes it for inserted, where one does', () => {
    const { from } = familyOf(roots('ptkmnŋsl--', 150), [
      (word) => word.replace(/^(?=[aeiou])/, 'ʔ'),
      ...others,
    ])
    expect(from('ate')).toBe('ate')
  })

  const { model, best } = familyOf(plain, ['', 'l>r', 'k>ʔ'].map(laws))

  it.each([
    [['mau', 'mau', 'palau mau'], 'mau'],
    [['sima', 'simasima'], 'sima'],
    [['oneone', 'one'], 'one'],
    [['kitakit', 'kita'], 'kita'],
    [['tuli', 'turina', 'tuli'], 'tuli'],
    [['lamalama', 'ramarama'], 'lamalama'],
  ])('finds the root of %j', (words, root) => {
    expect(best(reflexesOf(words))).toBe(root)
  })

  it('tells the root of each reflex', () => {
    const reading = model.read(reflexesOf(['pa-tuli', 'turina', 'tuli']))
    expect(reading.roots()).toEqual([
      [3, 7],
      [0, 4],
      [0, 4],
    ])
    expect(reading.roots(segment('tulina'))[1]).toEqual([0, 6])
  })

  it('scores any candidate as it ranks its own', () => {
    const reading = model.read(reflexesOf(['kola', 'kora', 'ʔola']))
    const [first, second] = reading.candidates(5)
    expect(reading.score(first!.segments)).toBeCloseTo(first!.logProbability, 1)
    const scores = [first!.segments, second!.segments, segment('mmiʒ')].map(reading.score)
    expect(scores).toEqual(scores.toSorted((one, other) => other - one))
    expect(scores.every(Number.isFinite)).toBe(true)
  })

  it('makes one category of each correspondence of tones, the commonest first', () => {
    const words = roots('ptkmns', 90).map((word, row) => word.slice(0, 2) + 'AAABBC'[row % 6])
    const { from } = familyOf(words, ['A>⁵⁵ B>²¹ C>³³', 'A>²⁴ B>⁵⁵ C>²¹', 'A>³³ B>³³ C>⁵¹'].map(laws))
    expect(['maA', 'maB', 'maC'].map(from)).toEqual(['ma¹', 'ma²', 'ma³'])
  })

  it('counts a subgroup as fewer witnesses', () => {
    const daughters = ['l>r', 'k>g', 'p>f', 's>h', 'ŋ>n'].map(laws)
    const split = reflexesOf(['mite', 'mite', 'mite', 'miti', 'miti'])
    const lead = (groundwork: Groundwork): number => {
      const { score } = familyOf(plain, daughters, [], groundwork).model.read(split)
      return score(segment('miti')) - score(segment('mite'))
    }
    expect(lead({ subgroups: [[0, 1, 2]] })).toBeGreaterThan(lead({}))
  })

  it('copes with no sets, and with words that have no sounds', () => {
    const empty = new ComparativeReconstructor([])
    expect(empty.read([{ language: 1, segments: ['+'] }]).candidates(3)).toEqual([])
    expect(model.read([{ language: 9, segments: segment('maʒa') }]).candidates(1)[0]!.segments).toEqual(
      segment('maʒa'),
    )
  })
})

describe('with what the linguist knows', () => {
  const daughters = ['', 'p>f', 'p>f l>r'].map(laws)

  it('follows a postulate, in its environment', () => {
    const signatures = [{ reflexes: { 0: 'p', 1: 'f', 2: 'f' } }]
    const splits = [{ condition: { side: 'following', contexts: ['u'] }, proto: 'pʷ' }] as const
    const { from } = familyOf(plain, daughters, [], {
      postulates: [{ id: 1, signatures, proto: 'b', splits }],
    })
    expect(['pika', 'puka'].map(from)).toEqual(['bika', 'pʷuka'])
  })

  it('takes up the notation of a few protoforms', () => {
    const known = plain.slice(0, 8).map((word) => [...word.replaceAll('l', 'R')].join(' '))
    expect(known.join()).toContain('R')
    expect(familyOf(plain, daughters, known).from('pala')).toBe('paRa')
  })
})

it('suggests proto-sounds for patterns by the same arguments', () => {
  const languages = [0, 1, 2]
  const sets = plain.map((word, set) => {
    const rows = ['', 'p>f s>h', 'p>f s>h'].map((changes, language) => {
      const cells = [...laws(changes)(word)].map((sound) => [sound])
      return { member: language, language, regular: true, cells }
    })
    const aligned = { set, rows, protoform: null, aside: [...word].map(() => false), kept: false }
    return { aligned, sites: sitesOf(aligned, languages) }
  })
  const sites = sets.flatMap((set) => set.sites)
  const clusters = clustersOf(sites.map(({ sounds }) => sounds))
  const { patterns } = placeSites(new Map(sites.map((site, at) => [site, clusters[at]!])), [], languages)
  const suggester = new Suggester(sets, languages, {})
  expect(patterns.map((pattern) => suggester.suggestionFor(pattern).proto)).toEqual(
    patterns.map(({ variants }) => variants[0]![0]),
  )
})

it.each([
  ['ta 0, da -0.3, ka -3', '[t,d]a'],
  ['ka 0, ska -0.1', '(s)ka'],
  ['ska 0, ka -0.1, ski -0.2', '(s)k[a,i]'],
  ['ta 0, da -2', null],
  ['tami 0, dapi -0.1', null],
])('writes what the evidence leaves open in %s', (ranking, written) => {
  const candidates = ranking.split(', ').map((each) => each.split(' '))
  expect(
    withAlternatives(candidates.map(([word, score]) => ({ segments: segment(word!), score: Number(score) }))),
  ).toBe(written)
})
