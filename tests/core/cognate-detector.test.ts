import { describe, expect, test } from 'vitest'
import { conceptsOf, wordlistOf } from '../../bench/cognates/lists.ts'
import { bCubed, wordScore } from '../../bench/cognates/scores.ts'
import { simulated } from '../../bench/cognates/simulated.ts'
import { withShuffledConcepts } from '../../bench/cognates/strangers.ts'
import { createDetector } from '../../src/core/cognates/detector.ts'
import { partition } from '../../src/core/cognates/partition.ts'
import type {
  Case,
  Judgement,
  Parts,
  Span,
  SuggestedGroup,
  Wordlist,
} from '../../src/core/cognates/wordlist.ts'
import { UserError } from '../../src/core/errors.ts'
import { Random } from '../../src/core/math/random.ts'
import { segment } from '../../src/core/phonology/segments.ts'

/** A word of each language for each concept. Forms are numbered from 0, row by row. */
function listed(rows: Record<string, string>, known: Partial<Wordlist> = {}): Wordlist {
  const forms = Object.entries(rows)
    .flatMap(([concept, row]) =>
      row.split(' ').map((text, language) => ({ concept, language, segments: segment(text) })),
    )
    .map((form, id) => ({ ...form, id, loan: false }))
  return { forms, judgements: [], refusals: [], protoforms: [], parents: {}, ...known }
}

const judged = (form: number, set: number): Judgement => ({ form, set, spans: null, doubtful: false })
const idsOf = (groups: readonly SuggestedGroup[]) =>
  groups.map(({ members }) => members.map(({ form }) => form))

function groupsOf(wordlist: Wordlist, concept: string, parts: Parts = 'auto') {
  const suggestions = createDetector(wordlist, { parts }).suggestions()
  return suggestions.find((each) => each.concept === concept)!.groups
}

/** The groups as the cognate parts of their words. */
function spelled(wordlist: Wordlist, concept: string, parts?: Parts) {
  return groupsOf(wordlist, concept, parts).map(({ members }) =>
    members
      .flatMap(({ form, spans }) =>
        (spans ?? [[0]]).map((span) => wordlist.forms[form]!.segments.slice(...span).join('')),
      )
      .join(' '),
  )
}

const islands = {
  eye: 'mata maka mata kenohi',
  sea: 'tai kai tai tahi',
  ear: 'tariŋa kalina taliŋa teliŋa',
  five: 'rima lima lima lima',
  two: 'rua lua lua lua',
  sky: 'raŋi lani laŋi laŋi',
  man: 'taŋata kanaka taŋata taŋata',
}

