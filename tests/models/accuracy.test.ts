import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import type { RankedCandidate } from '../../src/core/lexicon/cognates.ts'
import { segment } from '../../src/core/phonology/segments.ts'
import { propose } from '../../src/main/models/propose.ts'
import { trainSystem } from '../../src/main/models/recipe.ts'
import { quietMonitor, settingsOn } from '../support/networks.ts'

const sets = readFileSync(new URL('../../resources/sample/romance.tsv', import.meta.url), 'utf8')
  .split('\n')
  .slice(1)
  .map((row) => row.split('\t').slice(2, 8))
  .filter(([latin]) => latin)
  .map(([latin, ...words]) => ({
    protoform: segment(latin),
    reflexes: words.flatMap((word, language) => (word ? [{ language, segments: segment(word) }] : [])),
  }))
const { train, unseen } = Object.groupBy(sets, (_, index) => (index % 2 ? 'unseen' : 'train'))

/** Trains on half of the sample, and gives the share of the other half that is right, first and in the beam's order. */
async function accuracyOf(system: string) {
  const model = await trainSystem({ train, dev: [] }, settingsOn('cpu', { system }), quietMonitor)
  const ranked = await propose(model, unseen, { top: 10, predictFor: 0 }, () => {})
  const share = (choose: (list: RankedCandidate[]) => RankedCandidate) =>
    unseen.filter(({ protoform }, set) => choose(ranked[set]).segments.join() === protoform.join()).length /
    unseen.length
  return {
    first: share(([first]) => first),
    beam: share((list) => list.find(({ beamRank }) => beamRank === 1)),
  }
}

test('the counting model reconstructs the sample', async () => {
  expect((await accuracyOf('correspondence')).first).toBeGreaterThan(0.33)
})

// Three seeds get 36% to 38%, and 26% to 32% by the beam. Another processor's rounding acts as another seed.
test('the default system reconstructs the sample, and so does its network alone', async () => {
  const { first, beam } = await accuracyOf('urform')
  expect(beam).toBeGreaterThan(0.2)
  expect(first).toBeGreaterThan(0.32)
})
