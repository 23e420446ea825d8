import { describe, expect, test } from 'vitest'
import { verdictOn } from '../../src/core/finds/chance.ts'
import type { Word } from '../../src/core/lexicon/cognates.ts'
import type { Dataset } from '../../src/core/lexicon/dataset.ts'
import { Random } from '../../src/core/math/random.ts'
import { listFinds } from '../../src/main/operations/finds/asking.ts'
import { Project } from '../../src/main/project/project.ts'
import { type FindList, type FindQuery, findQuery } from '../../src/shared/finds/contract.ts'
import { acceptance, refusal } from '../../src/shared/finds/decisions.ts'
import { change } from '../merging/support.ts'
import { addDataset } from '../support/datasets.ts'
import { roots, reflexOf, wordsOf } from './family.ts'

const [north, west] = [2, 4]
const [first, second, third] = roots as [Word, Word, Word]

interface Entry {
  segments: Word
  gloss?: string
  loan?: boolean
}

/** West lacks the first ten sets, and has these forms in no set. */
async function family(
  entries: readonly Entry[],
  { hasProtoforms = true, amend = (dataset: Dataset) => void dataset } = {},
) {
  const languages = ['Proto', 'North', 'South', 'West'].map((name) => ({ name }))
  const dataset: Dataset = { languages, target: hasProtoforms ? 0 : null, forms: [], sets: [] }
  const add = (language: number, entry: Entry) =>
    dataset.forms.push({ language, text: entry.segments.join(''), ...entry }) - 1
  roots.forEach((root, at) => {
    const words = [root, ...['North', 'South', 'West'].map((name) => reflexOf(root, name))]
    const members = [...words.entries()]
      .slice(hasProtoforms ? 0 : 1, at < 10 ? 3 : 4)
      .map(([language, segments]) => ({ form: add(language, { segments }) }))
    dataset.sets.push({ code: `s${at + 1}`, gloss: ['sun', 'hand', 'stone'][at] ?? '', members })
  })
  for (const entry of entries) add(3, entry)
  amend(dataset)
  const project = Project.inMemory()
  await project.write('Import', (sql) => addDataset(sql, dataset))
  return project
}

async function search(project: Project, query: Partial<FindQuery> = {}): Promise<FindList> {
  const found = await listFinds(project, findQuery.parse(query))
  return typeof found === 'number' ? search(project, query) : found
}

const inWest = (root: Word, gloss?: string): Entry => ({ segments: reflexOf(root, 'West'), gloss })
const pairsIn = ({ finds }: FindList) => finds.map(({ set, form }) => [set.code, form.text])
const textOf = (root: Word) => reflexOf(root, 'West').join('')
const fromFirst = { from: { set: 1 } }

