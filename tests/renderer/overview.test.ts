import { describe, expect, test, vi } from 'vitest'
import { Family } from '../../src/core/family/tree.ts'
import { describeCoverage } from '../../src/renderer/correspondences/wording.ts'
import { type Situation, stepsOf } from '../../src/renderer/overview/steps.ts'

// It needs a document.
vi.mock('../../src/renderer/typing/unsaved.ts', () => ({}))

const taxa = (parent: number | null) =>
  [1, 2, 3, 4, 5].map((id) => ({
    ...{ id, name: id === 1 ? 'Proto' : `L${id}`, excluded: false },
    ...{ reconstructed: id === 1, parent: id === 1 ? null : parent },
  }))
const queue = (counts: Partial<Situation['queue']>) => ({
  ...{ waiting: 0, open: 0, ungrounded: 0, draft: 0, deferred: 0, decided: 0, imported: 0 },
  ...{ suspect: 0, audited: 0, all: 100, ...counts },
})

const empty: Situation = {
  ...{
    languages: 0,
    forms: 0,
    grouped: 0,
    meanings: 0,
    openMeanings: 0,
    comparable: 0,
    ungrouped: 0,
    sets: 0,
  },
  ...{ assigned: 0, laws: 0, queue: null, protoforms: {}, family: new Family([], null), target: null },
}
const bare = {
  ...empty,
  languages: 4,
  forms: 400,
  meanings: 100,
  openMeanings: 100,
  comparable: 400,
  ungrouped: 400,
}
const grouped = { ...bare, sets: 100, openMeanings: 20, ungrouped: 60 }
const flat = { ...grouped, family: new Family(taxa(null), 1), target: { id: 1, name: 'Proto' } }
const placed = { ...flat, family: new Family(taxa(1), 1), queue: queue({ waiting: 100 }) }
const finished = { ...flat, protoforms: { 1: 97 }, queue: queue({ waiting: 3 }) }

describe('the next step', () => {
  test.each<[string, Situation, string]>([
    ['an empty project', empty, 'import'],
    ['one dictionary', { ...empty, languages: 1, forms: 9000 }, 'import'],
    ['dictionaries without a common gloss', { ...empty, languages: 2, forms: 9000 }, 'lexicon.loose'],
    ['a bare wordlist', bare, 'cognates.group'],
    ['a few sets', { ...bare, sets: 5, ungrouped: 380 }, 'cognates.group'],
    ['most forms grouped', grouped, 'family.inferred'],
    ['too few languages for a tree', { ...grouped, languages: 3 }, 'correspondences.patterns'],
    ['a tree', placed, 'correspondences.patterns'],
    [
      'drafts without a tree',
      { ...flat, assigned: 30, queue: queue({ waiting: 100, draft: 40 }) },
      'review.waiting',
    ],
    ['some protoforms', { ...flat, protoforms: { 1: 10 }, queue: queue({ waiting: 90 }) }, 'review.waiting'],
    ['a node without evidence', { ...placed, queue: queue({ ungrounded: 100 }) }, 'review.all'],
    ['a finished reconstruction', finished, 'publish'],
    ['one beside many loose forms', { ...finished, ungrouped: 390 }, 'publish'],
  ])('of %s', (_name, situation, command) => {
    expect(stepsOf(situation).next.actions[0][1]).toBe(command)
  })
})

test('a finished reconstruction is not told what it lacks', () => {
  expect(stepsOf(finished).steps.slice(3, 5)).toMatchObject([
    { state: 'done', facts: ['Counted from 97 protoforms'] },
    { state: 'nearly', facts: ['97 accepted in Proto', '3 sets to review'] },
  ])
  const said = (reconstructed: number, drafted: number) =>
    describeCoverage({ sets: 517, complete: drafted, assigned: 0, reconstructed, drafted })
  expect(said(517, 0)).toBe('Every set compared here has a protoform')
  expect(said(500, 9)).toBe('500 of the 517 sets compared here have a protoform, and 9 more a complete draft')
  expect(said(0, 9)).toBe('9 of 517 sets have a complete draft')
})
