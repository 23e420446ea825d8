import { expect, test } from 'vitest'
import { type Subgroups, subgroupsAt } from '../../src/core/family/node.ts'
import { Family } from '../../src/core/family/tree.ts'
import { Random } from '../../src/core/math/random.ts'
import { propose } from '../../src/main/models/propose.ts'
import { loadSystem, trainSystem } from '../../src/main/models/recipe.ts'
import type { Model } from '../../src/main/models/types.ts'
import { fromBytes } from '../../src/main/models/urform/saved.ts'
import { planFor } from '../../src/main/models/urform/plan.ts'
import { train } from '../../src/main/models/urform/train.ts'
import { bySubgroups } from '../../src/main/models/witnesses/subgroups.ts'
import { counting } from '../lab/support.ts'
import { quietMonitor } from '../support/networks.ts'
import { quick } from '../support/projects.ts'

const random = new Random(5)
const pick = (sounds: string) => sounds[random.int(sounds.length)]
const consonants = 'ptkbdgmn'
const slipped = (word: string[], percent: number) =>
  word.map((sound) => (consonants.includes(sound) && random.int(100) < percent ? pick(consonants) : sound))

/** The first six languages inherit the irregular changes of their subgroup, and the other four have their own. */
const sets = Array.from({ length: 260 }, () => {
  const protoform = [pick(consonants), 'a', pick(consonants), pick('iu'), pick(consonants), 'a']
  const shared = slipped(protoform, 20)
  const reflexes = [...'aeoəɛɔæɐʌɑ'].map((vowel, language) => ({
    language,
    segments: (language < 6 ? shared : slipped(protoform, 8)).map((sound) => (sound === 'a' ? vowel : sound)),
  }))
  return { protoform, reflexes }
})
// With fewer the comparative method has a say, and it discounts like languages without a tree.
const [taught, asked] = [sets.slice(0, 200), sets.slice(200)]
const relatives = [[0, 1, 2, 3, 4, 5]]
const trained = (subgroups?: Subgroups) =>
  trainSystem({ train: taught, dev: [], subgroups }, counting, quietMonitor)
const proposals = (model: Model) => propose(model, asked, { top: 1, predictFor: 0 }, () => undefined)
const rightOf = (ranked: Awaited<ReturnType<typeof proposals>>) =>
  ranked.filter(([best], set) => best.segments.join() === asked[set].protoform.join()).length

test('a subgroup no longer outvotes the rest, also after the model is loaded again', async () => {
  const model = await trained(relatives)
  const weighed = await proposals(model)
  expect(rightOf(weighed)).toBeGreaterThan(rightOf(await proposals(await trained())) + 3)
  expect(await proposals(await loadSystem(counting, model.save(), 'cpu'))).toEqual(weighed)
})

test('a subgroup that does not help changes nothing', async () => {
  expect(await proposals(await trained([[6, 7, 8, 9]]))).toEqual(await proposals(await trained()))
})

test('the default system keeps its subgroups', async () => {
  const brief: typeof planFor = (...task) => ({ ...planFor(...task), steps: 2, members: 1 })
  const model = await train({ train: taught, dev: [], subgroups: relatives }, quick, quietMonitor, brief)
  expect(fromBytes(model.save()).subgroups).toEqual(relatives)
})

test('each subgroup loses votes once, from the smallest up', () => {
  // (((3, 4, 5)2, 6)1, 7)0
  const parents = [null, 0, 1, 2, 2, 2, 1, 0]
  const family = new Family(
    parents.map((parent, id) => ({ id, parent, reconstructed: id < 3, excluded: false })),
    0,
  )
  const votesOf = (...languages: number[]) =>
    bySubgroups(
      { shares: languages.map(() => 1), count: languages.length },
      languages.map((language) => ({ language, segments: ['a'] })),
      subgroupsAt(family.nodeAt(0)),
    ).count
  expect(votesOf(3, 4, 5, 7)).toBeCloseTo(3 ** 0.75 + 1)
  expect(votesOf(3, 4, 5, 6, 7)).toBeCloseTo((3 ** 0.75 + 1) ** 0.75 + 1)
  expect(votesOf(2, 7)).toBe(2)
})
