import { describe, expect, test } from 'vitest'
import type { Dataset } from '../../src/core/lexicon/dataset.ts'
import { findLoans } from '../../src/main/operations/loans/offers.ts'
import { askAnalysis } from '../../src/main/operations/workspace/analysis.ts'
import { Project } from '../../src/main/project/project.ts'
import { loanProblem } from '../../src/shared/loans/contract.ts'
import { change } from '../merging/support.ts'
import { addDataset } from '../support/datasets.ts'
import { toySets } from '../support/family.ts'
import { atNode } from '../support/projects.ts'

const [north, west] = [2, 4]
const sets = toySets(100)
/** North has f and s for these, and West has b and d. */
const borrowed = sets.filter(({ proto }) => proto[0] === 'p' && proto[2] === 't').slice(0, 4)

/** West takes some words from North: in place of its own, or beside them. */
async function family(hasProtoforms: boolean, loans = borrowed, areDoublets = false) {
  const languages = ['Proto', 'North', 'South', 'West'].map((name) => ({ name }))
  const dataset: Dataset = { languages, target: 0, forms: [], sets: [] }
  for (const set of sets) {
    const words = [...[set.proto, ...set.reflexes].entries()].slice(hasProtoforms ? 0 : 1)
    if (loans.includes(set)) words.splice(words.length - Number(!areDoublets), 1, [3, set.reflexes[0]!])
    const members = words.map(([language, segments]) => ({
      form: dataset.forms.push({ language, text: segments.join(''), segments }) - 1,
    }))
    dataset.sets.push({ code: set.id, gloss: set.gloss, members })
  }
  const project = Project.inMemory()
  await project.write('Import', (sql) => addDataset(sql, dataset))
  return project
}
const offersIn = async (project: Project, refused = false) =>
  (await findLoans(...atNode(project), { refused, limit: 99 })).offers

describe('loans on offer', () => {
  test.each([
    [true, false],
    [false, false],
    [false, true],
  ])('are the planted ones (protoforms: %s, doublets: %s)', async (hasProtoforms, areDoublets) => {
    const offers = await offersIn(await family(hasProtoforms, borrowed, areDoublets))
    expect(offers.map(({ name }) => name).sort()).toEqual(borrowed.map(({ gloss }) => gloss).sort())
    for (const { language, text, donors } of offers) {
      expect([language, donors[0]!.language, donors[0]!.text]).toEqual([west, north, text])
      expect(donors[0]!.reasons[0]).toMatchObject({
        found: 'f',
        expected: 'b',
        withFound: areDoublets ? 0 : 3,
      })
    }
  })

  test('are none in a regular family', async () => {
    expect(await offersIn(await family(false, []))).toEqual([])
  })

  test('are not made for length alone', async () => {
    const long = (word: readonly string[]): string[] => word.with(1, `${word[1]}ː`)
    const languages = ['North', 'South', 'West'].map((name) => ({ name }))
    const dataset: Dataset = { languages, target: null, forms: [], sets: [] }
    sets.forEach(({ id, gloss, proto }, at) => {
      const words = [
        at < 30 ? long(proto) : proto,
        at < 30 ? long(proto) : proto,
        at < 1 ? long(proto) : proto,
      ]
      const members = words.map((segments, language) => ({
        form: dataset.forms.push({ language, text: segments.join(''), segments }) - 1,
      }))
      dataset.sets.push({ code: id, gloss, members })
    })
    const project = Project.inMemory()
    await project.write('Import', (sql) => addDataset(sql, dataset))
    expect(await offersIn(project)).toEqual([])
  })

  test('keep their order while they are accepted, and follow a retyped form', async () => {
    const project = await family(false)
    const forms = async (): Promise<number[]> => (await offersIn(project)).map(({ form }) => form)
    const [first, second, ...rest] = await forms()
    await change(project, { kind: 'changeForm', form: first!, loan: true })
    expect(await forms()).toEqual([second, ...rest])
    const names = (await offersIn(project)).map(({ name }) => name)
    const native = borrowed.find(({ gloss }) => gloss === names[0])!.reflexes[2]!
    await change(project, { kind: 'changeForm', form: second!, text: native.join('') })
    expect(await forms()).not.toContain(second)
    await change(project, { kind: 'changeForm', form: first!, loan: false })
    expect(await forms()).toContain(first)
  })

  test('leave the list once accepted or refused', async () => {
    const project = await family(false)
    const [first, second] = await offersIn(project)
    const { set, form, text } = second!
    await change(project, { kind: 'changeForm', form: first!.form, donor: 'North' })
    await change(project, {
      kind: 'dismissProblems',
      problems: [{ set, form, text, message: loanProblem }],
      dismissed: true,
    })
    expect(await offersIn(project)).toHaveLength(2)
    expect(await offersIn(project, true)).toMatchObject([{ form }])
  })
})

test('irregular forms are grouped by the deviation that they share', async () => {
  const query = { explained: false, limit: 9, opened: {} }
  const { groups } = await askAnalysis(...atNode(await family(true)), 'sharedDeviations', query)
  expect(groups).toMatchObject([
    { deviation: { language: west, expected: 'b', found: 'f', agreeing: [north] }, total: 4 },
  ])
})