describe('suggestions', () => {
  const family = simulated(6, 60)

  test('find the sets of a simulated family, the same each time', () => {
    const done: number[] = []
    const suggestions = createDetector(wordlistOf(family), {}, (share) => done.push(share)).suggestions()
    expect(wordScore(family, suggestions)).toBeGreaterThan(0.97)
    expect(createDetector(wordlistOf(family)).suggestions()).toEqual(suggestions)
    expect(done).toEqual(done.toSorted((one, other) => one - other))
    expect(done.at(-1)).toBe(1)
  })

  test('after updates are those of a fresh start, with the judged concepts last', () => {
    const detector = createDetector(wordlistOf(family))
    const first = conceptsOf(family).slice(0, 10)
    const later = wordlistOf(family, new Set(first))
    const edited = {
      ...later,
      forms: later.forms.with(30, { ...later.forms[30]!, segments: segment('ʃup') }),
    }
    for (const wordlist of [later, edited]) {
      detector.update(wordlist)
      expect(detector.suggestions()).toEqual(createDetector(wordlist).suggestions())
    }
    const last = detector.suggestions().slice(-10)
    expect(last.map(({ concept, priority }) => [concept, priority])).toEqual(
      first.map((concept) => [concept, 0]),
    )
  })

  test('learn correspondences from judgements, but not from those accepted in bulk', () => {
    const cipher = new Map(
      [...'ptkbdgmnŋlrshfvwjʔaeiouə'].map((sound, at) => [sound, [...'lmsnrfkphbgdŋjtʔwvuoaiəe'][at]!]),
    )
    const words = simulated(1, 80).forms
    const twins = words.map((form) => ({
      ...form,
      id: 80 + form.id,
      language: 1,
      segments: form.segments.map((each) => cipher.get(each) ?? each),
    }))
    const list = {
      name: '',
      forms: [...words, ...twins],
      sets: [...words.keys(), ...words.keys()],
      partial: [],
    }
    const half = new Set(conceptsOf(list).slice(0, 40))
    const taught = wordlistOf(list, half)
    const bulk = { ...taught, judgements: taught.judgements.map((each) => ({ ...each, isUnreviewed: true })) }
    const [alone, after, afterBulk] = [wordlistOf(list), taught, bulk].map((wordlist) =>
      wordScore(list, createDetector(wordlist).suggestions(), half),
    )
    expect(after).toBeGreaterThan(0.95)
    expect(after).toBeGreaterThan(alone! + 0.1)
    expect(afterBulk).toBe(alone)
  })

  test('never go against what the linguist decided, whatever that is', () => {
    const random = new Random(5)
    const forms = family.forms.map((form) => ({ ...form, loan: random.next() < 0.1 }))
    const judgements = forms.filter(() => random.next() < 0.4).map(({ id }) => judged(id, random.int(3)))
    const sets = new Map(judgements.map(({ form, set }) => [form, set]))
    const refusals = forms
      .slice(60)
      .flatMap(({ id }) => (sets.has(id) || random.next() < 0.7 ? [] : [[id, id - 60] as const]))
    const suggestions = createDetector({ ...wordlistOf(family), forms, judgements, refusals }).suggestions()
    expect(idsOf(suggestions.flatMap(({ words }) => words)).flat()).toHaveLength(forms.length)
    for (const { groups } of suggestions) {
      const existing = groups.flatMap(({ set }) => set ?? [])
      expect(new Set(existing).size).toBe(existing.length)
      for (const { set, members } of groups) {
        const ids = members.map(({ form }) => form)
        expect(refusals.some((pair) => pair.every((id) => ids.includes(id)))).toBe(false)
        for (const { form, isJudged } of members) {
          expect(isJudged).toBe(sets.has(form))
          if (isJudged) expect(set).toBe(sets.get(form))
          else if (forms[form]!.loan) expect(ids).toEqual([form])
        }
      }
    }
  })

  test('add a form to a set that has members under another concept', () => {
    const groups = groupsOf(listed(islands, { judgements: [judged(0, 7), judged(4, 7)] }), 'eye')
    expect(groups.map(({ set }) => set)).toEqual([7, null])
    expect(idsOf(groups)).toEqual([[0, 1, 2], [3]])
  })

  test('add the form that the sound laws derive from a protoform', () => {
    const rows = { ...islands, wolf: 'lukos vilkas ulv' }
    const judgements = [judged(28, 1)]
    const protoforms = [{ set: 1, segments: segment('wl̩kʷos'), derived: { 2: segment('ulv') } }]
    expect(idsOf(groupsOf(listed(rows, { judgements }), 'wolf'))[0]).not.toContain(30)
    expect(idsOf(groupsOf(listed(rows, { judgements, protoforms }), 'wolf'))[0]).toContain(30)
  })
})

describe('parts of words', () => {
  test('are found at typed boundaries and after tones', () => {
    const wordlist = listed({
      tears: 'mjak⁵⁵ruj³¹ mjak⁵³pi⁵⁵ ruj³¹+mjak⁵⁵ pi⁵⁵',
      eye: 'mjak⁵⁵ mjak⁵³ mjak⁵⁵ mjaʔ⁵⁵',
    })
    expect(spelled(wordlist, 'tears')).toEqual(['mjak⁵⁵ mjak⁵³ mjak⁵⁵', 'ruj³¹ ruj³¹', 'pi⁵⁵ pi⁵⁵'])
    const detector = createDetector(wordlist)
    expect(detector.summary().parts).toBe('morphemes')
    expect(
      idsOf(detector.suggestions().flatMap(({ words }) => words))
        .flat()
        .sort(),
    ).toEqual([0, 1, 2, 3, 4, 5, 6, 7])
  })

  test('that are judged stay as they are, and the rest of the compound is still open', () => {
    const judgements = [{ ...judged(0, 4), spans: [[0, 4] as const] }]
    const groups = groupsOf(listed({ tears: 'mata+wai mata+vai wai+mata' }, { judgements }), 'tears')
    expect(groups).toMatchObject([
      { set: 4, members: [{ spans: [[0, 4]], isJudged: true }, { spans: [[0, 4]] }, { spans: [[4, 8]] }] },
      {
        set: null,
        members: [{ spans: [[5, 8]], isJudged: false }, { spans: [[5, 8]] }, { spans: [[0, 3]] }],
      },
    ])
  })

  test('are seen through an affix or a reduplication, unless whole words are asked for', () => {
    const wordlist = listed({ ...islands, kill: 'mate make fakamate mate', nine: 'hiva hivahiva hiva hiwa' })
    expect(spelled(wordlist, 'kill')).toEqual(['mate make mate mate'])
    expect(spelled(wordlist, 'nine')).toEqual(['hiva hiva hiva hiwa'])
    expect(spelled(wordlist, 'nine', 'whole')).toEqual(['hiva hivahiva hiva hiwa'])
  })

  test('keep a syllable that only some of the other members lack', () => {
    const wordlist = listed({ ...islands, man: 'taŋata taŋata kanaka taŋa' })
    expect(spelled(wordlist, 'man')).toEqual(['taŋata taŋata kanaka taŋa'])
  })

  test('keep the ends that the other languages have worn off in all their words', () => {
    const words = 'marito korupo temulo sanipe lupaki pirane kasumi netola rukisa dolame sekuna belotu'.split(
      ' ',
    )
    const rows = words.map((word) => [word, `${word} ${word.slice(0, -2)} ${word.slice(0, -2)}`])
    const wordlist = listed(Object.fromEntries(rows))
    for (const [concept, row] of rows) expect(spelled(wordlist, concept)).toEqual([row])
  })
})