describe('the search from a set', () => {
  test.each([true, false])(
    'prefers the regular reflex to a look-alike (protoforms: %s)',
    async (hasProtoforms) => {
      const lookAlike = { segments: reflexOf(first, 'South'), gloss: 'sun' }
      const project = await family([lookAlike, inWest(first, 'day'), inWest(second)], { hasProtoforms })
      const [best] = (await search(project, fromFirst)).finds
      expect(best!.form).toMatchObject({ language: west, text: textOf(first), gloss: 'day' })
      expect(best!.places.map(({ fit, expected }) => [fit, expected])).toEqual(
        best!.form.segments.map((sound) => ['follows', sound]),
      )
      expect(best!.places[0]!.witness!.withFound).toBeGreaterThan(10)
    },
  )

  test('names the correspondence that a form breaks', async () => {
    const project = await family([{ segments: reflexOf(first, 'West').with(2, 'm') }])
    const [{ places }] = (await search(project, fromFirst)).finds as [FindList['finds'][number]]
    expect(places.filter(({ fit }) => fit === 'breaks')).toMatchObject([
      { expected: 'd', found: 'm', witness: { withFound: 0 } },
    ])
  })

  test('takes an affix out of the cognate part, and passes over loans', async () => {
    const project = await family([
      { segments: ['m', 'a', ...reflexOf(first, 'West')] },
      { ...inWest(first), loan: true },
    ])
    expect((await search(project, fromFirst)).finds.map(({ spans }) => spans)).toEqual([[[2, 8]]])
  })

  test('serves a language that is in no set yet', async () => {
    const amend = ({ languages, forms }: Dataset) => {
      languages.push({ name: 'East' })
      for (const segments of roots.slice(0, 30))
        forms.push({ language: 4, text: segments.join(''), segments })
    }
    expect(pairsIn(await search(await family([], { amend }), fromFirst))[0]).toEqual(['s1', first.join('')])
  })

  test('ranks homophones by meaning: a shared word, then one that another set joins, then none', async () => {
    const amend = ({ sets }: Dataset) => void (sets[20]!.gloss = 'sun; day')
    const project = await family(
      ['net', 'day', 'hot sun'].map((gloss) => inWest(first, gloss)),
      { amend },
    )
    expect((await search(project, fromFirst)).finds.map(({ form, link }) => [form.gloss, link])).toEqual([
      ['hot sun', { word: 'sun', own: 'sun', via: null }],
      ['day', { word: 'day', own: 'sun', via: 's21' }],
      ['net', null],
    ])
  })
})

test.each([
  ['day', []],
  ['net', ['s1']],
])('the queue leaves out an entry that repeats a word of another set (%s)', async (gloss, sets) => {
  const amend = ({ sets, forms }: Dataset) =>
    void sets.push({ code: 'other', gloss: 'day', members: [{ form: forms.length - 1 }] })
  const project = await family([inWest(first, gloss), inWest(first)], { amend })
  expect((await search(project, { only: west })).finds.map(({ set }) => set.code)).toEqual(sets)
})

test('the search from a form prefers a set that lacks its language, and one that has a close relative', async () => {
  // East and West are mostly found together. Three sets have the same root: with West, with North alone, and with East.
  const amend = ({ languages, forms, sets }: Dataset) => {
    languages.push({ name: 'East' })
    const member = (language: number, segments: Word) => ({
      form: forms.push({ language, text: segments.join(''), segments }) - 1,
    })
    sets.forEach((set, at) => (at < 50 ? set.members.splice(3) : set.members.push(member(4, roots[at]!))))
    const words = [member(3, reflexOf(first, 'West')), member(4, first)]
    for (const [at, code] of ['has West', 'has East'].entries())
      sets.push({
        code,
        gloss: '',
        members: [
          member(0, first),
          member(1, reflexOf(first, 'North')),
          member(2, reflexOf(first, 'South')),
          words[at]!,
        ],
      })
  }
  const project = await family([inWest(first)], { amend })
  const form = await project.read((sql) =>
    sql.value<number>('SELECT min(id) FROM entries WHERE text = ?', textOf(first))!,
  )
  const { finds } = await search(project, { from: { form } })
  expect(finds.slice(0, 3).map(({ set }) => set.code)).toEqual(['has East', 's1', 'has West'])
})

describe('chance', () => {
  const strangers = (count: number) => wordsOf(count, new Random(5)).map((root) => inWest(root))

  test('grows with the dictionary, and falls with the length of the word', async () => {
    const short = [...'pat']
    const amend = ({ forms, sets }: Dataset) => {
      const members = [0, 1, 2].map((language) => {
        const segments = language === 0 ? short : reflexOf(short, ['North', 'South'][language - 1]!)
        return { form: forms.push({ language, text: segments.join(''), segments }) - 1 }
      })
      sets.push({ code: 'short', gloss: '', members })
    }
    const entries = [inWest(first), inWest(short)]
    const chanceFor = async (project: Project, set: number) =>
      (await search(project, { from: { set } })).finds[0]!.chance
    const [small, large] = [
      await family(entries, { amend }),
      await family([...entries, ...strangers(1500)], { amend }),
    ]
    expect(await chanceFor(large, 1)).toBeGreaterThan(5 * (await chanceFor(small, 1)))
    expect(await chanceFor(small, roots.length + 1)).toBeGreaterThan(5 * (await chanceFor(small, 1)))
    // One word in 32 ** 3 is this very word.
    expect(await chanceFor(large, 1)).toBeGreaterThan(1500 / 32 ** 3 / 2)
    const { finds } = await search(large, { only: west })
    const likely = finds.filter(({ chance }) => verdictOn(chance) === 'likely')
    expect(likely.filter(({ form }) => form.text !== textOf(first))).toEqual([])
  })
})