describe('reasons', () => {
  /** The cases of a concept that is added to the islands, in groups of its languages. */
  function casesOf(row: string, groups: number[][], spans: Record<number, Span[]> = {}) {
    const parts = groups.map((group) => group.map((at) => ({ form: 28 + at, spans: spans[at] ?? null })))
    return createDetector(listed({ ...islands, added: row })).reasons('added', parts)
  }
  const claims = ({ reasons }: Case) =>
    reasons.map(({ sounds, isRegular }) => sounds.map(({ sound }) => sound).join('') + (isRegular ? '' : '!'))

  test('are correspondences, with the groups that have them too', () => {
    const [first] = casesOf('rupe lupe lupe lupe', [[0, 1, 2, 3]])[0]![0]!.reasons
    expect(first).toMatchObject({ segment: 0, isRegular: true })
    expect(first!.sounds.map(({ sound }) => sound)).toEqual(['r', 'l', 'l', 'l'])
    expect(first!.examples.map(({ concept }) => concept).sort()).toEqual(['ear', 'five', 'sky', 'two'])
  })

  test('take no notice of stress', () => {
    const { forms, ...rest } = listed({ ...islands, pigeon: 'rupe lupe' })
    const detector = createDetector({
      ...rest,
      forms: forms.with(28, { ...forms[28]!, segments: ['ˈr', ...'upe'] }),
    })
    const [cases] = detector.reasons('pigeon', [[28, 29].map((form) => ({ form, spans: null }))])
    expect(claims(cases![0]!)[0]).toBe('rl')
  })

  test('count only the groups that have the unlike sound', () => {
    const wordlist = listed({
      ...islands,
      one: 'tasi kasi tasi',
      stone: 'patu ʔogi patu',
      pour: 'tupe kupe tupe',
    })
    const [cases] = createDetector(wordlist).reasons('pour', [
      [34, 35, 36].map((form) => ({ form, spans: null })),
    ])
    const concepts = cases![0]!.reasons[0]!.examples.map(({ concept }) => concept)
    expect(concepts.sort()).toEqual(['ear', 'eye', 'man', 'one', 'sea'])
  })

  test('blame the sound that differs, and not those that agree', () => {
    const [cases] = casesOf('asa asa asa apa', [[0, 1, 2, 3]])
    expect([claims(cases![0]!)[1], claims(cases![3]!)[1]]).toEqual(['sss', 'psss!'])
  })

  test('are those of the cognate parts that are asked about', () => {
    const [cases] = casesOf('ratata lata lata lata', [[0, 1]], { 0: [[2, 6]] })
    expect(cases![0]!.reasons.map(({ segment }) => segment)).toEqual([2, 3, 4, 5])
    expect(claims(cases![1]!)).toEqual(['lt!', 'aa', 'tt', 'aa'])
  })

  test('compare a form that is alone with the nearest group, which need not be the largest', () => {
    const [, , [lone] = []] = casesOf('ara ala kuhi kuhi', [[2, 3], [1], [0]])
    expect([lone!.rival, claims(lone!)]).toEqual([1, ['aa', 'rl', 'aa']])
    expect(casesOf('ara ala', [[0]])).toEqual([[{ rival: null, reasons: [] }]])
  })
})

test('findings are a member that does not fit, and a set that was cut in two', () => {
  const family = simulated(8, 40)
  const byConcept = [...Map.groupBy(family.forms.keys(), (id) => family.forms[id]!.concept).values()]
  const sizeOf = (id: number) => family.sets.filter((set) => set === family.sets[id]).length
  const whole = byConcept.find(([id]) => sizeOf(id!) === 8)!
  const mixed = byConcept.find(
    (ids) => ids.some((id) => sizeOf(id) >= 5) && ids.some((id) => sizeOf(id) === 2),
  )!
  const [home, stray] = [mixed.find((id) => sizeOf(id) >= 5)!, mixed.find((id) => sizeOf(id) === 2)!]
  const sets = family.sets.map((set, id) =>
    id === stray ? family.sets[home]! : whole.slice(4).includes(id) ? 999 : set,
  )
  const findings = (sets: number[]) =>
    createDetector(wordlistOf({ ...family, sets }, new Set(conceptsOf(family)))).findings()
  expect(findings(family.sets).filter(({ confidence }) => confidence > 0.5)).toEqual([])
  expect(findings(sets)).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ kind: 'misfit', form: stray, set: family.sets[home] }),
      expect.objectContaining({ kind: 'together', sets: [family.sets[whole[0]!], 999] }),
    ]),
  )
})