describe('the queue', () => {
  test('has each set’s best find; accepting keeps the gloss, and a refusal is remembered', async () => {
    const project = await family([inWest(first, 'day'), inWest(second, 'hand'), inWest(third, 'hill')])
    const { finds, searched } = await search(project)
    expect([finds.map(({ set }) => set.code).sort(), searched]).toEqual([['s1', 's2', 's3'], 3])
    const findFor = (code: string) => finds.find(({ set }) => set.code === code)!

    await change(project, acceptance(findFor('s1')))
    await change(project, refusal(findFor('s3'), true))
    const stored = await project.read((sql) =>
      sql.all(
        'SELECT text, gloss, judgement_origin AS origin FROM memberships JOIN entries ON entries.id = form_id WHERE set_id = 1 AND language_id = ?',
        west,
      ),
    )
    expect(stored).toEqual([{ text: textOf(first), gloss: 'day', origin: 'suggested' }])
    expect(pairsIn(await search(project))).toEqual([['s2', textOf(second)]])
    expect(pairsIn(await search(project, { from: { form: findFor('s3').form.id } }))).not.toContainEqual([
      's3',
      textOf(third),
    ])
    expect(pairsIn(await search(project, { refused: true }))).toEqual([['s3', textOf(third)]])
    expect((await search(project, { from: { form: findFor('s1').form.id } })).from).toMatchObject({
      isPlaced: true,
    })

    await change(project, refusal(findFor('s3'), false))
    expect((await search(project)).total).toBe(2)
  })

  test('offers two sets of one root for merging, until that is refused or done', async () => {
    const amend = ({ forms, sets }: Dataset) =>
      void sets.push({ code: 'twin', gloss: 'day', members: [{ form: forms.length - 1 }] })
    const project = await family([inWest(first)], { amend })
    const [find, ...others] = (await search(project)).finds
    expect([find!.set.code, find!.twin!.code, others]).toEqual(['s1', 'twin', []])
    expect((await search(project, fromFirst)).finds.map(({ key }) => key)).toEqual([find!.key])
    const finding = { kind: 'together' as const, sets: [find!.twin!.id, 1] as [number, number] }
    await change(project, { kind: 'dismissFinding', finding, dismissed: true })
    expect(await search(project)).toMatchObject({ total: 0, finds: [] })
    await change(project, { kind: 'dismissFinding', finding, dismissed: false })
    await change(project, refusal(find!, true))
    expect((await search(project)).total).toBe(0)
    await change(project, acceptance(find!))
    expect((await search(project, { refused: true })).total).toBe(0)
    expect(await project.read((sql) => sql.value('SELECT gloss FROM sets WHERE id = 1'))).toBe('sun; day')
  })

  test('follows a form that is retyped', async () => {
    const project = await family([inWest(first)])
    const { form } = (await search(project)).finds[0]!
    await change(project, { kind: 'changeForm', form: form.id, text: textOf(second) })
    expect(pairsIn(await search(project))).toEqual([['s2', textOf(second)]])
    expect((await search(project, { only: north })).total).toBe(0)
  })

  test('is empty in a project without sets or forms', async () => {
    const amend = (dataset: Dataset) => void (dataset.sets = [])
    for (const project of [Project.inMemory(), await family([inWest(first)], { amend })])
      for (const from of [undefined, { set: 1 }, { form: 2 }])
        expect((await search(project, { from })).finds).toEqual([])
  })
})