describe('bad input', () => {
  test('unrelated languages get few sets, and are said to be no more alike than chance', () => {
    const family = simulated(6, 100)
    const detector = createDetector(wordlistOf(withShuffledConcepts(family)))
    const sets = detector
      .suggestions()
      .flatMap(({ groups }) => groups.filter(({ members }) => members.length > 1))
    expect(sets.length).toBeLessThan(15)
    expect(detector.summary()).toMatchObject({ likeness: 'chance', isolates: [0, 1, 2, 3, 4, 5] })
    expect(createDetector(wordlistOf(family)).summary()).toMatchObject({
      likeness: 'beyond chance',
      isolates: [],
    })
  })

  test('languages of one subgroup are taken as related, though they do not look it', () => {
    const [one, other] = [1, 2].map((seed) =>
      simulated(1, 60, seed).forms.map(({ segments }) => segments.join('')),
    )
    const rows = {
      ...Object.fromEntries(one!.map((word, at) => [at, `${word} ${other![at]}`])),
      eye: 'mata mabu',
    }
    expect(groupsOf(listed(rows, { parents: { 0: 9, 1: 9 } }), 'eye')).toHaveLength(2)
    expect(groupsOf(listed(rows, { parents: { 0: 8, 1: 8, 8: 9 } }), 'eye')).toHaveLength(1)
  })

  test('no form, one language and one concept give a result', () => {
    expect(createDetector(listed({})).suggestions()).toEqual([])
    const single = createDetector(listed({ eye: 'mata', sea: 'tai' }))
    expect(single.suggestions().map(({ confidence }) => confidence)).toEqual([1, 1])
    expect(single.summary()).toMatchObject({ languages: 1, likeness: 'untested' })
    expect(idsOf(groupsOf(listed({ eye: islands.eye }), 'eye'))).toEqual([[0, 1, 2], [3]])
    expect(spelled(listed({ eye: 'mata maka po' }), 'eye')).toEqual(['mata maka', 'po'])
  })

  test('forms without a gloss or sounds are named, and a very long one does no harm', () => {
    const { forms, ...rest } = listed({ '': 'mata', eye: `mata maka - ${'pelu'.repeat(50)}` })
    const detector = createDetector({ ...rest, forms })
    expect(detector.summary().unused).toEqual({ noGloss: [0], noSegments: [3] })
    expect(idsOf(detector.suggestions()[0]!.groups)).toEqual([[1, 2], [4]])
  })

  test('thousands of forms with one meaning get a message', () => {
    expect(() => createDetector(listed({ '?': 'a '.repeat(3001).trim() }))).toThrow(UserError)
  })

  test.each([
    ['Cyrillic', 'молоко малако млеко пиенас'],
    ['Greek', 'θάλασσα θάλαττα θαλάσσα πόντος'],
    ['Devanagari', 'पानी पानि पाणी जल'],
    ['Han', '太陽 太陽 太陽 日頭'],
    ['Han, of one sign', '眼 眼 眼 目'],
  ])('%s is compared without sound classes', (_, row) => {
    const detector = createDetector(listed({ word: row }))
    expect(idsOf(detector.suggestions()[0]!.groups)).toEqual([[0, 1, 2], [3]])
    expect(detector.summary().hasSoundClasses).toBe(false)
  })

  test('a script of thousands of signs keeps them apart', () => {
    const sign = (at: number) => String.fromCodePoint(0x4e00 + at)
    const rows = Array.from({ length: 400 }, (_, at) => [at, `${sign(at)} ${sign(at)} ${sign(1000 + at)}`])
    const suggestions = createDetector(listed(Object.fromEntries(rows))).suggestions()
    expect(
      new Set(suggestions.map(({ groups }) => groups.map(({ members }) => members.length).join())),
    ).toEqual(new Set(['2,1']))
  })
})

test('a doubtful link is taken only by a word that has no better prospect', () => {
  const groups = (prospect: number) =>
    partition(3, Float32Array.of(1, 0.45, 0, 0.45, 1, prospect, 0, prospect, 1), new Uint8Array(9), [], 0.1)
  expect(groups(0)).toEqual([[0, 1], [2]])
  expect(groups(0.9)).toEqual([[0], [1, 2]])
})

test('the B-cubed score of one set for two', () => {
  expect(bCubed([1, 1, 1, 1], [1, 1, 2, 2])).toBeCloseTo(2 / 3)
})
